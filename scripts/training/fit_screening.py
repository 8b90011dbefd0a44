"""Fits the screening head, starting from the head, and writes screening.pt and screening-cues.txt."""

import argparse
import math
from pathlib import Path

import torch
from fit_head import BATCH, HELD_OUT, PEAK_WEIGHTS, calibrate, export, fit, peaks
from head import Calibrated, Head
from pairs import read_pairs

SUSPECT = 0.3  # as in Cascade.java


def narrowed_head(models: Path, cues: list[str]) -> Head:
    """The head's first member, without the cues that screening does without."""
    names = (models / "head-cues.txt").read_text().split()
    kept = [names.index(cue) for cue in cues]
    state = dict(torch.jit.load(models / "head.pt").first.state_dict())
    for name in ("mean", "deviation", "cells.weight", "level.weight"):
        state[name] = state[name][:, kept]
    head = Head(state["mean"].flatten(), state["deviation"].flatten())
    head.load_state_dict(state)
    return head


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("models", type=Path)
    parser.add_argument("--epochs", type=int, default=12)
    arguments = parser.parse_args()
    pairs = read_pairs(sorted(arguments.pairs.glob("*.screening")))
    count = math.ceil(HELD_OUT * len(pairs))
    held_out, start = pairs.take(slice(count)), narrowed_head(arguments.models, pairs.names)
    head = Calibrated(fit(pairs.take(slice(count, None)), arguments.epochs, PEAK_WEIGHTS[0], start))
    calibrate(head, held_out)
    with torch.no_grad():
        true, _ = peaks(torch.cat([head.logits(cues.float()) for cues in held_out.cues.split(BATCH)]), held_out)
    print(f"{(true.sigmoid() > SUSPECT).float().mean():.1%} of them are passed on to the head")
    export(head, pairs, arguments.models / "screening.pt")


if __name__ == "__main__":
    main()
