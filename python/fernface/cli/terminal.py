"""What commands print: records, messages and progress."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fernface._support.errors import describe as describe
from fernface._support.messages import printable as printable
from fernface._support.messages import say as say
from fernface._support.progress import Progress, silent


def print_record(record: dict[str, Any]) -> None:
    print(json.dumps(record), flush=True)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A `Progress` that draws on standard error when that is a terminal."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import console, progress

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
    )
    screen = console.Console(stderr=True)
    with progress.Progress(*columns, console=screen, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None)
        yield lambda step, done, total: bar.update(task, description=step, completed=done, total=total)
