"""Writing a sequence of pictures as a GIF, which needs no OpenCV, or as a video."""

from collections.abc import Iterable
from pathlib import Path

from fernface._support.arrays import UInt8
from fernface._support.files import StrPath, written_whole
from fernface.video.writer import CODECS, write_video

ANIMATION_SUFFIXES = (".gif", *CODECS)


def write_animation(path: StrPath, frames: Iterable[UInt8], fps: float) -> None:
    """Save one or more frames of one size. A GIF loops."""
    if not 1 <= fps <= 50:  # browsers slow faster GIFs down
        raise ValueError(f"fps: expected 1 to 50, got {fps}")
    if Path(path).suffix.lower() != ".gif":
        with write_video(path, fps) as video:
            for frame in frames:
                video.write(frame)
        return
    from PIL import Image

    first, *rest = (Image.fromarray(frame).quantize() for frame in frames)
    with written_whole(path) as draft:
        first.save(draft, "GIF", save_all=True, append_images=rest, duration=1000 / fps, loop=0)
