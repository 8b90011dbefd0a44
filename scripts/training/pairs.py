"""Reads the cues that cdetect.training.WriteCues wrote, with the labels on the same grid."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor

FINER = 4


@dataclass
class Pairs:
    """`shares` has each cell's share of added, removed and boundary; `objects` its added and removed object."""

    names: list[str]
    cues: Tensor
    shares: Tensor
    objects: Tensor

    def __len__(self) -> int:
        return len(self.cues)

    def take(self, rows: Tensor | slice, flips: tuple[int, ...] = ()) -> Pairs:
        parts = (self.cues, self.shares, self.objects)
        return Pairs(self.names, *(part[rows].flip(flips) if flips else part[rows] for part in parts))

    def swapped(self) -> Pairs:
        """The same pairs, as if each target were the reference."""
        opposites = {"target": "reference", "reference": "target", "gained": "lost", "lost": "gained"}
        order = [self.names.index(re.sub("|".join(opposites), lambda word: opposites[word[0]], n)) for n in self.names]
        signs = torch.tensor([-1 if name.endswith(".gain") else 1 for name in self.names]).view(1, -1, 1, 1)
        return Pairs(self.names, self.cues[:, order] * signs, self.shares[:, [1, 0, 2]], self.objects.flip(1))


def boundary(labels: np.ndarray) -> np.ndarray:
    """Where two different objects are near."""
    near = np.ones((2 * FINER - 1,) * 2, np.uint8)
    return cv2.dilate(labels, near) > cv2.erode(np.where(labels, labels, 255).astype(np.uint8), near)


def read_pair(path: Path) -> tuple[list[str], tuple[np.ndarray, ...]]:
    line, data = path.read_bytes().split(b"\n", 1)
    header = json.loads(line)
    width, height = header["grid"]["width"], header["grid"]["height"]
    planes = np.frombuffer(data, "<f2").reshape(-1, height, width)
    target, reference = (
        cv2.imread(str(path.with_name(f"{path.stem}-{role}-labels.png")), cv2.IMREAD_GRAYSCALE)
        for role in ("target", "reference")
    )
    fine = FINER * width, FINER * height
    x, y = (
        cv2.resize(np.float32(p) * side - 0.5, fine) for p, side in zip(planes[-2:], target.shape[::-1], strict=True)
    )
    sides = [
        cv2.remap(target, x, y, cv2.INTER_NEAREST),
        cv2.resize(reference, fine, interpolation=cv2.INTER_NEAREST_EXACT),
    ]
    masks = [sides[0] > 0, sides[1] > 0, boundary(sides[0]) | boundary(sides[1])]
    shares = np.stack([cv2.resize(np.float32(mask), (width, height), interpolation=cv2.INTER_AREA) for mask in masks])
    objects = np.stack(sides).reshape(2, height, FINER, width, FINER).max((2, 4))
    return header["cues"], (planes[:-2], np.float16(shares), objects)


def read_pairs(paths: list[Path]) -> Pairs:
    """An empty file stands for a pair that could not be registered."""
    names, rows = zip(*(read_pair(path) for path in paths if path.stat().st_size), strict=True)
    return Pairs(names[0], *(torch.from_numpy(np.stack(part)) for part in zip(*rows, strict=True)))
