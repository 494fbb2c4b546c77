"""Faces drawn on a photo."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from fernface.arrays import Float32, UInt8
from fernface.faces import Faces
from fernface.image import ImageLike, as_rgb

_BOX, _LINE, _POINT = (255, 196, 0), (0, 230, 118), (255, 255, 255)
# Pillow has no anti-aliasing, so small faces are drawn up to this size and shrunk.
_SMOOTH_SIZE = 600


def draw(image: ImageLike, faces: Faces, labels: Sequence[str | None] | None = None) -> UInt8:
    """A new RGB image with each face's box, contours and points, and its label or track id."""
    if labels is None:
        labels = [None] * len(faces) if faces.ids is None else [f"#{track}" for track in faces.ids]
    if len(labels) != len(faces):
        raise ValueError(f"labels: expected one for each of {len(faces)} faces, got {len(labels)}")
    picture = Image.fromarray(as_rgb(image))
    for box, points, label in zip(faces.boxes, faces.landmarks, labels, strict=True):
        _draw_face(picture, box, points, faces.layout.contours)
        if label:
            _draw_label(picture, box, label)
    return np.array(picture)


def _draw_face(
    picture: Image.Image, box: Float32, points: Float32, contours: Sequence[Sequence[int]]
) -> None:
    stroke = max(0.8, float(box[3] - box[1]) / 160)
    corners = box.reshape(2, 2)
    extent = np.vstack([corners, points])
    low = np.floor(extent.min(axis=0) - 3 * stroke).clip(0, picture.size).astype(int)
    size = np.ceil(extent.max(axis=0) + 3 * stroke).clip(0, picture.size).astype(int) - low
    if size.min() <= 0:
        return
    zoom = int(np.clip(_SMOOTH_SIZE // size.max(), 1, 4))
    layer = Image.new("RGBA", (size * zoom).tolist())
    pen = ImageDraw.Draw(layer)
    corners, points = (np.sort(corners, axis=0) - low + 0.5) * zoom, (points - low + 0.5) * zoom
    pen.rectangle(corners.ravel().tolist(), outline=_BOX, width=round(1.5 * stroke * zoom))
    for contour in contours:
        pen.line(points[list(contour)].ravel().tolist(), _LINE, round(stroke * zoom), joint="curve")
    radius = 0.9 * stroke * zoom
    for x, y in points.tolist():
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), _POINT)
    layer = layer.reduce(zoom)
    picture.paste(layer, tuple(low.tolist()), layer)


def _draw_label(picture: Image.Image, box: Float32, label: str) -> None:
    height = int(np.clip((box[3] - box[1]) / 7, 12, max(12, picture.height / 8)))
    font = ImageFont.load_default(height)
    text = " ".join(label.split())
    corner = (max(0.0, float(box[0])) + 2, max(0.0, float(box[1]) - 1.25 * height))
    pen = ImageDraw.Draw(picture)
    left, _, right, _ = pen.textbbox(corner, text, font)
    pen.rectangle((left - 2, corner[1], right + 2, corner[1] + 1.25 * height), _BOX)
    pen.text(corner, text, (0, 0, 0), font)
