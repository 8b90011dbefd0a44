"""Things to paste, as floating-point BGRA pictures with an alpha from 0 to 1."""

from pathlib import Path

import cv2
import numpy as np
from canvas import HEIGHT, SQUARE, WIDTH, Image, Random, log_uniform, noise_field, polygon
from footage import Footage


def random_colour(rng: Random) -> Image:
    return np.float32(rng.uniform(5, 250) + rng.normal(0, rng.choice([4, 25, 70]), 3)).clip(0, 255)


def recoloured(rng: Random, picture: Image) -> Image:
    """Another paint on the same shading."""
    paint = cv2.cvtColor(np.float32([[[rng.uniform(0, 360), rng.uniform(0.6, 1), 1]]]), cv2.COLOR_HSV2BGR)
    grey = picture[..., :3].mean(2, keepdims=True)
    result = picture.copy()
    result[..., :3] = paint * (grey * rng.uniform(0.4, 1) + rng.uniform(30, 130))
    return result


def outline(rng: Random, width: int, height: int) -> Image:
    """A box, an ellipse or a lump."""
    turn = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    circle = np.c_[np.cos(turn), np.sin(turn)]
    lump = circle * (0.75 + 0.14 * noise_field(rng, 7, (1, 40))).clip(0.3, 1)
    corners = [SQUARE * (1 - rng.uniform(0, rng.choice([0.02, 0.3]), (4, 2))), circle, lump][rng.choice([0, 0, 1, 2])]
    return polygon((corners + 1) / 2 * (width, height), (width, height))


def thin_outline(rng: Random, width: int, height: int) -> Image:
    """A pole, a cable or a frame of legs."""
    mask, thickness = np.zeros((height, width), np.uint8), int(rng.integers(3, 10))
    for _ in range(rng.integers(1, 4)):
        points = np.c_[rng.uniform(0, width, 3), [0, rng.uniform(0, height), height]]
        cv2.polylines(mask, [np.int32(points)], False, 255, thickness, cv2.LINE_AA)
    return np.float32(mask) / 255


class Sprites:
    def __init__(self, cutouts: Path, footage: Footage) -> None:
        self.footage = footage
        self.cutouts = [cv2.imread(str(path), cv2.IMREAD_UNCHANGED) for path in sorted(cutouts.rglob("*.png"))]
        if not self.cutouts or any(cutout is None or cutout.shape[2:] != (4,) for cutout in self.cutouts):
            raise SystemExit(f"{cutouts}: must hold PNG files, each with an alpha channel")

    def any(self, rng: Random) -> Image:
        return self.cutout(rng) if rng.random() < 0.68 else self.solid(rng, thin=rng.random() < 0.17)

    def cutout(self, rng: Random) -> Image:
        sprite = np.float32(self.cutouts[rng.integers(len(self.cutouts))][:, :: rng.choice([-1, 1])])
        sprite[..., 3] /= 255
        if rng.random() < 0.5:
            colours = sprite[..., rng.permutation(3)]
            grey = colours.mean(2, keepdims=True)
            sprite[..., :3] = (grey + (colours - grey) * rng.uniform(0.2, 1.8)) * log_uniform(rng, 0.4, 1.4)
        return np.ascontiguousarray(np.rot90(sprite, rng.choice(4, p=[0.8, 0.1, 0, 0.1])))

    def solid(self, rng: Random, thin: bool) -> Image:
        """Plain and simple things, which collections of photographs lack."""
        width, height = (int(log_uniform(rng, 40, 170)) for _ in range(2))
        x, y = rng.integers(WIDTH - width), rng.integers(HEIGHT - height)
        texture = np.float32(self.footage.picture(rng)[y : y + height, x : x + width])
        colours = texture + rng.choice([0, 0.6, 0.9, 1]) * (random_colour(rng) - texture)
        if rng.random() < 0.7:  # The side and the top of a box catch other light.
            colours[:, int(width * rng.uniform()) :] *= rng.uniform(0.6, 1)
            colours[: int(height * rng.uniform(0, 0.3))] *= rng.uniform(1, 1.3)
        return np.dstack([colours, (thin_outline if thin else outline)(rng, width, height)])

    def window(self, rng: Random) -> Image:
        """A bright view outside. The alpha is 0 on the frame and its bars."""
        view = cv2.resize(np.float32(self.footage.picture(rng)), (120, 100), interpolation=cv2.INTER_AREA)
        sky = (noise_field(rng, 4, (120, 100)) > rng.uniform(-1, 0.5))[..., None]
        view = np.where(sky, rng.uniform(205, 255), (view * rng.uniform(0.8, 2)).clip(0, 255))
        glass, bar = np.ones((100, 120), np.float32), rng.integers(2, 7)
        for x in np.linspace(0, 120 - bar, rng.integers(2, 6)).astype(int):
            glass[:, x : x + bar] = 0
        for y in np.linspace(0, 100 - bar, rng.integers(2, 4)).astype(int):
            glass[y : y + bar] = 0
        return np.dstack([view, glass])

    def structure(self, rng: Random) -> Image:
        """A pillar or a door frame close to the camera."""
        width = int(log_uniform(rng, 12, 90))
        x = rng.integers(WIDTH - width)
        texture = cv2.resize(np.float32(self.footage.picture(rng)[:20, x : x + width]), (width, 2 * HEIGHT))
        colours = texture + rng.uniform(0, 0.8) * (random_colour(rng).mean() - texture)
        return np.dstack([colours, np.ones((2 * HEIGHT, width), np.float32)])
