"""Frames from a file, a camera or a stream."""

import os
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from fernface._support.arrays import UInt8
from fernface._support.files import StrPath
from fernface._support.runtime import import_opencv

_STREAM = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+://")
_STREAM_TIMEOUT_MS = 10_000
_DEFAULT_RATE = 30.0


class Frame(NamedTuple):
    """One frame of a `Video`.

    Attributes
    ----------
    number : int
        Its index, from 0.
    time : float
        Seconds since the first frame.
    image : ndarray of uint8, shape (height, width, 3)
        The upright RGB picture.
    """

    number: int
    time: float
    image: UInt8


class Video:
    """A video file, camera or stream. Iterate over it once for its frames, in a ``with`` block.

    A camera or a stream has no end of its own, so iterating raises OSError when it stops.

    Parameters
    ----------
    source : str, path or int
        A file, a camera's number or device, or a stream's address.

    Attributes
    ----------
    name : str
        The source as messages show it, without a stream's password or query.
    path : Path or None
        The file, if it is one.
    is_camera : bool
        Whether it is a camera.
    rate : float
        The average frames a second, or 30 if the source does not say.
    length : int or None
        A file's number of frames, which some formats only estimate.
    cut_short : bool
        After iterating, whether the file ended well before that length.

    Raises
    ------
    OSError
        If the source cannot be opened.
    ImportError
        If OpenCV does not load.

    Examples
    --------
    >>> import fernface as ff
    >>> with ff.video.write_video("clip.mp4", rate=25) as writer:
    ...     writer.write("photo.jpg")
    >>> with ff.video.Video("clip.mp4") as video:
    ...     [(frame.number, frame.image.shape) for frame in video]
    [(0, (512, 512, 3))]
    """

    def __init__(self, source: StrPath | int) -> None:
        self._cv2 = cv2 = quiet_opencv("Video")
        text = str(source) if isinstance(source, int) else os.fspath(source)
        self.path = Path(text) if not isinstance(source, int) and os.path.isfile(text) else None  # noqa: PTH113
        self.is_camera = self.path is None and bool(
            re.fullmatch(r"[0-9]{1,4}|/dev/(video[0-9]+|v4l/.+)", text)
        )
        # A stream's address may hold a password, which must stay out of messages.
        self.name = f"camera {text}" if self.is_camera else re.sub(r"(?<=://).*@|(?<=\?).*", "", text)
        if self.is_camera:
            self._capture = cv2.VideoCapture(int(text) if text.isdecimal() else text)
            trouble = "cannot open it; check that it is plugged in, allowed and not in use"
        elif self.path is None and _STREAM.match(text):
            limits = [
                cv2.CAP_PROP_OPEN_TIMEOUT_MSEC,
                _STREAM_TIMEOUT_MS,
                cv2.CAP_PROP_READ_TIMEOUT_MSEC,
                _STREAM_TIMEOUT_MS,
            ]
            self._capture = cv2.VideoCapture(text, cv2.CAP_FFMPEG, limits)
            trouble = "cannot open the stream"
        else:
            self.name = text
            Path(text).open("rb").close()  # raises the system's error for a missing or locked file
            self._capture = cv2.VideoCapture(opencv_path(text), cv2.CAP_FFMPEG)
            trouble = "not a video, or it is damaged"
        if not self._capture.isOpened():
            raise OSError(f"{self.name}: {trouble}")
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        rate, count = self._capture.get(cv2.CAP_PROP_FPS), self._capture.get(cv2.CAP_PROP_FRAME_COUNT)
        self.rate: float = rate if 0 < rate < 1000 else _DEFAULT_RATE  # frames a second, on average
        # What the file says, which some formats only estimate.
        self.length = int(count) if self.path and 0 < count < 1e9 else None
        self.cut_short = False  # whether the file ended well before that length

    def __enter__(self) -> Video:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Release the file, camera or stream."""
        self._capture.release()

    def __iter__(self) -> Iterator[Frame]:
        """A camera or a stream has no end of its own, so its stopping raises OSError."""
        number, start, latest = 0, 0.0, -1 / self.rate
        while (pixels := self._capture.read()[1]) is not None:
            stamp = (
                time.monotonic() if self.is_camera else self._capture.get(self._cv2.CAP_PROP_POS_MSEC) / 1000
            )
            start = stamp if number == 0 else start
            latest = stamp - start if stamp - start > latest else latest + 1 / self.rate
            yield Frame(number, latest, self._cv2.cvtColor(pixels, self._cv2.COLOR_BGR2RGB, dst=pixels))
            number += 1
        if self.path is None:
            cause = "was it unplugged?" if self.is_camera else "the stream ended or broke"
            raise OSError(f"{self.name}: stopped after {number:,} frames; {cause}")
        if number == 0:
            raise OSError(f"{self.name}: no frame can be decoded; it is damaged, or OpenCV lacks its codec")
        self.cut_short = max(number, latest * self.rate) < 0.9 * (self.length or 0) - 2


def quiet_opencv(purpose: str) -> Any:
    """OpenCV without the logs in which it and FFmpeg repeat every failure that we report."""
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    return import_opencv(purpose)


def opencv_path(path: StrPath) -> str:
    """Absolute, since FFmpeg takes whatever precedes a colon for a protocol."""
    text = str(Path(path).absolute())
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ValueError(f"{path}: OpenCV needs a name that is valid Unicode") from None
    return text
