"""Clips made from stills, so that the true motion is known."""

import cv2
import numpy as np

SIZE = (640, 480)


def placed(image, shape, centre, eye_distance=80.0, degrees=0.0):
    """A frame with the face moved there, and its landmarks on that frame."""
    middle = shape.mean(axis=0)
    matrix = cv2.getRotationMatrix2D(
        middle.tolist(), degrees, eye_distance / np.linalg.norm(shape[45] - shape[36])
    )
    matrix[:, 2] += np.subtract(centre, middle)
    frame = cv2.warpAffine(image, matrix, SIZE, borderValue=(110, 110, 110))
    return frame, shape @ matrix[:, :2].T + matrix[:, 2]


_NOISE = np.random.default_rng(0).normal(0, 4, 4 * SIZE[0] * SIZE[1] * 3).round().astype(np.int16)


def noisy(frame, random):
    """With Gaussian noise of sigma 4."""
    start = random.integers(len(_NOISE) - frame.size)
    return (frame + _NOISE[start : start + frame.size].reshape(frame.shape)).clip(0, 255).astype(np.uint8)


def swaying(image, shape, pace, random, frames=60):
    """The head drifts, nears and tilts; at a pace of 1, by up to 7 pixels a frame."""
    for t in np.arange(frames) * pace / 12:
        centre = 320 + 80 * np.sin(t), 240 + 40 * np.sin(1.3 * t)
        frame, truth = placed(image, shape, centre, 80 + 10 * np.sin(0.7 * t), 15 * np.sin(0.9 * t))
        yield noisy(frame, random), truth


def crossing(front, back, frames=60):
    """Two faces swap sides, one passing over the other. Gives each frame with their centres."""
    for x in np.linspace(130, 510, frames):
        centres = np.array([[x, 235], [640 - x, 245]])
        frame = np.full((SIZE[1], SIZE[0], 3), 110, np.uint8)
        for face, centre in [(back, centres[1]), (front, centres[0])]:
            head, shape = placed(*face, centre, 60)
            outline = (shape.mean(axis=0) - [0, 15]).tolist(), (150, 190), 0
            inside = cv2.ellipse(np.zeros(frame.shape[:2], np.uint8), outline, 1, -1) > 0
            frame[inside] = head[inside]
        yield frame, centres


def read(path):
    capture = cv2.VideoCapture(str(path))
    while (frame := capture.read()[1]) is not None:
        yield cv2.cvtColor(frame, cv2.COLOR_BGR2RGB)
