"""Video files out."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from fernface._support.files import StrPath, written_whole
from fernface._support.scalars import real_number
from fernface.image import ImageLike, as_rgb
from fernface.video.reader import opencv_path, quiet_opencv

# OpenCV's wheels have no H.264 encoder.
CODECS = {".mp4": "mp4v", ".mov": "mp4v", ".mkv": "mp4v", ".avi": "MJPG"}
_LONGEST_PAUSE = 60  # seconds


class VideoWriter:
    """An open video file, as `write_video` gives it. All frames take the size of the first, with even sides.

    Parameters
    ----------
    name : str or path
        The file's final name, for messages.
    draft : Path
        The temporary file that is written.
    rate : float
        Frames a second.

    Attributes
    ----------
    frames : int
        The number written so far.
    """

    def __init__(self, name: StrPath, draft: Path, rate: float) -> None:
        self._cv2 = quiet_opencv("Writing video")
        self._name, self._draft, self._rate = name, draft, rate
        self._writer: Any = None
        self._size, self._start = (0, 0), 0.0
        self._previous: Any = None
        self.frames = 0

    def write(self, image: ImageLike, time: float | None = None) -> None:
        """Add a frame.

        Parameters
        ----------
        image : path, array or PIL image
            The image, in RGB or grey.
        time : float, optional
            Its time in seconds. If given, frames are repeated or dropped to keep the pace.

        Raises
        ------
        ValueError
            If `time` is not a finite number.
        OSError
            If the file cannot be opened for frames of this size.
        """
        time = None if time is None else real_number(time, "time")
        pixels = self._cv2.cvtColor(as_rgb(image), self._cv2.COLOR_RGB2BGR)
        if self._writer is None:
            self._open(pixels.shape, time or 0.0)
        width, height = self._size
        if not (0 <= pixels.shape[0] - height <= 1 and 0 <= pixels.shape[1] - width <= 1):
            pixels = self._cv2.resize(pixels, self._size)
        pixels = np.ascontiguousarray(pixels[:height, :width])
        due = self.frames if time is None else round((time - self._start) * self._rate)
        if due - self.frames > _LONGEST_PAUSE * self._rate:  # the source's clock has jumped
            self._start, due = self._start + (due - self.frames) / self._rate, self.frames
        # One frame of slack keeps jitter in the times from dropping frames.
        if due >= self.frames - 1:
            for frame in [*[self._previous] * (due - self.frames), pixels]:
                self._writer.write(frame)
                self.frames += 1
        self._previous = pixels

    def close(self) -> None:
        """Finish the temporary file. `write_video` does so when its block ends."""
        if self._writer is not None:
            self._writer.release()

    def stored_frames(self) -> int:
        """Count the frames in the closed file without decoding them, since OpenCV reports no failed write.

        Returns
        -------
        int
            The number of frames.
        """
        undecoded = [self._cv2.CAP_PROP_FORMAT, -1]
        capture = self._cv2.VideoCapture(opencv_path(self._draft), self._cv2.CAP_FFMPEG, undecoded)
        count = sum(iter(capture.grab, False))
        capture.release()
        return count

    def _open(self, shape: tuple[int, ...], start: float) -> None:
        self._size, self._start = (max(2, shape[1] // 2 * 2), max(2, shape[0] // 2 * 2)), start
        codec = self._cv2.VideoWriter.fourcc(*CODECS[self._draft.suffix.lower()])
        # MPEG-4 takes rates of few digits only.
        self._rate = max(0.01, round(self._rate, 2))
        self._writer = self._cv2.VideoWriter(
            opencv_path(self._draft), self._cv2.CAP_FFMPEG, codec, self._rate, self._size
        )
        if not self._writer.isOpened():
            raise OSError(f"{self._name}: cannot write a video of {shape[1]} x {shape[0]} there")


@contextmanager
def write_video(path: StrPath, rate: float, *, keep_on_error: bool = False) -> Iterator[VideoWriter]:
    """Write a video in a ``with`` block. The file appears when the block ends.

    Parameters
    ----------
    path : str or path
        An .mp4, .mov or .mkv, which get MPEG-4, or an .avi, which gets Motion JPEG.
    rate : float
        Frames a second.
    keep_on_error : bool, default False
        Whether to keep the frames written so far if the block fails.

    Yields
    ------
    VideoWriter
        The object that takes the frames.

    Raises
    ------
    ValueError
        If the ending is unknown, `rate` is not positive and finite, or no frame was written.
    OSError
        If the file cannot be written in full.

    Examples
    --------
    >>> import fernface as ff
    >>> with ff.video.write_video("clip.mp4", rate=25) as writer:
    ...     for _ in range(3):
    ...         writer.write("photo.jpg")
    >>> writer.frames
    3
    """
    if Path(path).suffix.lower() not in CODECS:
        raise ValueError(f"{path}: expected one of the endings {', '.join(CODECS)}")
    if real_number(rate, "rate") <= 0:
        raise ValueError(f"rate: expected more than 0 frames a second, got {rate}")
    failure: BaseException | None = None
    with written_whole(path) as draft:
        writer = VideoWriter(path, draft, rate)
        try:
            yield writer
        except BaseException as error:
            if not (keep_on_error and writer.frames):
                raise
            failure = error
        finally:
            writer.close()
        if not writer.frames:
            raise ValueError(f"{path}: there was no frame to write")
        if (stored := writer.stored_frames()) < writer.frames:
            failure = OSError(
                f"{path}: only {stored} of {writer.frames} frames were written; is the disk full?"
            )
            if not (keep_on_error and stored):
                raise failure
    if failure:
        raise failure
