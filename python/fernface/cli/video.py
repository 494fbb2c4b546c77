"""What `track` and `webcam` share."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from fernface.cli import finding, signals
from fernface.tracking import Tracker

SOURCE_HELP = "A video file, a camera's number or a stream's address."
MinSize = Annotated[
    float | None,
    typer.Option(help="Least height of a new face in pixels.", show_default="a sixth of the frame"),
]
Smooth = Annotated[bool, typer.Option(help="Smooth the landmarks over time.")]


def make_tracker(
    detector: str, threshold: float | None, landmarker: Path | None, min_size: float | None, smooth: bool
) -> Tracker:
    finder, fitter = finding.load_models(detector, threshold, landmarker, min_size)
    return Tracker(detector=finder, landmarker=fitter, min_size=min_size, smooth=smooth)


@contextmanager
def stop_requests(wanted: bool = True) -> Iterator[threading.Event]:
    """An event that Ctrl-C or a polite kill sets, so that live work can end between two frames."""
    stop = threading.Event()
    with signals.handling(("SIGINT", *signals.TERMINATION) if wanted else (), lambda _: stop.set()):
        yield stop
