"""What differs between two views, and what only seems to."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from canvas import HEIGHT, SIZE, SQUARE, WIDTH, Image, Random, blurred, log_uniform, noise_field, polygon, surface
from footage import Views
from sprites import Sprites, outline, random_colour, recoloured


@dataclass
class Layer:
    """A picture, and the number of the changed object that each pixel shows; 0 where nothing has changed."""

    picture: Image
    labels: Image = field(default_factory=lambda: np.zeros((HEIGHT, WIDTH), np.uint8))

    def would_show(self, colours: Image, alpha: Image) -> bool:
        """A change too faint for anyone to see would only teach the head to guess."""
        inside = alpha > 0.5 * alpha.max()
        return bool(inside.any() and np.abs(colours - self.picture)[inside].max(1).mean() * alpha.max() > 24)

    def blend(self, colours: Image, alpha: Image, label: int) -> None:
        self.picture += alpha[..., None] * (colours - self.picture)
        self.labels[alpha > 0.5 * alpha.max()] = label


def place(sprite: Image, centre: Image, size: float, shape: Image) -> Image:
    """The sprite on an empty picture. `size` is the square root of its area, and `shape` turns and shears it."""
    scale = size / np.sqrt(sprite.shape[0] * sprite.shape[1])
    scaled = [max(2, round(side * scale)) for side in sprite.shape[1::-1]]
    sprite = cv2.resize(sprite, scaled, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)
    sprite = cv2.copyMakeBorder(sprite, 3, 3, 3, 3, cv2.BORDER_REPLICATE)
    sprite[..., 3] = np.pad(sprite[3:-3, 3:-3, 3], 3)  # Its colours reach past its edge, which is blurred later.
    move = np.c_[shape, centre - shape @ np.divide(sprite.shape[1::-1], 2)]
    return cv2.warpAffine(sprite, move, SIZE)


class Scene:
    """Draws into two views. Which of them becomes the reference is decided afterwards."""

    def __init__(self, rng: Random, views: Views, sprites: Sprites) -> None:
        self.rng, self.sprites, self.homography = rng, sprites, views.homography
        self.layers = [Layer(picture) for picture in views.pictures]
        self.parallax = rng.choice([0.2, 1, 2]) * min(1, 4 * np.abs(views.homography - np.eye(3)).max())
        self.gloss = rng.uniform(0.1, 0.4) * (rng.random() < 0.25)
        self.count = 0

    def draw(self) -> None:
        rng = self.rng
        daylight = rng.spawn(1)[0]
        if (share := daylight.random()) < 0.1:
            self.put_windows(daylight)
        elif share > 0.85:  # What looks most like light must be seen as often.
            for _ in range(rng.integers(3, 6)):
                self.black_or_white()
        if rng.random() < 0.12:
            self.repaint_surface()
        if rng.random() < 0.26:
            rng.choice([self.stain, self.stain, self.panel, self.panel, self.panel, self.smoke])()
        if rng.random() < 0.25:  # Something close by, often cut off by the picture's edge.
            self.put_object(rng.uniform((-20, 60), (WIDTH + 20, HEIGHT)), log_uniform(rng, 120, 330))
        centre, size = np.zeros(2), 0.0
        for _ in range(rng.integers(1, 10)):
            if size and rng.random() < 0.3:  # Things stand in groups.
                centre = centre + size * np.array([rng.choice([-1, 1]) * rng.uniform(0.5, 1.2), rng.normal(0, 0.4)])
                size *= log_uniform(rng, 0.6, 1.4)
            else:
                centre = rng.uniform((0, 15), SIZE)
                size = log_uniform(rng, 13, 125)
            self.put_object(centre, size)
        if rng.random() < 0.15:
            self.put_structure()

    def put_windows(self, rng: Random) -> None:
        """The same windows by day and by night: bright panes turn dark, and their frames stay."""
        day, night = rng.permutation(2)
        frame, darkness = np.full(3, rng.uniform(60, 200)), log_uniform(rng, 0.03, 0.3)
        for _ in range(rng.integers(1, 4)):
            panes = self.sprites.window(rng)
            centre, size = rng.uniform((0, 0), (WIDTH, 0.7 * HEIGHT)), log_uniform(rng, 22, 140)
            shape = np.array([[rng.uniform(0.35, 1.3), 0], [rng.normal(0, 0.35), 1]])
            for side, light in ((day, 1), (night, darkness)):
                sprite = np.dstack(
                    [frame + panes[..., 3:] * (light * panes[..., :3] - frame), np.ones(panes.shape[:2])]
                )
                where = self.across(centre) + self.parallax * rng.normal(0, 1.5, 2) if side else centre
                placed = place(np.float32(sprite), where, size, self.homography[:2, :2] @ shape if side else shape)
                self.layers[side].blend(placed[..., :3], placed[..., 3], 0)

    def next_label(self) -> int:
        self.count += 1
        return self.count

    def across(self, point: Image) -> Image:
        return (self.homography @ [*point, 1])[:2]

    def put_object(self, centre: Image, size: float) -> None:
        rng = self.rng
        kind = rng.choice(["one", "same", "moved", "recoloured", "swapped"], p=[0.5, 0.34, 0.07, 0.04, 0.05])
        sprite = self.sprites.any(rng)
        other = (
            recoloured(rng, sprite) if kind == "recoloured" else self.sprites.any(rng) if kind == "swapped" else sprite
        )
        shape = np.eye(2) + rng.normal(0, 0.08, (2, 2))
        there = self.across(centre) + self.parallax * rng.normal(0, (2 + size / 9, 1 + size / 22))
        if kind == "moved":
            there += (rng.choice([-1, 1]) * (rng.uniform(1.2, 3) * size + 25), rng.normal(0, 0.3) * size)
        seen_again = (self.homography[:2, :2] + self.parallax * rng.normal(0, 0.05, (2, 2))) @ shape
        label, lit = 0 if kind == "same" else self.next_label(), rng.uniform(0.35, 0.9)
        sides = [rng.integers(2)] if kind == "one" else [0, 1]
        for side in sides:
            placed = place(sprite, centre, size, shape) if side == 0 else place(other, there, size, seen_again)
            self.paste(self.layers[side], placed, label, lit, alone=kind == "one")

    def put_structure(self) -> None:
        sprite, centre = self.sprites.structure(self.rng), np.array([self.rng.uniform(0, WIDTH), HEIGHT / 2])
        size, there = np.sqrt(sprite[..., 3].size), self.across(centre) + self.parallax * self.rng.normal(0, (14, 2))
        self.paste(self.layers[0], place(sprite, centre, size, np.eye(2)), 0, 0.6)
        self.paste(self.layers[1], place(sprite, there, size, self.homography[:2, :2]), 0, 0.6)

    def paste(self, layer: Layer, sprite: Image, label: int, lit: float, alone: bool = False) -> None:
        """With the light of its surroundings, a shadow and, on a glossy floor, a reflection."""
        left, top, width, height = cv2.boundingRect(np.uint8(sprite[..., 3] > 0.3))
        if not width:
            return
        overall = np.float32(cv2.mean(layer.picture)[:3])
        above, margin = min(top, 8), 8 + width // 2
        window = np.s_[top - above : top + 2 * height + 8, max(0, left - margin) : left + width + margin]
        layer, sprite = Layer(layer.picture[window], layer.labels[window]), sprite[window]
        alpha, size = blurred(np.ascontiguousarray(sprite[..., 3]), 0.6), sprite.shape[1::-1]
        around = np.float32(cv2.mean(layer.picture, np.uint8(alpha > 0.1))[:3])
        colours = sprite[..., :3] * (0.92 * ((around + overall + 16) / 250) ** lit) + 0.05 * around
        if alone and not layer.would_show(colours, alpha):
            return
        shift = np.float32([[1, 0, width * self.rng.normal(0, 0.12)], [0, 1, height * self.rng.uniform(0, 0.15)]])
        shadow = blurred(cv2.warpAffine(alpha, shift, size), 1 + min(width, height) / 12)
        layer.picture *= 1 - self.rng.uniform(0, 0.45) * shadow[..., None]
        if self.gloss:
            flip = np.float32([[1, 0, 0], [0, -1, 2 * (above + height)]])
            mirrored = blurred(cv2.warpAffine(np.dstack([colours, alpha]), flip, size), 1.5)
            layer.picture += self.gloss * mirrored[..., 3:] * (mirrored[..., :3] - layer.picture)
        layer.blend(colours, alpha, label)

    def mark(self, colours: Image, alpha: Image, layer: Layer) -> None:
        if layer.would_show(colours, alpha):
            layer.blend(colours, alpha, self.next_label())

    def any_layer(self) -> Layer:
        return self.layers[self.rng.integers(2)]

    def repaint_surface(self) -> None:
        layer = self.any_layer()
        for _ in range(6):
            area = surface(self.rng, layer.picture)
            if 0.003 < area.mean() < 0.12:
                self.mark(recoloured(self.rng, layer.picture), area, layer)
                return

    def stain(self) -> None:
        """A spill or a mark, which lies flat and lets the floor show through."""
        rng, layer = self.rng, self.any_layer()
        ragged = outline(rng, 120, 120) * (noise_field(rng, rng.integers(3, 12), (120, 120)) > rng.uniform(-2, -0.3))
        flat = np.array([[1.4, rng.normal(0, 0.3)], [0, rng.uniform(0.35, 0.9)]])
        centre = rng.uniform((0, HEIGHT / 2.5), SIZE)
        alpha = place(np.dstack([np.float32(ragged)] * 4), centre, log_uniform(rng, 25, 110), flat)[..., 3]
        self.mark(random_colour(rng) * rng.uniform(0.3, 1), blurred(alpha, 0.7) * rng.uniform(0.55, 1), layer)

    def panel(self) -> None:
        """An upright opening or cover that hides what was there: a door ajar, a lit doorway, a board."""
        rng, layer = self.rng, self.any_layer()
        half = np.array([log_uniform(rng, 4, 70), log_uniform(rng, 20, 150)])
        corners = SQUARE * half + rng.normal(0, 0.05, (4, 2)) * half + rng.uniform((0, 30), (WIDTH, HEIGHT - 30))
        colour = [rng.uniform(0, 35), rng.uniform(205, 250), random_colour(rng)][rng.choice(3, p=[0.45, 0.3, 0.25])]
        self.mark(colour + rng.uniform(0, 5) * noise_field(rng, 12)[..., None], polygon(corners), layer)

    def black_or_white(self) -> None:
        """A gap, a doorway, a box or a puddle with no pattern at all."""
        rng, layer = self.rng, self.any_layer()
        width, height = log_uniform(rng, 7, 90), log_uniform(rng, 22, 130)
        shape = np.diag([width, height]) / np.sqrt(width * height)
        sprite = np.dstack([outline(rng, 100, 100)] * 4)
        alpha = place(sprite, rng.uniform((0, 20), SIZE), np.sqrt(width * height), shape)[..., 3]
        grey = rng.uniform(0, 30) if rng.random() < 0.45 else rng.uniform(215, 255)
        self.mark(np.float32(grey + rng.normal(0, 3, 3)), alpha, layer)

    def smoke(self) -> None:
        rng, layer = self.rng, self.any_layer()
        cloud = polygon(SQUARE * rng.uniform(25, 80, 2) + rng.normal(0, 15, (4, 2)) + rng.uniform((0, 0), SIZE))
        billows = 0.25 * noise_field(rng, 14) + 0.12 * noise_field(rng, 45)
        alpha = (blurred(cloud, 14) * (1.1 + billows) - 0.1).clip(0, rng.uniform(0.7, 0.95))
        self.mark((rng.uniform(40, 215) * (1 + 0.4 * billows))[..., None], alpha, layer)
