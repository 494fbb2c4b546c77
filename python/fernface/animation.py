"""Writing a sequence of pictures as a GIF or a video."""

from collections.abc import Iterable
from pathlib import Path

from fernface.arrays import UInt8
from fernface.files import StrPath, written_whole
from fernface.image import as_rgb
from fernface.runtime import import_opencv

# Codecs that every build of opencv-python can write.
_CODECS = {".avi": "MJPG", ".mkv": "mp4v", ".mov": "mp4v", ".mp4": "mp4v"}
ANIMATION_SUFFIXES = (".gif", *_CODECS)


def write_animation(path: StrPath, frames: Iterable[UInt8], fps: float) -> None:
    """Save one or more frames of one size. A GIF loops; a video drops an odd last row or column."""
    suffix = Path(path).suffix.lower()
    if suffix not in ANIMATION_SUFFIXES:
        raise ValueError(f"{path}: expected one of the endings {', '.join(ANIMATION_SUFFIXES)}")
    if not 1 <= fps <= 50:  # browsers slow faster GIFs down
        raise ValueError(f"fps: expected 1 to 50, got {fps}")
    with written_whole(path) as draft:
        if suffix == ".gif":
            _write_gif(draft, frames, fps)
        elif not _write_video(draft, frames, fps, _CODECS[suffix]):
            raise OSError(f"{path}: OpenCV could not write this video")


def _write_gif(path: Path, frames: Iterable[UInt8], fps: float) -> None:
    from PIL import Image

    first, *rest = (Image.fromarray(frame).quantize() for frame in frames)
    first.save(path, "GIF", save_all=True, append_images=rest, duration=1000 / fps, loop=0)


def _write_video(path: Path, frames: Iterable[UInt8], fps: float, codec: str) -> bool:
    cv2, writer, count = import_opencv("Writing video"), None, 0
    try:
        for frame in frames:
            height, width = (side // 2 * 2 for side in frame.shape[:2])
            writer = writer or cv2.VideoWriter(
                str(path), cv2.VideoWriter.fourcc(*codec), fps, (width, height)
            )
            if not writer.isOpened():
                return False
            writer.write(cv2.cvtColor(as_rgb(frame[:height, :width]), cv2.COLOR_RGB2BGR))
            count += 1
    finally:
        if writer is not None:
            writer.release()
    # OpenCV says nothing when the disk is full.
    return count > 0 and cv2.VideoCapture(str(path)).get(cv2.CAP_PROP_FRAME_COUNT) >= count
