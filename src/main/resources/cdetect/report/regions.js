"use strict";
const drawing = document.getElementById("drawing");
const frame = [drawing.dataset.width, drawing.dataset.height].map(Number);
let dragged;

// A pointer's place in the video's own pixels.
function pixelAt(event) {
  const { left, top, width, height } = drawing.getBoundingClientRect();
  const shares = [(event.clientX - left) / width, (event.clientY - top) / height];
  return shares.map((share, axis) => Math.round(Math.min(1, Math.max(0, share)) * frame[axis]));
}

function showRegions() {
  document.getElementById("regions").textContent = [...drawing.querySelectorAll(".box")].map((box) => box.dataset.option).join(" ");
}

drawing.addEventListener("pointerdown", (event) => {
  const kind = document.querySelector("[name=region]:checked").value;
  const box = drawing.appendChild(document.createElement("div"));
  box.className = "box " + kind;
  dragged = { kind, box, from: pixelAt(event) };
  drawing.setPointerCapture(event.pointerId);
});

drawing.addEventListener("pointermove", (event) => {
  if (!dragged) return;
  const { kind, box, from } = dragged;
  const to = pixelAt(event);
  const numbers = [...to.map((end, axis) => Math.min(end, from[axis])), ...to.map((end, axis) => Math.abs(end - from[axis]))];
  ["left", "top", "width", "height"].forEach((side, i) => (box.style[side] = (100 * numbers[i]) / frame[i % 2] + "%"));
  box.dataset.option = numbers[2] && numbers[3] ? `--${kind} ${numbers.join(",")}` : "";
});

drawing.addEventListener("lostpointercapture", () => {
  if (!dragged.box.dataset.option) dragged.box.remove();
  dragged = undefined;
  showRegions();
});

document.getElementById("undo").addEventListener("click", () => {
  drawing.querySelector(".box:last-child")?.remove();
  showRegions();
});
