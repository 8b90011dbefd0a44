"""The size of a training picture, and the random fields and shapes that the other modules draw with."""

import cv2
import numpy as np

type Image = np.ndarray
type Random = np.random.Generator

WIDTH, HEIGHT = SIZE = 480, 270
SQUARE = np.float32([[-1, -1], [1, -1], [1, 1], [-1, 1]])


def log_uniform(rng: Random, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def noise_field(rng: Random, cells: int, size: tuple[int, int] = SIZE) -> Image:
    """Smooth noise of deviation about 1, with this many features across."""
    return cv2.resize(rng.standard_normal((cells, cells), np.float32), size, interpolation=cv2.INTER_CUBIC)


def blurred(image: Image, sigma: float) -> Image:
    if sigma < 4 or min(image.shape[:2]) < 16:
        return cv2.GaussianBlur(image, (0, 0), sigma)
    small = cv2.resize(image, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    return cv2.resize(cv2.GaussianBlur(small, (0, 0), sigma / 4), image.shape[1::-1])


def polygon(corners: Image, size: tuple[int, int] = SIZE) -> Image:
    mask = np.zeros(size[::-1], np.uint8)
    return np.float32(cv2.fillPoly(mask, [np.int32(corners)], 255, cv2.LINE_AA)) / 255


def surface(rng: Random, picture: Image) -> Image:
    """The mask of a random connected area of one colour: a door, a seat, a wall."""
    small = cv2.cvtColor(cv2.medianBlur(cv2.pyrDown(np.uint8(picture.clip(0, 255))), 5), cv2.COLOR_BGR2Lab)
    y, x = rng.integers(small.shape[:2])
    alike = np.linalg.norm((np.float32(small) - small[y, x]) * (0.5, 1, 1), axis=2) < rng.uniform(6, 18)
    labels = cv2.connectedComponents(cv2.morphologyEx(np.uint8(alike), cv2.MORPH_OPEN, np.ones((3, 3))))[1]
    area = cv2.morphologyEx(np.float32((labels == labels[y, x]) & (labels > 0)), cv2.MORPH_CLOSE, np.ones((5, 5)))
    return cv2.resize(area, SIZE)
