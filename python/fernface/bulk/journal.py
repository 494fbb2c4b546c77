"""The records of an unfinished run, kept beside its output so that the run can be resumed."""

import hashlib
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np

from fernface._support.files import StrPath
from fernface.bulk.base import Record


class Journal:
    """A line of settings, then a line of JSON per photo."""

    def __init__(self, file: IO[bytes], start: int) -> None:
        self._file, self._start = file, start
        self.failures = 0  # among the records of earlier runs
        digests, end = bytearray(), start
        for line in self.lines():
            if (record := _whole_record(line)) is None:
                break
            digests += _digest(record["path"])
            self.failures += "error" in record
            end += len(line)
        file.truncate(end)
        file.seek(end)
        self._done = np.frombuffer(digests, "S16")
        self._done.sort()

    def __len__(self) -> int:
        """The number of photos that earlier runs finished."""
        return len(self._done)

    def __contains__(self, path: str) -> bool:
        if not len(self._done):
            return False
        digest = _digest(path)
        return bool(self._done.searchsorted(digest, "right") > self._done.searchsorted(digest))

    def add(self, record: Record) -> None:
        self._file.write(json.dumps(record).encode() + b"\n")
        self._file.flush()

    def lines(self) -> Iterator[bytes]:
        self._file.seek(self._start)
        return iter(self._file)


@contextmanager
def open_journal(output: StrPath, settings: dict[str, Any], resume: bool) -> Iterator[Journal]:
    """The journal of `output`, which is deleted if the block finishes."""
    path = Path(f"{os.fspath(output)}.partial")
    header = json.dumps(settings, default=str, sort_keys=True).encode() + b"\n"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as file:
        _lock(file, path)
        file.seek(0)
        if not (found := file.readline()):
            file.write(header)
            file.flush()
        elif not resume:
            raise FileExistsError(
                f"{path} holds an unfinished run: add --resume, or delete it to start again"
            )
        elif found != header:
            raise ValueError(
                f"{path} was begun with other settings: {found.decode(errors='replace')[:500].strip()}"
            )
        finished = False
        try:
            yield Journal(file, len(header))
            finished = True
        finally:
            if finished or path.stat().st_size == len(header):
                if sys.platform == "win32":
                    file.close()  # an open file cannot be deleted there
                path.unlink()


def _lock(file: IO[bytes], path: Path) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BlockingIOError(f"{path}: another run is writing to it") from None


def _whole_record(line: bytes) -> Record | None:
    """None for the line that a killed run left half written."""
    try:
        record = json.loads(line)
    except ValueError:
        return None
    whole = line.endswith(b"\n") and isinstance(record, dict) and isinstance(record.get("path"), str)
    return record if whole else None


def _digest(path: str) -> bytes:
    return hashlib.blake2b(path.encode(errors="backslashreplace"), digest_size=16).digest()
