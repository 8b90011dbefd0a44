"""Two views of one place, cut from two frames of a clip. They bring real parallax, occlusion and blur."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from canvas import HEIGHT, SIZE, SQUARE, WIDTH, Image, Random

FRAMES_PER_SECOND = 4
CORNERS = np.float32((SQUARE + 1) / 2 * SIZE)


@dataclass
class Views:
    """`homography` leads roughly from the first picture to the second."""

    pictures: list[Image]
    homography: Image


def read_clip(path: Path) -> list[Image]:
    """A few frames a second, as JPEG files."""
    video, frames = cv2.VideoCapture(str(path)), []
    step = max(1, round(video.get(cv2.CAP_PROP_FPS) / FRAMES_PER_SECOND))
    while video.grab():
        if (video.get(cv2.CAP_PROP_POS_FRAMES) - 1) % step == 0:
            frame = video.retrieve()[1]
            scale = min(1, 1.5 * WIDTH / frame.shape[1])
            frame = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            frames.append(cv2.imencode(".jpg", frame)[1])
    return frames


def match(first: Image, second: Image) -> tuple[Image, int]:
    """A homography between two pictures, and how many ORB points agree with it."""
    orb = cv2.ORB.create(500, 1.3, 4, fastThreshold=8)
    (a, described_a), (b, described_b) = (orb.detectAndCompute(p, None) for p in (first, second))
    if min(len(a), len(b)) < 10:
        return np.eye(3), 0
    nearest = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(described_a, described_b, 2)
    pairs = np.float32([(a[m.queryIdx].pt, b[m.trainIdx].pt) for m, n in nearest if m.distance < 0.85 * n.distance])
    if len(pairs) < 10:
        return np.eye(3), 0
    affine, inliers = cv2.estimateAffine2D(pairs[:, 0].copy(), pairs[:, 1].copy(), ransacReprojThreshold=6)
    if affine is None or not 0.5 < np.linalg.det(affine[:, :2]) < 2:
        return np.eye(3), 0
    return np.vstack([affine, [0, 0, 1]]), int(inliers.sum())


def crop(rng: Random, frame: Image, place: Image, shake: float) -> Image:
    """`place` is the crop's width, left and top, as shares. `shake` turns the camera a little."""
    height, width = frame.shape[:2]
    scale = min(width / WIDTH, height / HEIGHT) * place[0]
    corners = CORNERS * scale + place[1:] * (np.array([width, height]) - np.multiply(SIZE, scale))
    corners += shake * scale * WIDTH * (rng.normal(0, 0.01, (4, 2)) + rng.normal(0, 0.02, 2))
    corners -= np.minimum(corners.min(0), 0) + np.maximum(corners.max(0) - (width, height), 0)
    view = cv2.getPerspectiveTransform(np.float32(corners.clip(0, (width, height))), CORNERS)
    return cv2.warpPerspective(frame, view, SIZE, borderMode=cv2.BORDER_REPLICATE)


class Footage:
    def __init__(self, folder: Path) -> None:
        self.clips = [clip for path in sorted(folder.iterdir()) if len(clip := read_clip(path)) > 1]
        if not self.clips:
            raise SystemExit(f"{folder}: holds no video")
        weights = np.sqrt([len(clip) for clip in self.clips])
        self.shares = weights / weights.sum()

    def clip(self, rng: Random) -> list[Image]:
        return self.clips[rng.choice(len(self.clips), p=self.shares)]

    def picture(self, rng: Random) -> Image:
        clip = self.clip(rng)
        return cv2.resize(cv2.imdecode(clip[rng.integers(len(clip))], cv2.IMREAD_COLOR), SIZE)

    def views(self, rng: Random) -> Views:
        """Starts at a random gap of up to four seconds, and halves it until the two views overlap."""
        clip = self.clip(rng)
        first, gap = rng.integers(len(clip)), rng.choice([0, 1, 2, 4, 8, 16], p=[0.08, 0.2, 0.2, 0.2, 0.17, 0.15])
        gap *= rng.choice([-1, 1])
        place, mirror = rng.uniform((0.7, 0.2, 0.2), (0.97, 0.8, 0.8)), rng.choice([-1, 1])
        shake = rng.choice([0, 0.5, 1, 1.5], p=[0.5, 0.2, 0.2, 0.1] if gap == 0 else [0.1, 0.4, 0.4, 0.1])
        while True:
            frames = [cv2.imdecode(clip[np.clip(i, 0, len(clip) - 1)], cv2.IMREAD_COLOR) for i in (first, first + gap)]
            pictures = [np.ascontiguousarray(crop(rng, frame, place, shake)[:, ::mirror]) for frame in frames]
            homography, inliers = match(*pictures)
            if inliers >= 16 or gap == 0:
                return Views([np.float32(picture) for picture in pictures], homography)
            gap = int(gap / 2)
