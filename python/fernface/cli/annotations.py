"""Options that the commands for annotated faces share."""

import json
import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from fernface._support.files import read_text
from fernface.cli.outputs import checked_model_output
from fernface.layouts import Layout

Sources = Annotated[
    list[Path],
    typer.Argument(help="Folders of images with .pts files, or dlib XML files.", show_default=False),
]
Helen = Annotated[
    Path | None, typer.Option(help="Take the folders' points from HELEN's annotation files in this folder.")
]
ModelOutput = Annotated[
    Path,
    typer.Option("--output", "-o", callback=checked_model_output, help="The model file to write (.npz)."),
]
LayoutFile = Annotated[
    Path | None, typer.Option(help="A JSON file of your points' parts, contours and mirror pairs.")
]
Seed = Annotated[int, typer.Option(min=0, help="The same seed and data give the same model.")]
Threads = Annotated[int | None, typer.Option(min=1, help="By default, all cores.")]


def command_line() -> str:
    """The running command for a model's metadata, without the user's own folder names."""
    words = (Path(word).name if Path(word).is_absolute() else word for word in sys.argv[1:])
    return shlex.join(["fernface", *words])


def read_layout(path: Path | None) -> Layout | None:
    if path is None:
        return None
    text = read_text(path)
    try:
        return Layout(**json.loads(text))
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{path}: expected JSON with name, size, parts, contours and mirror ({error})"
        ) from None
