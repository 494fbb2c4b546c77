"""What `find`, `align` and `identify` share: their options, and the run from photos to records."""

import json
import re
import sys
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing, nullcontext, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Protocol

import typer

from fernface._support.progress import silent
from fernface.bulk import Photo, Photos, Record, tables
from fernface.bulk.base import RETRY
from fernface.bulk.journal import Journal, open_journal
from fernface.bulk.runner import attempt
from fernface.cli.outputs import refuse_overwriting
from fernface.cli.resuming import run_settings
from fernface.cli.terminal import progress_bar, say
from fernface.recognition import Snapshot

_BULK = "Many photos"
Sources = Annotated[list[str], typer.Argument(metavar="PHOTOS", help="Photos, and folders to search.")]
RECORDS_HELP = "Write the records to this .jsonl, .json, .csv or .parquet file, not to standard output."
Output = Annotated[Path | None, typer.Option("--output", "-o", help=RECORDS_HELP)]
Format = Annotated[
    str | None,
    typer.Option("--format", help="jsonl, json, csv or parquet.", show_default="by the file's ending"),
]
Resume = Annotated[
    bool, typer.Option("--resume", help="Continue a run that was cut short.", rich_help_panel=_BULK)
]
Workers = Annotated[
    int | None, typer.Option(min=1, help="Cores to use.", show_default="all", rich_help_panel=_BULK)
]
Ray = Annotated[
    str | None,
    typer.Option(
        metavar="[ADDRESS]",
        help="Run on Ray: the cluster at ADDRESS, or without one a private local instance.",
        rich_help_panel=_BULK,
    ),
]

_RAY_ADDRESS = re.compile(r"auto|local|ray://.+|[^/\\]+:[0-9]+")


class TableJob(Protocol):
    def __call__(self, photo: Photo, threads: int) -> list[dict[str, Any]]: ...
    def example(self) -> dict[str, Any]: ...


def with_ray_address(arguments: list[str]) -> list[str]:
    """Spell a bare --ray as --ray=local, since Typer has no options whose value may be left out."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    return [
        "--ray=local" if word == "--ray" and index < end and not _RAY_ADDRESS.fullmatch(following) else word
        for index, (word, following) in enumerate(zip(arguments, [*arguments[1:], ""], strict=True))
    ]


@dataclass
class BulkRun:
    context: typer.Context
    photos: Photos
    output: Path | None
    output_format: str | None
    resume: bool
    workers: int | None
    ray: str | None
    overwrite: bool

    def __post_init__(self) -> None:
        self._kind = tables.choose_format(self.output, self.output_format)
        self._failures = self._photos_done = self._faces = 0  # of this run
        self._stdout = sys.stdout
        if self.output is not None:
            self.photos.protect(self.output)
            refuse_overwriting([self.output], overwrite=self.overwrite)
        elif self.resume:
            raise ValueError("--resume needs the file that the records go to")

    def finish(self, job: TableJob, gallery: Snapshot | None = None) -> None:
        """Write a record per photo. The exit status is 1 if any of them failed.

        A resumed run must have the same options, models and `gallery`.
        """
        if next(iter(self.photos), None) is None:
            sources = ", ".join(self.context.params["sources"])
            raise ValueError(f"no images found in {sources}; they are known by endings such as .jpg")
        example = {} if "json" in self._kind else {"path": "", "error": "", "faces": [job.example()]}
        earlier_failures = 0
        if self.output is None:
            tables.write_text(self._stdout, self._kind, self._records(job), example)
        else:
            settings = run_settings(self.context, self.photos, gallery)
            with open_journal(self.output, settings, self.resume) as journal:
                earlier_failures = journal.failures
                if self.resume:
                    say(f"Resuming after {len(journal):,} photos.")
                with closing(self._records(job, journal)) as records:
                    deque(records, maxlen=0)
                if self._kind == "jsonl":
                    tables.save_lines(self.output, journal.lines())
                else:
                    tables.save(self.output, self._kind, map(json.loads, journal.lines()), example)
        if sys.stderr.isatty() and (self.output or not self.photos.is_one_file):
            say(f"Photos: {self._photos_done:,}, faces: {self._faces:,}, failed: {self._failures:,}")
        if self._failures or earlier_failures:
            raise typer.Exit(1)

    def _records(self, job: TableJob, journal: Journal | None = None) -> Generator[Record]:
        """Run the job, and enter each record in the journal."""

        def remaining() -> Iterator[Photo]:
            return (photo for photo in self.photos if not journal or photo.path not in journal)

        def begun() -> Iterator[Photo]:
            for photo in remaining():
                if journal is not None:
                    journal.begin(photo.path)
                yield photo

        # A bar would tangle with records that go to the same terminal.
        quiet = self.photos.is_one_file or (self.output is None and self._stdout.isatty())
        with (
            nullcontext(silent) if quiet else progress_bar() as progress,
            redirect_stdout(sys.stderr),  # Ray prints its warnings
            closing(attempt(job, begun(), self.workers, self.ray)) as records,
        ):
            total = None if progress is silent else sum(1 for _ in remaining())
            for record in records:
                self._photos_done += 1
                self._faces += len(record.get("faces", ()))
                if "error" in record:
                    self.photos.require_folder(record["path"])
                    self._failures += 1
                    say(f"fernface: {record['error']}")
                retry = record.pop(RETRY, False)
                if journal is not None:
                    journal.add(record, retry)
                yield record
                progress("Photos", self._photos_done, total)
