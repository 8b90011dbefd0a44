"use strict";
const all = (selector) => [...document.querySelectorAll(selector)];
const windows = navigator.platform.startsWith("Win");

// For a POSIX shell, or for PowerShell, which also takes curly quotes for quotes.
const quoted = (text) => "'" + (windows ? text.replace(/['\u2018-\u201b]/g, "$&$&") : text.replaceAll("'", "'\\''")) + "'";

// A browser restores a slider after Back, so the picture follows it whenever the page shows.
for (const slider of all("input[type=range]")) {
  const view = slider.closest("article").querySelector(".view");
  const follow = () => {
    view.style.setProperty("--split", slider.value + "%");
    view.classList.toggle("sliding", slider.value > 0);
  };
  slider.addEventListener("input", follow);
  addEventListener("pageshow", () => setTimeout(follow));
}

const storageKey = "cdetect " + document.body.dataset.identity;
let marks = {};
try {
  marks = JSON.parse(localStorage.getItem(storageKey)) ?? {};
} catch {
  // Without storage, the marks last until the page is closed.
}

// The folder may have been moved since it was written.
function resultFolder() {
  if (location.protocol !== "file:") return document.body.dataset.folder;
  const path = decodeURIComponent(location.pathname).replace(/\/[^/]*$/, "");
  return location.host ? `//${location.host}${path}` : windows ? path.slice(1) : path;
}

function showMarks() {
  for (const button of all("[data-mark]")) {
    button.setAttribute("aria-pressed", marks[button.closest("article").dataset.id] === button.dataset.mark);
  }
  const to = document.getElementById("to");
  if (!to) return;
  const ids = (mark) => all("[data-id]").map((card) => card.dataset.id).filter((id) => marks[id] === mark);
  const commands = [["accept", ""], ["place", " --any-change"]]
    .filter(([mark]) => ids(mark).length)
    .map(([mark, option]) => `cdetect accept ${quoted(resultFolder())} ${ids(mark).join(" ")} --to ${quoted(to.value)}${option}`);
  document.getElementById("command").textContent = commands.join("\n");
  document.getElementById("decisions").hidden = !commands.length;
}

function toggleMark(card, mark) {
  marks[card.dataset.id] = marks[card.dataset.id] === mark ? undefined : mark;
  showMarks();
  localStorage.setItem(storageKey, JSON.stringify(marks));
}

function play(seconds) {
  const video = document.querySelector("video");
  video.currentTime = Math.max(0, seconds - document.body.dataset.videoStart - 0.5);
  video.scrollIntoView({ block: "center" });
  video.play();
}

function reveal(target) {
  target?.closest("details")?.setAttribute("open", "");
  target?.focus({ preventScroll: true });
  target?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("button, a[href^='#']");
  const { mark, copy, play: start } = control?.dataset ?? {};
  if (mark) toggleMark(control.closest("article"), mark);
  if (copy) navigator.clipboard.writeText(document.getElementById(copy).textContent);
  if (start) play(start);
  if (control?.hash) reveal(document.getElementById(control.hash.slice(1)));
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.id === "to") return;
  const key = event.key.toLowerCase();
  const cards = all("article[id]");
  const current = event.target.closest("article[id]");
  const card = current ?? document.querySelector("details[open] [data-id]");
  const mark = { a: "accept", p: "place", r: "real" }[key];
  if (mark && card?.dataset.id) {
    toggleMark(card, mark);
    reveal(card);
  }
  if (key === "j" || key === "k") reveal(cards[Math.max(0, cards.indexOf(current) + (key === "j" ? 1 : -1))]);
});

document.getElementById("to")?.addEventListener("input", showMarks);
showMarks();

// A batch keeps a result that it replaces two folders further down.
const index = document.getElementById("index");
if (index && /\/earlier\/[\d_-]+\/[^/]*$/.test(location.pathname)) index.href = "../../" + index.getAttribute("href");
