"""Boxes, contours and points. All but `draw` paint in place, on a C-ordered RGB picture."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from fernface._core import pixels as _native
from fernface._support.arrays import Floats, UInt8
from fernface.drawing.text import Colour, draw_text
from fernface.faces import Faces
from fernface.image import ImageLike, as_rgb
from fernface.layouts import Layout

AMBER, _GREEN, _WHITE = (255, 196, 0), (0, 230, 118), (255, 255, 255)
_BOX_CORNERS = np.array([[0, 1], [2, 1], [2, 3], [0, 3], [0, 1]])


def draw(image: ImageLike, faces: Faces, labels: Sequence[str | None] | None = None) -> UInt8:
    """Draw each face's box, contours, points and label on a copy of an image.

    Parameters
    ----------
    image : path, array or PIL image
        The image, in RGB or grey.
    faces : Faces
        The faces in it.
    labels : sequence of str or None, optional
        A label for each face, cut to 200 characters. By default tracked faces show their ids.

    Returns
    -------
    ndarray of uint8, shape (height, width, 3)
        A new RGB image.

    Raises
    ------
    TypeError
        If `faces` is not a `Faces`.
    ValueError
        If there is not one label for each face.

    Examples
    --------
    >>> import fernface as ff
    >>> faces = ff.find_faces("photo.jpg")
    >>> ff.write_image("named.png", ff.draw("photo.jpg", faces, ["Eileen"]))
    """
    picture = as_rgb(image, copy=True)
    draw_faces(picture, faces, labels)
    return picture


def require_faces(faces: Faces, labels: Sequence[str | None] | None, name: str) -> None:
    """Refuse anything but a `Faces` with a label for each face, or with no labels."""
    if not isinstance(faces, Faces):
        raise TypeError(f"faces: expected what find_faces returns, got {type(faces).__name__}")
    if labels is not None and len(labels) != len(faces):
        raise ValueError(f"{name}: expected one for each of {len(faces)} faces, got {len(labels)}")


def draw_faces(picture: UInt8, faces: Faces, labels: Sequence[str | None] | None = None) -> None:
    labels = [labels] if isinstance(labels, str) else labels
    require_faces(faces, labels, "labels")
    if labels is None:
        labels = [None] * len(faces) if faces.ids is None else [f"#{track}" for track in faces.ids]
    corners, heights = faces.boxes[:, _BOX_CORNERS], faces.boxes[:, 3] - faces.boxes[:, 1]
    draw_lines(picture, corners[:, :-1], corners[:, 1:], 1.5 * _line_widths(heights), AMBER)
    draw_landmarks(picture, faces.landmarks, faces.layout, heights)
    for (left, top, _, bottom), label in zip(faces.boxes.tolist(), labels, strict=True):
        if text := "" if label is None else str(label):
            height = round(max(16, min((bottom - top) / 5.5, len(picture) / 7)))
            draw_text(picture, text, left, top - height, height, AMBER)


def draw_landmarks(picture: UInt8, shapes: Floats, layout: Layout, face_heights: Floats) -> None:
    starts, ends = (
        np.array([pair for line in layout.contours for pair in pairwise(line)], int).reshape(-1, 2).T
    )
    widths = _line_widths(face_heights)
    draw_lines(picture, shapes[:, starts], shapes[:, ends], widths, _GREEN)
    draw_lines(picture, shapes, shapes, 2 * widths, _WHITE)


def draw_lines(picture: UInt8, starts: Floats, ends: Floats, width: ArrayLike, colour: Colour) -> None:
    """Anti-aliased, with round ends, between points of shape (..., 2)."""
    radii = np.full(starts.shape[:-1], width, np.float64).ravel() / 2
    _native.strokes(starts.reshape(-1, 2), ends.reshape(-1, 2), radii, colour, picture)


def _line_widths(face_heights: Floats) -> Floats:
    return np.maximum(0.8, face_heights / 160)[:, None]
