"""Records as JSON Lines or JSON, or as CSV or Parquet with a row per face."""

import csv
import json
from collections.abc import Iterable, Iterator
from itertools import batched
from pathlib import Path
from typing import IO, Any

from fernface._support.files import StrPath, written_whole
from fernface._support.runtime import import_extra
from fernface.bulk.base import Record
from fernface.image import IMAGE_SUFFIXES
from fernface.image.folders import VIDEO_SUFFIXES

FORMATS = ("jsonl", "json", "csv", "parquet")
_ALIASES = {"ndjson": "jsonl"}
_COLUMNS = {
    "box": ("x0", "y0", "x1", "y1"),
    "pose": ("yaw", "pitch", "roll"),
    "eye_opening": ("left_eye_opening", "right_eye_opening"),
}
_ROWS_PER_GROUP = 2048


def choose_format(output: StrPath | None, asked: str | None) -> str:
    """The format asked for, or the one that the output's ending names."""
    name = (asked or ("jsonl" if output is None else Path(output).suffix[1:])).lower()
    name = _ALIASES.get(name, name)
    if name not in FORMATS:
        culprit = f"format: got {asked!r}" if asked else output
        hint = "; a picture goes to --draw" if f".{name}" in (*IMAGE_SUFFIXES, *VIDEO_SUFFIXES) else ""
        raise ValueError(f"{culprit}: expected the ending or --format to be {', '.join(FORMATS)}{hint}")
    if output is not None and Path(output).is_dir():
        raise IsADirectoryError(f"{output}: expected a file name, got a folder")
    if name == "parquet":
        if output is None:
            raise ValueError("Parquet cannot go to standard output: name a file")
        import_extra("pyarrow.parquet", "parquet", "Parquet output")
    return name


def save(path: StrPath, kind: str, records: Iterable[Record], example: Record) -> None:
    """Write a whole file. `example` is a record with one face and every field, which sets the columns."""
    with written_whole(path) as draft:
        if kind == "parquet":
            _write_parquet(draft, records, example)
            return
        with draft.open("w", encoding="utf-8", newline="") as file:
            write_text(file, kind, records, example)


def save_lines(path: StrPath, lines: Iterable[bytes]) -> None:
    """Write a whole file of records that are JSON already."""
    with written_whole(path) as draft, draft.open("wb") as file:
        file.writelines(lines)


def write_text(file: IO[str], kind: str, records: Iterable[Record], example: Record) -> None:
    """Write each record as soon as it arrives."""
    if kind == "csv":
        table = csv.DictWriter(file, list(_cells(next(_rows(example)))), extrasaction="ignore")
        table.writeheader()
    elif kind == "json":
        file.write("[\n")
    for index, record in enumerate(records):
        if kind == "csv":
            table.writerows(map(_cells, _rows(record)))
        else:
            file.write(("," if kind == "json" and index else "") + json.dumps(record) + "\n")
        file.flush()
    if kind == "json":
        file.write("]\n")


def _write_parquet(path: Path, records: Iterable[Record], example: Record) -> None:
    import pyarrow.parquet

    schema = pyarrow.Table.from_pylist(list(_rows(example))).schema
    with path.open("wb") as file, pyarrow.parquet.ParquetWriter(file, schema) as writer:
        for rows in batched(
            (row for record in records for row in _rows(record)), _ROWS_PER_GROUP, strict=False
        ):
            writer.write_table(pyarrow.Table.from_pylist(rows, schema))


def _rows(record: Record) -> Iterator[dict[str, Any]]:
    """A row per face, or a single one if there is no face."""
    shared = {key: value for key, value in record.items() if key != "faces"}
    for face in [{"face": index, **face} for index, face in enumerate(record.get("faces", ()))] or [{}]:
        # File names need not be valid Unicode.
        yield {
            key: value.encode(errors="backslashreplace").decode() if isinstance(value, str) else value
            for key, value in {**shared, **face}.items()
        }


def _cells(row: dict[str, Any]) -> dict[str, Any]:
    cells = {key: _as_text(value) for key, value in row.items() if key not in (*_COLUMNS, "landmarks")}
    for key, names in _COLUMNS.items():
        cells.update(zip(names, row.get(key) or (), strict=False))
    for index, (x, y) in enumerate(row.get("landmarks", ())):
        cells[f"x_{index}"], cells[f"y_{index}"] = x, y
    return cells


def _as_text(value: Any) -> Any:
    """Keeps a spreadsheet from running a name as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value
