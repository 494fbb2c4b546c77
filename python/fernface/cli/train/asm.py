from typing import Annotated

import typer

from fernface.cli.annotations import (
    Helen,
    LayoutFile,
    ModelOutput,
    Seed,
    Sources,
    Threads,
    command_line,
    read_layout,
)
from fernface.cli.outputs import Overwrite, refuse_overwriting
from fernface.cli.terminal import progress_bar, say
from fernface.datasets import read_landmarks
from fernface.train import train_asm


def command(
    sources: Sources,
    output: ModelOutput,
    helen: Helen = None,
    layout: LayoutFile = None,
    modes: Annotated[int, typer.Option(min=1, max=500, help="Of the point distribution model.")] = 45,
    seed: Seed = 0,
    threads: Threads = None,
    overwrite: Overwrite = False,
) -> None:
    """Train an Active Shape Model for any number of points."""
    refuse_overwriting([output], overwrite=overwrite)
    faces = read_landmarks(*sources, helen=helen, layout=read_layout(layout))
    metadata = {"command": command_line(), "faces": len(faces)}
    with progress_bar() as progress:
        model = train_asm(faces, modes, seed=seed, threads=threads, metadata=metadata, progress=progress)
    model.save(output)
    say(f"Trained on {len(faces)} faces of {faces.layout.size} points: {output}")
