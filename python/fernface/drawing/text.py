"""A line of text on a coloured strip."""

import functools

import numpy as np

from fernface._support.arrays import UInt8

Colour = tuple[int, int, int]

_LONGEST = 200  # characters


def draw_text(picture: UInt8, text: str, x: float, y: float, height: int, background: Colour) -> None:
    """One line with its top left corner at (x, y), or as near as fits."""
    paste(picture, _strip(" ".join(text[:_LONGEST].splitlines()), height, background), round(x), round(y))


def paste(picture: UInt8, patch: UInt8, x: int, y: int) -> None:
    """Puts the patch's top left corner at (x, y), or as near as fits."""
    patch = patch[: picture.shape[0], : picture.shape[1]]
    height, width = patch.shape[:2]
    x, y = min(max(x, 0), picture.shape[1] - width), min(max(y, 0), picture.shape[0] - height)
    picture[y : y + height, x : x + width] = patch


@functools.lru_cache(maxsize=64)
def _strip(text: str, height: int, background: Colour) -> UInt8:
    from PIL import Image, ImageDraw

    from fernface.drawing.fonts import runs_by_font

    runs = runs_by_font(text, round(0.72 * height))
    margin = height // 5
    *lefts, right = np.cumsum([margin, *(font.getlength(run) for run, font in runs)])
    strip = Image.new("RGB", (round(right) + margin, height), background)
    pen, ink = ImageDraw.Draw(strip), "black" if max(background) > 127 else "white"
    for (run, font), left in zip(runs, lefts, strict=True):
        pen.text((left, round(0.76 * height)), run, ink, font, "ls")
    return np.asarray(strip)
