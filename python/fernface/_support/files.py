"""Reading users' text files, and writing files whole or not at all."""

import errno
import io
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fernface._support.signature import sign

StrPath = str | os.PathLike[str]

MAX_TEXT_BYTES = 1 << 28
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_drafts: set[Path] = set()  # those that this process is writing


@contextmanager
def written_whole(path: StrPath) -> Iterator[Path]:
    """A temporary path with the same ending, which replaces `path` if the block finishes."""
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise IsADirectoryError(f"{path}: expected a file name, got a folder")
    if target.exists() and not target.is_file():
        yield Path(path)  # a device or a pipe, which must not be replaced
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".fernface-{os.urandom(6).hex()}{Path(path).suffix}")
    try:
        _drafts.add(draft)
        if target.exists():
            touch_like(draft, target)
        with naming_full_disk(path):
            yield draft
        sign(draft, target.name)
        draft.replace(target)
    except OSError as error:
        if error.filename in (draft, str(draft)):
            error.filename = os.fspath(path)
        raise
    finally:
        with suppress(OSError):  # gone already, or it could not be made
            draft.unlink()
        _drafts.discard(draft)


@contextmanager
def naming_full_disk(path: StrPath) -> Iterator[None]:
    """A write that finds no room names no file, so give its error this one."""
    try:
        yield
    except OSError as error:
        if error.filename is None and error.errno in _NO_ROOM:
            error.filename = os.fspath(path)
        raise


def discard_drafts() -> None:
    """Remove the unfinished files of `written_whole`, in a process that must end without unwinding."""
    for draft in list(_drafts):
        with suppress(OSError):
            draft.unlink()


def touch_like(path: Path, model: Path) -> None:
    """Make or keep a file that no one can read, even for a moment, who cannot read `model`."""
    wanted = model.stat()
    mode = wanted.st_mode & 0o777 | 0o600
    path.touch(0o600)
    if path.stat().st_gid != wanted.st_gid:
        try:
            os.chown(path, -1, wanted.st_gid)
        except OSError:
            mode &= ~0o070
    with suppress(OSError):  # FAT and some shares have no modes
        path.chmod(mode)


def read_bytes(path: StrPath, limit: int = MAX_TEXT_BYTES) -> bytes:
    if Path(path).stat().st_size > limit:
        raise ValueError(f"{path}: larger than the limit of {limit >> 20} MiB")
    return Path(path).read_bytes()


def read_text(path: StrPath) -> str:
    """A UTF-8 file, with or without a byte-order mark, with any line endings."""
    try:
        text = io.TextIOWrapper(io.BytesIO(read_bytes(path)), "utf-8-sig").read()
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise ValueError(f"{path}: not UTF-8 text; save it as UTF-8")
    return text


def read_lines(path: StrPath) -> list[tuple[int, str]]:
    """The number and the stripped text of each line that is not blank."""
    lines = enumerate(read_text(path).split("\n"), start=1)
    return [(number, line.strip()) for number, line in lines if line.strip()]


def composed(name: str) -> str:
    """One spelling for names that look the same: macOS splits accents off letters in file names."""
    return unicodedata.normalize("NFC", name)


def natural_key(name: str) -> str:
    """Sorts 2.png before 10.png."""
    return re.sub(r"0*([0-9]+)", lambda number: f"\1{chr(len(number[1]))}{number[1]}", name)
