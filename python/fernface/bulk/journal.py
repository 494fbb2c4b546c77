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

from fernface._support.files import StrPath, naming_full_disk, touch_like
from fernface.bulk.base import Record

_STAMP = b', "stamp": '


class Journal:
    """A line of settings, then a line of JSON per photo: its record, and last its file's stamp."""

    def __init__(self, file: IO[bytes], start: int) -> None:
        self._file, self._start = file, start
        self.failures = 0  # among the records that are kept from earlier runs
        self._outdated: set[int] = set()  # the numbers of the lines that are not
        self._stamps: dict[str, str] = {}  # of the photos in flight
        digests, end = bytearray(), start
        file.seek(start)
        for number, line in enumerate(file):
            if (record := _whole_record(line)) is None:
                break
            if record["stamp"] and record["stamp"] == _stamp(record["path"]):
                digests += _digest(record["path"])
                self.failures += "error" in record
            else:
                self._outdated.add(number)
            end += len(line)
        file.truncate(end)
        file.seek(end)
        self._done = np.frombuffer(digests, "S16")
        self._done.sort()

    def __len__(self) -> int:
        """The number of photos that earlier runs finished, and that have not changed since."""
        return len(self._done)

    def __contains__(self, path: str) -> bool:
        if not len(self._done):
            return False
        digest = _digest(path)
        return bool(self._done.searchsorted(digest, "right") > self._done.searchsorted(digest))

    def begin(self, path: str) -> None:
        """Stamp a photo before it is read, so that a change while it is in flight shows too."""
        self._stamps[path] = _stamp(path)

    def add(self, record: Record, retry: bool = False) -> None:
        """With `retry`, a resumed run reads the photo again even if it has not changed."""
        stamp = self._stamps.pop(record["path"], "")
        self._file.write(json.dumps({**record, "stamp": "" if retry else stamp}).encode() + b"\n")
        self._file.flush()

    def lines(self) -> Iterator[bytes]:
        """The records that still hold, as JSON Lines."""
        self._file.seek(self._start)
        for number, line in enumerate(self._file):
            if number not in self._outdated:
                yield line.rpartition(_STAMP)[0] + b"}\n"


@contextmanager
def open_journal(output: StrPath, settings: dict[str, Any], resume: bool) -> Iterator[Journal]:
    """The journal of `output`, which is deleted if the block finishes."""
    path = Path(f"{os.fspath(output)}.partial")
    header = json.dumps(settings, default=str, sort_keys=True).encode() + b"\n"
    path.parent.mkdir(parents=True, exist_ok=True)
    if Path(output).is_file():
        touch_like(path, Path(output))
    with naming_full_disk(path), path.open("a+b") as file:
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
                f"{path} was begun with other settings ({_differences(found, header)}): "
                "put them back, or delete it to start again"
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


def _differences(found: bytes, header: bytes) -> str:
    try:
        earlier = dict(json.loads(found))
    except ValueError, TypeError, RecursionError:
        return "its first line is damaged"
    now = json.loads(header)
    return ", ".join(sorted(str(key) for key in earlier | now if earlier.get(key) != now.get(key)))[:500]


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
    if not (isinstance(record, dict) and isinstance(record.get("path"), str)):
        return None
    return record if line.endswith(_STAMP + json.dumps(record.get("stamp")).encode() + b"}\n") else None


def _stamp(path: str) -> str:
    """A file's size and modification time, or nothing if it cannot be reached."""
    try:
        found = os.stat(path)  # noqa: PTH116
    except OSError, ValueError:
        return ""
    return f"{found.st_size} {found.st_mtime_ns}"


def _digest(path: str) -> bytes:
    return hashlib.blake2b(path.encode(errors="backslashreplace"), digest_size=16).digest()
