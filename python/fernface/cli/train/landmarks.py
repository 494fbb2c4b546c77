from dataclasses import replace
from enum import StrEnum
from pathlib import Path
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
from fernface.train import Augmentation, default_recipe, paper_recipe, train_landmarker
from fernface.train.common.backgrounds import read_backgrounds


class Features(StrEnum):
    planes = "planes"
    esr = "esr"
    msr = "msr"


def command(
    sources: Sources,
    output: ModelOutput,
    helen: Helen = None,
    layout: LayoutFile = None,
    points: Annotated[
        int | None, typer.Option(help="Train on fewer points: 81 of HELEN's 194, or 7 or 5 of any layout.")
    ] = None,
    features: Annotated[Features, typer.Option(help="The tuned default, or a paper's.")] = Features.planes,
    weights: Annotated[
        tuple[float, float, float] | None,
        typer.Option(help="For esr and msr: the pixel, region and gradient terms; 0 switches one off."),
    ] = None,
    stages: Annotated[int, typer.Option(min=1, max=40, help="Each moves the shape once.")] = 10,
    ferns: Annotated[int, typer.Option(min=1, max=4096, help="Ferns in each stage.")] = 512,
    samples: Annotated[
        int, typer.Option(min=64, max=2_000_000, help="Starts, drawn anew for each stage.")
    ] = 60_000,
    augment: Annotated[
        bool | None, typer.Option(help="Distort the faces. On for planes, off for the papers'.")
    ] = None,
    turned_views: Annotated[
        float, typer.Option(min=0, max=10, help="Add this many views a face, turned in 3-D. For 68 points.")
    ] = 0,
    backgrounds: Annotated[
        list[Path] | None,
        typer.Option(help="A folder of pictures without faces, or a WIDER list, to teach the confidence."),
    ] = None,
    seed: Seed = 0,
    threads: Threads = None,
    overwrite: Overwrite = False,
) -> None:
    """Train a fern cascade for any number of points. Run it again to resume after Ctrl-C."""
    refuse_overwriting([output], overwrite=overwrite)
    if features is Features.planes:
        if weights:
            raise ValueError("--weights goes with --features esr or msr")
        recipe = default_recipe(samples, ferns, stages)
    else:
        recipe = paper_recipe("esr" if features is Features.esr else "msr", samples, ferns, stages, weights)
    recipe = replace(recipe, turned_views=turned_views)
    if augment is not None:
        recipe = replace(recipe, augmentation=Augmentation(*[float(augment)] * 5))
    faces = read_landmarks(*sources, helen=helen, layout=read_layout(layout))
    if points is not None:
        faces = faces.converted(points)
    checkpoint = output.with_name(output.name + ".partial")
    if checkpoint.exists():
        say(f"Resuming from {checkpoint}")
    with progress_bar() as progress:
        landmarker = train_landmarker(
            faces,
            recipe,
            backgrounds=read_backgrounds(backgrounds or [], progress),
            seed=seed,
            threads=threads,
            checkpoint=checkpoint,
            progress=progress,
            metadata={"command": command_line(), "faces": len(faces)},
        )
    landmarker.save(output)
    checkpoint.unlink()
    say(f"Trained on {len(faces)} faces of {faces.layout.size} points: {output}")
