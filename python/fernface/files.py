"""Reading users' text files, and writing files whole or not at all."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

StrPath = str | os.PathLike[str]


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
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def read_text(path: StrPath) -> str:
    """A UTF-8 file, with or without a byte-order mark, with any line endings."""
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise ValueError(f"{path}: not UTF-8 text; save it as UTF-8")
    return text


def read_lines(path: StrPath) -> list[tuple[int, str]]:
    """The number and the stripped text of each line that is not blank."""
    lines = enumerate(read_text(path).split("\n"), start=1)
    return [(number, line.strip()) for number, line in lines if line.strip()]


def natural_key(name: str) -> str:
    """Sorts 2.png before 10.png."""
    return re.sub(r"0*([0-9]+)", lambda number: f"\1{chr(len(number[1]))}{number[1]}", name)
