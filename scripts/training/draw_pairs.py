"""Draws training pairs: two views of one place with changes pasted in, and the labels of those changes."""

import argparse
import multiprocessing
import os
from pathlib import Path

import cv2
import numpy as np
from canvas import Random, log_uniform
from changes import Scene
from footage import Footage
from lighting import film, relight
from sprites import Sprites


def draw(rng: Random, footage: Footage, sprites: Sprites, stem: Path) -> None:
    scene = Scene(rng, footage.views(rng), sprites)
    scene.draw()
    strength = float(rng.choice([0.1, 0.4, 1, 1.8], p=[0.12, 0.4, 0.33, 0.15]))
    sharpness = rng.uniform(0.4, 0.8) if rng.random() < 0.2 else 1
    darkness = log_uniform(rng, 1.3, 3.5) if rng.random() < 0.12 else 1
    for role, layer in zip(rng.permutation(["reference", "target"]), scene.layers, strict=True):
        picture = film(rng, relight(rng, layer.picture, strength), sharpness, darkness)
        cv2.imwrite(f"{stem}-{role}-labels.png", layer.labels)
        cv2.imwrite(f"{stem}-{role}.jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 98])


def draw_all(arguments: argparse.Namespace, numbers: range) -> None:
    cv2.setNumThreads(1)
    footage = Footage(arguments.footage)
    sprites = Sprites(arguments.cutouts, footage)
    for number in numbers:
        draw(np.random.default_rng(number), footage, sprites, arguments.out / f"{number:06d}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("footage", "cutouts", "out"):
        parser.add_argument(name, type=Path)
    parser.add_argument("count", type=int)
    parser.add_argument("--first", type=int, default=0, help="the first pair's number, which is also its seed")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    numbers, cores = range(arguments.first, arguments.first + arguments.count), os.process_cpu_count() or 1
    workers = [multiprocessing.Process(target=draw_all, args=(arguments, numbers[i::cores])) for i in range(cores)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    raise SystemExit(any(worker.exitcode for worker in workers))


if __name__ == "__main__":
    main()
