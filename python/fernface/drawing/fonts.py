"""Fonts for any text: Pillow's own where it has the letters, and else the system's."""

import functools
import itertools
import os
import unicodedata
from pathlib import Path

from PIL import ImageFont

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

_FOLDERS = (
    "/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts",
    "/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts",
    "$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts",
)  # fmt: skip
# Parts of file names, which sort upright sans-serif fonts first.
_LIKED = ("sans", "arial", "segoe", "helvetica", "gothic")
_DISLIKED = (
    "bold",
    "italic",
    "oblique",
    "light",
    "thin",
    "black",
    "condensed",
    "narrow",
    "mono",
    "lastresort",
)
_PROBE_SIZE = 16
_IN_NO_FONT = "\U0010ffff"


def runs_by_font(text: str, size: int) -> list[tuple[str, Font]]:
    """The text in pieces, each with a font that has its letters. A letter that none has shows as a box."""
    text = unicodedata.normalize("NFC", text.replace("\t", " ").encode(errors="replace").decode())
    paths = [_first_with(letter) for letter in text]
    # One font for all looks best, and lets Pillow join letters and order words from right to left.
    for path in dict.fromkeys(paths):
        if all(_has(path, letter) for letter in text):
            return [(text, _font(path, size))]
    for index in range(1, len(text)):
        # Spaces, marks and letters stay in the font before them where they can.
        if paths[index - 1] and _has(paths[index - 1], text[index]):
            paths[index] = paths[index - 1]
    runs = itertools.groupby(zip(text, paths, strict=True), lambda pair: pair[1])
    return [("".join(letter for letter, _ in run), _font(path, size)) for path, run in runs]


@functools.lru_cache(maxsize=4096)
def _first_with(letter: str) -> Path | None:
    """None stands for Pillow's font."""
    return None if _has(None, letter) else next((p for p in _system_fonts() if _has(p, letter)), None)


@functools.lru_cache(maxsize=4096)
def _has(path: Path | None, letter: str) -> bool:
    """Pillow does not tell, but a font draws every letter that it lacks in the same way."""
    try:
        return letter == " " or _drawn(path, letter) != _drawn(path, _IN_NO_FONT)
    except OSError:  # damaged, or of bitmaps in other sizes
        return False


def _drawn(path: Path | None, letter: str) -> bytes:
    return bytes(_font(path, _PROBE_SIZE, ImageFont.Layout.BASIC).getmask(letter))


@functools.lru_cache(maxsize=32)
def _font(path: Path | None, size: int, layout: ImageFont.Layout | None = None) -> Font:
    return ImageFont.FreeTypeFont(path, size, layout_engine=layout) if path else ImageFont.load_default(size)


@functools.cache
def _system_fonts() -> list[Path]:
    def rank(path: Path) -> tuple[bool, bool, str]:
        name = path.stem.lower()
        return any(word in name for word in _DISLIKED), not any(word in name for word in _LIKED), name

    folders = (Path(os.path.expanduser(os.path.expandvars(folder))) for folder in _FOLDERS)  # noqa: PTH111
    files = (path for folder in folders if folder.is_absolute() for path in folder.rglob("*"))
    return sorted((path for path in files if path.suffix.lower() in (".ttf", ".otf", ".ttc")), key=rank)
