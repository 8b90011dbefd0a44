"""What is no change: light, weather and the camera's own faults."""

import cv2
import numpy as np
from canvas import HEIGHT, SIZE, SQUARE, WIDTH, Image, Random, blurred, log_uniform, noise_field, polygon

ROWS, COLUMNS = np.mgrid[:HEIGHT, :WIDTH].astype(np.float32)


def light_patch(rng: Random) -> Image:
    """The mask of sun through a window or leaves, or of a shadow."""
    shape = (np.diag(rng.uniform(0.2, 1.3, 2)) + rng.normal(0, 0.35, (2, 2))) * log_uniform(rng, 12, 110)
    centre, panes = rng.uniform((0, 0), SIZE), rng.choice([1, 1, 2, 3, 4])
    pane = SQUARE * (0.85 / panes if panes > 1 else 1, 1)
    mask = sum(polygon((pane + ((2 * i + 1) / panes - 1, 0)) @ shape + centre) for i in range(panes))
    if rng.random() < 0.25:
        mask = mask * (noise_field(rng, rng.integers(15, 60)) > 0)
    return blurred(np.float32(mask), rng.choice([0.6, 1, 2, 8]))


def glow(rng: Random, width: float, height: float) -> Image:
    x, y = rng.uniform((0, 0), SIZE)
    return np.exp(-(((COLUMNS - np.float32(x)) / width) ** 2) - ((ROWS - np.float32(y)) / height) ** 2)


def add_sun_and_glare(rng: Random, picture: Image) -> None:
    for _ in range(rng.choice([0, 0, 1, 2, 4])):
        sun = rng.uniform(1.15, 2.1) * np.float32([rng.uniform(0.85, 1), 1, 1.04])
        gain = sun if rng.random() < 0.6 else np.full(3, rng.uniform(0.45, 0.85))
        picture *= 1 + light_patch(rng)[..., None] * np.float32(gain - 1)
    for _ in range(rng.choice([0, 0, 0, 1, 3])):  # A lamp's glare, or its streak on a floor.
        width = log_uniform(rng, 4, 70)
        picture += (glow(rng, width, width * log_uniform(rng, 0.6, 4)) * rng.uniform(30, 150))[..., None]
    if rng.random() < 0.15:  # Reflections move over glass and polished floors.
        mirrored = np.roll(picture[::-1], rng.integers((-40, -60), (40, 60)), (0, 1))
        share = (noise_field(rng, 3) * 0.15 + 0.08).clip(0, 0.3)[..., None]
        picture += share * (blurred(mirrored, rng.uniform(0.8, 3)) - picture)


def switch_lights(rng: Random, picture: Image) -> None:
    """Windows and lamps, the brightest areas, grow dim; or they flare."""
    grey = blurred(picture.mean(2), 1.5)
    bright = ((grey - np.quantile(grey[::4, ::4], rng.uniform(0.88, 0.98))) / 12).clip(0, 1)
    if rng.random() < 0.6:
        picture *= (1 - rng.uniform(0.3, 0.8) * blurred(bright, 1.5))[..., None]
    else:
        picture += (rng.uniform(60, 250) * blurred(bright, rng.uniform(2, 12)))[..., None]


def relight(rng: Random, picture: Image, strength: float) -> Image:
    """`strength` is 0 for the same light, and about 2 for day against night."""
    if strength > 0.2:
        add_sun_and_glare(rng, picture)
    if rng.random() < 0.15 * strength:
        switch_lights(rng, picture)
    exposure = np.float32(rng.normal(-0.05 * strength, 0.2) + rng.normal(0, 0.06, 3))
    picture *= np.exp(strength * exposure) * np.exp(strength * 0.15 * noise_field(rng, rng.integers(3, 7)))[..., None]
    picture /= max(1, float(np.quantile(picture[::4, ::4], 0.85)) / 240)  # A camera keeps most of it from burning out.
    grey = picture.mean(2, keepdims=True)
    saturation = 0 if rng.random() < 0.02 * strength else float(np.exp(strength * rng.normal(0, 0.15)))
    picture = (grey + saturation * (picture - grey)).clip(0, 255)
    return 255 * cv2.pow(picture / 255, float(np.exp(strength * rng.normal(0, 0.14))))


def film(rng: Random, picture: Image, sharpness: float, darkness: float) -> Image:
    """Motion blur, a soft lens, sensor noise and compression. `sharpness` scales the sensor's size."""
    if rng.random() < 0.22:
        dx, dy = np.int32(rng.normal(0, (3.5, 2)).clip(-9, 9))
        streak = np.zeros((2 * abs(dy) + 1, 2 * abs(dx) + 1), np.float32)
        cv2.line(streak, (abs(dx) - dx, abs(dy) - dy), (abs(dx) + dx, abs(dy) + dy), 1)
        picture = cv2.filter2D(picture, -1, streak / streak.sum())
    if rng.random() < 0.2:
        picture = blurred(picture, rng.uniform(0.4, 1.6))
    picture = cv2.resize(picture / darkness, None, fx=sharpness, fy=sharpness, interpolation=cv2.INTER_AREA)
    noise = rng.standard_normal(picture.shape[:2], np.float32)[..., None] * float(rng.choice([0.5, 1, 2, 5]))
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(35, 98))]
    encoded = cv2.imencode(".jpg", np.uint8((picture + noise).clip(0, 255)), quality)[1]
    return cv2.resize(cv2.imdecode(encoded, cv2.IMREAD_COLOR), SIZE)
