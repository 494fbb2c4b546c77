"""Poor copies of good photos, which show what an embedder makes of each flaw."""

import io
from dataclasses import replace

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from fernface._support.arrays import Float32, UInt8
from fernface.embedding import templates
from fernface.faces import Faces
from fernface.geometry import Similarity
from fernface.image import read_image
from fernface.layouts import IBUG_68
from fernface.pipeline import find_faces, main_face

FLAWS = ("blurred", "small", "dark", "masked", "misplaced")
_SIZE, _MARGIN = 224, 40


def poor_copy(pixels: UInt8, face: Faces, random: np.random.Generator) -> tuple[UInt8, Faces]:
    """The face and its surroundings with a random flaw, and the face as it is found there."""
    (crop,), (to_crop,) = templates.cut(pixels, face.landmarks, face.layout, "arcface", _SIZE, _MARGIN)
    shape = to_crop(face.landmarks[0]).astype(np.float32)
    flaw, severity = random.choice(FLAWS), random.random()
    if flaw == "misplaced":
        return crop, replace(face, landmarks=_misplaced(shape, severity, random)[None])
    poor = with_flaw(crop, shape, flaw, severity, random)
    found = main_face(find_faces(poor, _SIZE / 5, threads=1), poor)
    return poor, found if len(found) else replace(face, landmarks=shape[None])


def with_flaw(
    pixels: UInt8, shape: Float32, flaw: str, severity: float, random: np.random.Generator
) -> UInt8:
    """The photo of a face with these 68 points. At a `severity` of 1 the face is barely found."""
    picture, height = Image.fromarray(pixels), float(np.ptp(shape[:, 1]))
    if flaw == "blurred":
        picture = picture.filter(ImageFilter.GaussianBlur(height * 0.06 * 6 ** (severity - 1)))
    elif flaw == "small":
        scale = min(1, 12 * 4 ** (1 - severity) / height)
        reduced = picture.resize([max(1, round(side * scale)) for side in picture.size])
        picture = _compressed(reduced, 60).resize(picture.size, Image.Resampling.BILINEAR)
    elif flaw == "dark":
        dim = pixels * 0.06 * 5 ** (1 - severity) + random.normal(0, random.uniform(1, 5), pixels.shape)
        picture = _compressed(Image.fromarray(dim.clip(0, 255).astype(np.uint8)), 75)
    else:
        jaw, bridge = IBUG_68.jaw, shape[30] + severity * (shape[28] - shape[30])
        cloth = (random.uniform(20, 235) + random.normal(0, 25, 3)).clip(0, 255).astype(int)
        ImageDraw.Draw(picture).polygon([*shape[jaw[2:-2]].ravel(), *bridge], tuple(cloth.tolist()))
    return np.asarray(picture)


def _misplaced(shape: Float32, severity: float, random: np.random.Generator) -> Float32:
    """Landmarks as they go wrong on a turned or covered face: too large, tilted, and off to one side."""
    growth, angle, across, down = severity * random.normal((0.1, 0, 0, 0), (0.2, 0.3, 0.25, 0.1))
    turn = np.exp(growth + 1j * angle)
    centre, move = shape.mean(axis=0), Similarity.from_parts(turn.real, turn.imag, 0, 0)
    return (centre + move(shape - centre) + np.ptp(shape[:, 1]) * np.array([across, down])).astype(np.float32)


def _compressed(picture: Image.Image, quality: int) -> Image.Image:
    picture.save(file := io.BytesIO(), "JPEG", quality=quality)
    return Image.fromarray(read_image(file))
