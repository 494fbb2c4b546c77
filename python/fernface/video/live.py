"""Keeping up with a live source."""

import threading
import time
from collections.abc import Callable, Generator

from fernface.video.reader import Frame, Video

_IDLE_SECONDS = 0.01


def newest_frames(video: Video, idle: Callable[[], bool] = lambda: True) -> Generator[Frame]:
    """Read a video in a thread and always take its newest frame, dropping those that came in between.

    A file plays at its own pace. Close the generator before the video.

    Parameters
    ----------
    video : Video
        An open file, camera or stream.
    idle : callable, optional
        Called every 10 ms while a frame is awaited. It ends the frames by returning False.

    Yields
    ------
    Frame
        The newest frame.

    Raises
    ------
    OSError
        If a camera or stream stops, or a file has no frame.
    """
    changed, stop = threading.Condition(), threading.Event()
    waiting: list[Frame] = []
    endings: list[Exception | None] = []

    def read() -> None:
        ending = None
        try:
            start = time.monotonic()
            for frame in video:
                if stop.wait(start + frame.time - time.monotonic() if video.path else 0):
                    break
                with changed:
                    waiting[:] = [frame]
                    changed.notify()
        except Exception as error:
            ending = error
        with changed:
            endings.append(ending)
            changed.notify()

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    try:
        while True:
            with changed:
                changed.wait_for(lambda: waiting or endings, _IDLE_SECONDS)
                frame, ended = waiting.pop() if waiting else None, bool(endings)
            if frame:
                yield frame
            elif ended:
                break
            elif not idle():
                return
    finally:
        stop.set()
        reader.join()
    if endings[0]:
        raise endings[0]
