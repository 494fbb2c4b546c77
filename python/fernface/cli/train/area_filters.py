from pathlib import Path
from typing import Annotated

import typer

from fernface.cli.annotations import ModelOutput, Seed, Sources, command_line
from fernface.cli.outputs import Overwrite, refuse_overwriting
from fernface.cli.terminal import progress_bar, say
from fernface.datasets import read_landmarks
from fernface.train import train_area_filters
from fernface.train.common.backgrounds import read_backgrounds


def command(
    sources: Sources,
    output: ModelOutput,
    backgrounds: Annotated[
        list[Path], typer.Option(help="A folder of pictures without faces, or a WIDER list.")
    ],
    refine: Annotated[bool, typer.Option(help="Optimise the axes that the modified LDA gives.")] = True,
    seed: Seed = 0,
    overwrite: Overwrite = False,
) -> None:
    """Train the area-filter detector on faces with 68 points."""
    refuse_overwriting([output], overwrite=overwrite)
    faces = read_landmarks(*sources)
    with progress_bar() as progress:
        pictures = read_backgrounds(backgrounds, progress)
        model = train_area_filters(
            faces, pictures, refine=refine, seed=seed, progress=progress, metadata={"command": command_line()}
        )
    model.save(output)
    say(
        f"Trained on {model.metadata['faces']} nearly frontal faces and {len(pictures)} backgrounds: {output}"
    )
