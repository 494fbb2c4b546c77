"""Tracked faces drawn on a frame, quickly enough for live video."""

import functools
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

import fernface as ff
from fernface.arrays import Floats, Ints, UInt8
from fernface.faces import Faces
from fernface.head.template import bundled, rotation
from fernface.runtime import import_opencv

LAYERS = ("landmarks", "mesh", "pose", "ids", "names", "crop")
_AMBER, _GREEN, _WHITE, _BLACK = (255, 196, 0), (0, 230, 118), (255, 255, 255), (0, 0, 0)
_MESH, _AXES = (120, 200, 255), ((255, 64, 64), (64, 255, 64), (64, 128, 255))
_FRACTION_BITS = 4  # OpenCV draws at fixed-point positions

_Colour = tuple[int, int, int]


def annotate(
    image: UInt8,
    faces: Faces,
    names: Sequence[str | None] | None = None,
    layers: Collection[str] = ("landmarks", "ids", "names"),
    mirror: bool = False,
) -> UInt8:
    """A new picture with the chosen `LAYERS`. Those that the faces' layout cannot give are left out."""
    cv2 = import_opencv("Drawing on video")
    picture = image.copy()
    has_pose = {"left_eye", "right_eye", "nose_tip", "mouth_corners"} <= set(faces.layout.parts)
    poses = faces.pose if has_pose and "pose" in layers else np.full((len(faces), 3), np.nan)
    for box, points, pose in zip(faces.boxes, faces.landmarks, poses, strict=True):
        height = float(box[3] - box[1])
        stroke = max(1, round(height / 260))
        if "mesh" in layers:
            _lines(cv2, picture, points[_mesh_edges(points)], _MESH, 1)
        if "landmarks" in layers:
            _lines(cv2, picture, [points[list(line)] for line in faces.layout.contours], _GREEN, stroke)
            for x, y in _fixed(points).tolist():
                radius = round(np.clip(height / 130, 0.6, 4) * (1 << _FRACTION_BITS))
                cv2.circle(picture, (x, y), radius, _WHITE, -1, cv2.LINE_AA, _FRACTION_BITS)
        if np.isfinite(pose).all():
            nose = points[faces.layout.nose_tip[0]]
            # To the image's right, up, and out of the face.
            tips = nose + height / 3 * (rotation(*np.radians(pose))[:2] * [1, -1, -1]).T
            for tip, colour in zip(tips, _AXES, strict=True):
                _lines(cv2, picture, [np.array([nose, tip])], colour, stroke + 1)
    if mirror:
        picture = cv2.flip(picture, 1)
    for index, (x0, y0, x1, _) in enumerate(faces.boxes.tolist()):
        words = [f"#{faces.ids[index]}"] if "ids" in layers and faces.ids is not None else []
        if "names" in layers and names is not None:
            words.append(names[index] or "unknown")
        if np.isfinite(poses[index]).all():
            words.append("yaw {} pitch {} roll {}".format(*poses[index].round().astype(int)))
        if words:
            left = picture.shape[1] - 1 - x1 if mirror else x0
            write(picture, "  ".join(words), left, y0 - text_height(picture), _AMBER)
    if "crop" in layers and has_pose and len(faces):
        crop = ff.align(image, largest(faces), size=max(16, min(picture.shape[:2]) // 4))[0]
        _paste(picture, crop[:, ::-1] if mirror else crop, picture.shape[1], 0)
    return picture


def largest(faces: Faces) -> Faces:
    return faces[int(np.argmax(faces.boxes[:, 3] - faces.boxes[:, 1]))]


def text_height(picture: UInt8) -> int:
    return max(16, min(picture.shape[:2]) // 24)


def write(picture: UInt8, text: str, x: float, y: float, paper: _Colour = _BLACK) -> None:
    """One line with its top left corner at (x, y), or as near as fits."""
    _paste(picture, _lettering(" ".join(text.splitlines()), text_height(picture), paper), round(x), round(y))


@functools.lru_cache(maxsize=64)
def _lettering(text: str, height: int, paper: _Colour) -> UInt8:
    font = _font(height)
    label = Image.new("RGB", (int(font.getlength(text)) + 8, height), paper)
    ImageDraw.Draw(label).text((4, height / 2), text, _WHITE if paper == _BLACK else _BLACK, font, "lm")
    return np.asarray(label)


@functools.cache
def _font(height: int) -> Any:
    return ImageFont.load_default(round(0.72 * height))


def _paste(picture: UInt8, patch: UInt8, x: int, y: int) -> None:
    patch = patch[: picture.shape[0], : picture.shape[1]]
    height, width = patch.shape[:2]
    x, y = min(max(x, 0), picture.shape[1] - width), min(max(y, 0), picture.shape[0] - height)
    picture[y : y + height, x : x + width] = patch


def _mesh_edges(points: Floats) -> Ints:
    # The 68 points take their triangles from a face at rest, so that they do not flicker.
    return _resting_edges() if len(points) == 68 else _edges(points)


@functools.cache
def _resting_edges() -> Ints:
    return _edges(bundled().neutral)


def _edges(points: Floats) -> Ints:
    return np.unique(np.sort(ff.geometry.delaunay(points)[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)), axis=0)


def _fixed(points: Floats) -> Ints:
    return (points.clip(-1e6, 1e6) * (1 << _FRACTION_BITS)).round().astype(np.int32)


def _lines(cv2: Any, picture: UInt8, lines: Sequence[Floats] | Floats, colour: _Colour, stroke: int) -> None:
    fixed = _fixed(lines) if isinstance(lines, np.ndarray) else [_fixed(line) for line in lines]
    cv2.polylines(picture, fixed, False, colour, stroke, cv2.LINE_AA, _FRACTION_BITS)
