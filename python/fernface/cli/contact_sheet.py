"""A person's enrolled faces on one picture."""

import math
from collections.abc import Sequence

import numpy as np

from fernface._support.arrays import UInt8
from fernface.drawing import draw_text
from fernface.recognition import EnrolledFace

_CAPTION, _GAP, _PAPER = 24, 6, (255, 255, 255)
_MOST_FACES = 1000


def contact_sheet(faces: Sequence[EnrolledFace]) -> UInt8:
    """Each crop above its face's id and quality."""
    pictured = [(face, face.crop) for face in faces if face.crop is not None]
    if not 0 < len(pictured) <= _MOST_FACES:
        raise ValueError(f"--sheet: expected 1 to {_MOST_FACES:,} faces with crops, got {len(pictured):,}")
    side, columns = len(pictured[0][1]), math.ceil(math.sqrt(len(pictured)))
    width, height = side + _GAP, side + _CAPTION + _GAP
    shape = math.ceil(len(pictured) / columns) * height + _GAP, columns * width + _GAP, 3
    sheet = np.full(shape, _PAPER, np.uint8)
    for index, (face, crop) in enumerate(pictured):
        top, left = _GAP + index // columns * height, _GAP + index % columns * width
        sheet[top : top + side, left : left + side] = crop
        quality = "" if face.quality is None else f"   quality {face.quality:.2f}"
        draw_text(sheet, f"id {face.id}{quality}", left, top + side, _CAPTION, _PAPER)
    return sheet
