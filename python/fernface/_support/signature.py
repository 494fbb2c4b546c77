"""Telling fernface's own outputs from every other file, in any format and with no list of them.

The fraction of a second in an output's modification time is set to a checksum of its name, its size and
the whole seconds. Editing or renaming the file breaks this signature, and one other file in ten million
has it by chance. A file system with coarser times, such as FAT, loses it, which errs on the safe side.
"""

import hashlib
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

_SECOND, _TICK = 10**9, 100  # in nanoseconds; the tick is NTFS's
_kind: ContextVar[str | None] = ContextVar("kind of output", default=None)


@contextmanager
def signing(kind: str = "") -> Iterator[None]:
    """Sign the files that this thread writes. Elsewhere, what a program saves is the program's own."""
    with _kind.set(kind):
        yield


def sign(draft: Path, name: str) -> None:
    """Within `signing`, sign a file that is about to be given this name."""
    if (kind := _kind.get()) is None:
        return
    now = time.time_ns()
    with suppress(OSError):  # some mounts let no one set times
        size = draft.stat().st_size
        times = (_signed_time(name, size, now // _SECOND - back, kind) for back in (0, 1))
        os.utime(draft, ns=(now, next(signed for signed in times if signed <= now)))


def is_signed(path: Path, kind: str = "") -> bool:
    """Whether this is an output of that kind, unchanged since it was written."""
    try:
        found = path.stat()
    except OSError:
        return False
    seconds = found.st_mtime_ns // _SECOND
    return found.st_mtime_ns == _signed_time(path.resolve().name, found.st_size, seconds, kind)


def require_replaceable(path: Path) -> None:
    """Raise if writing to `path` would lose anything but an earlier output."""
    try:
        found = path.stat()
    except OSError:
        return
    if stat.S_ISREG(found.st_mode) and found.st_size and not is_signed(path):
        raise FileExistsError(
            f"{path}: exists, and is not an unchanged output of fernface; "
            "choose another name, or add --overwrite"
        )


def _signed_time(name: str, size: int, seconds: int, kind: str) -> int:
    digest = hashlib.blake2b(os.fsencode(f"{name}/{size}/{seconds}/{kind}"), digest_size=8).digest()
    return seconds * _SECOND + int.from_bytes(digest) % (_SECOND // _TICK) * _TICK
