from pathlib import Path
from typing import Annotated

import typer

from fernface._support.files import read_lines
from fernface.cli.annotations import ModelOutput, Sources, command_line
from fernface.cli.outputs import Overwrite, refuse_overwriting
from fernface.cli.terminal import progress_bar, say
from fernface.datasets import read_landmarks
from fernface.image.folders import walk_files
from fernface.train import train_template
from fernface.train.template.pitch_labels import mediapipe_pitches


def command(
    sources: Sources,
    output: ModelOutput,
    helen: Annotated[
        Path | None,
        typer.Option(help="HELEN's annotation files for some of these images, to read 81 and 194 points."),
    ] = None,
    mediapipe: Annotated[
        bool,
        typer.Option(
            help="Let MediaPipe label the pitch, which makes it more exact. "
            "FERNFACE_MEDIAPIPE_PYTHON names a Python that has it."
        ),
    ] = False,
    overwrite: Overwrite = False,
) -> None:
    """Learn the 3-D template behind head pose and frontal views from 68-point faces."""
    refuse_overwriting([output], overwrite=overwrite)
    faces = read_landmarks(*sources)
    outlined = read_landmarks(*_with_helen(sources, helen), helen=helen) if helen else None
    with progress_bar() as progress:
        pitches = mediapipe_pitches(faces, progress) if mediapipe else None
        template = train_template(
            faces, outlined, pitches, metadata={"command": command_line()}, progress=progress
        )
    template.save(output)
    say(f"Learned from {len(faces)} faces: {output}")


def _with_helen(sources: list[Path], helen: Path) -> list[Path]:
    """The folders that hold HELEN's images; other sets, such as AFW, stand beside them."""
    stems = {read_lines(path)[0][1] for path in helen.glob("[!.]*.txt") if read_lines(path)}
    found = [
        folder
        for folder in sources
        if folder.is_dir()
        and any(path.stem in stems and path.suffix == ".pts" for path in walk_files(folder))
    ]
    if not found:
        raise ValueError(f"{helen}: none of these annotations belongs to an image in the folders")
    return found
