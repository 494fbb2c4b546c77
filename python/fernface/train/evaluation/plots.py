"""Line charts in a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fernface._support.files import StrPath, written_whole
from fernface._support.runtime import import_extra


@contextmanager
def chart(path: StrPath, **settings: Any) -> Iterator[Any]:
    """Matplotlib axes to draw on, saved to `path` with these settings when the block ends."""
    figure = import_extra("matplotlib.figure", "plot", "A plot").Figure(figsize=(6, 4), layout="tight")
    axes = figure.subplots()
    yield axes
    axes.set(**settings)
    axes.grid(alpha=0.3)
    with written_whole(path) as draft:
        figure.savefig(draft)
