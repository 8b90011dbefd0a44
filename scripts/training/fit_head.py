"""Fits the head to a folder of pairs, calibrates it on those held out, and writes head.pt and head-cues.txt."""

import argparse
import math
from pathlib import Path

import torch
from head import Calibrated, Ensemble, Head
from make_graphs import save
from pairs import Pairs, read_pairs
from torch import Tensor
from torch.nn import functional

BATCH = 16
HELD_OUT = 0.08
WITHHELD = 0.1  # of the pairs lack VGG's cues, and as many DINOv2's
PEAK_WEIGHTS = 0.015, 0.04  # in each of the two heads' loss, beside the mean over a pair's cells
THRESHOLD = 0.45
FALSE_ALARMS = 0.2  # of the held-out pairs, which are far harder than a patrol's, have a false peak above the threshold


def withhold(pairs: Pairs) -> Tensor:
    """Cues as --network dinov2 and --confirm none leave them."""
    draw = torch.rand(len(pairs), 1, 1, 1)
    vgg, dino = (
        torch.tensor([name.startswith(group) for name in pairs.names]).view(1, -1, 1, 1) for group in ("vgg", "dino")
    )
    return pairs.cues.float() * ~(vgg & (draw < WITHHELD) | dino & (draw > 1 - WITHHELD))


def peaks(logits: Tensor, pairs: Pairs) -> tuple[Tensor, Tensor]:
    """The highest log-odds in each changed object, and each pair's highest away from them all."""
    valid, shares = pairs.cues[:, :1] > 0.5, pairs.shares[:, :2].float()
    near = functional.max_pool2d(shares.amax(1, keepdim=True), 5, 1, 2) > 0
    false = logits[:, :2].masked_fill(near | ~valid, -20).flatten(1).amax(1)
    objects = (pairs.objects.long() * valid).flatten(1)
    slots = torch.zeros(len(pairs), int(objects.max()) + 1)
    true = slots.scatter_reduce(1, objects, logits[:, :2].flatten(1), "amax", include_self=False)
    area = slots.scatter_add(1, objects, shares.flatten(1))
    return true[:, 1:][area[:, 1:] > 1.5], false


def loss(logits: Tensor, pairs: Pairs, peak_weight: float) -> Tensor:
    """Cross-entropy by cell, for the map, and by peak, since one false cell is a false alarm."""
    shares = pairs.shares.float()
    small = shares * (1 - functional.avg_pool2d(shares, 9, 1, 4))
    cells = functional.binary_cross_entropy_with_logits(logits, shares, pairs.cues[:, :1] * (1 + 3 * small))
    true, false = peaks(logits, pairs)
    return cells + peak_weight * (functional.softplus(-true).sum() + 2 * functional.softplus(false).sum()) / len(pairs)


def fit(pairs: Pairs, epochs: int, peak_weight: float, start: Head | None = None) -> Head:
    torch.manual_seed(0)
    torch.set_num_threads(1)  # The result would depend on their number.
    sample = pairs.cues[:256].float()
    head = start or Head(sample.mean((0, 2, 3)), sample.std((0, 2, 3)) + 0.3 * (sample.std((0, 2, 3)) == 0))
    head = head.to(memory_format=torch.channels_last)
    steps = epochs * len(pairs) // BATCH
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 3e-3 if start else 6e-3, total_steps=steps, pct_start=0.15
    )
    for _ in range(steps):
        batch = pairs.take(torch.randint(len(pairs), (BATCH,)), tuple(axis for axis in (2, 3) if torch.rand(()) < 0.5))
        batch = batch.swapped() if torch.rand(()) < 0.5 else batch
        with torch.autocast("cpu", enabled=torch.ops.mkldnn._is_mkldnn_bf16_supported()):
            logits = head(withhold(batch).contiguous(memory_format=torch.channels_last))
        optimiser.zero_grad()
        loss(logits.float().contiguous(), batch, peak_weight).backward()
        optimiser.step()
        schedule.step()
    return head.eval().to(memory_format=torch.contiguous_format)


@torch.no_grad()
def calibrate(head: Calibrated, pairs: Pairs) -> None:
    """Patrols hold far fewer changes than training pairs do, so the odds are set by the rate of false alarms."""
    true, false = peaks(torch.cat([head.logits(cues.float()) for cues in pairs.cues.split(BATCH)]), pairs)
    level = float(false.quantile(1 - FALSE_ALARMS))
    print(f"{len(pairs)} held-out pairs: {(true > level).float().mean():.1%} of {len(true)} changes found")
    head.offset[:, :2] += math.log(THRESHOLD / (1 - THRESHOLD)) - level


def export(head: Calibrated, pairs: Pairs, path: Path) -> None:
    with torch.no_grad():
        save(torch.jit.trace(head.eval(), pairs.cues[:1].float()), path)
    path.with_name(f"{path.stem}-cues.txt").write_text("".join(f"{name}\n" for name in pairs.names))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--epochs", type=int, default=18)
    arguments = parser.parse_args()
    pairs = read_pairs(sorted(arguments.pairs.glob("*.cues")))
    held_out = math.ceil(HELD_OUT * len(pairs))
    head = Ensemble(*(fit(pairs.take(slice(held_out, None)), arguments.epochs, weight) for weight in PEAK_WEIGHTS))
    calibrate(head, pairs.take(slice(held_out)))
    export(head, pairs, arguments.out / "head.pt")


if __name__ == "__main__":
    main()
