"""Checks on output files, made before the work starts."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from fernface._support.runtime import import_extra
from fernface._support.signature import require_replaceable

Overwrite = Annotated[
    bool, typer.Option("--overwrite", help="Also replace files that are not earlier outputs of fernface.")
]


def refuse_overwriting(
    outputs: Iterable[Path | None], inputs: Iterable[Path | None] = (), overwrite: bool = False
) -> None:
    """Keep an output from replacing an input, another output or, without `overwrite`, a user's own file."""
    taken = list(filter(None, inputs))
    for output in filter(None, outputs):
        if any(_is_same(output, path) for path in taken):
            raise ValueError(f"{output}: is an input or named twice; inputs are never overwritten")
        if not overwrite:
            require_replaceable(output)
        taken.append(output)


def checked_model_output(path: Path) -> Path:
    """Training takes long, so a name that cannot be saved to must fail first."""
    if path.suffix.lower() != ".npz" or path.is_dir():
        raise ValueError(f"{path}: expected the name of a model file that ends in .npz")
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise PermissionError(f"{path}: cannot write into {folder}")
    return path


def check_plot(plot: Path | None, *data: Path, overwrite: bool) -> None:
    """`data` are the folders and files that are evaluated."""
    if plot is None:
        return
    formats = import_extra("matplotlib.backend_bases", "plot", "A plot").FigureCanvasBase.filetypes
    if plot.suffix[1:].lower() not in formats:
        raise ValueError(f"--plot: {plot}: expected an ending such as .png, .svg or .pdf")
    if plot.exists() and any(plot.resolve().is_relative_to(path.resolve()) for path in data):
        raise ValueError(f"--plot: {plot} is a file of the data set, and would be overwritten")
    refuse_overwriting([plot], overwrite=overwrite)


def _is_same(first: Path, second: Path) -> bool:
    if first.exists() and second.exists():
        return first.samefile(second)
    return os.path.realpath(first) == os.path.realpath(second)
