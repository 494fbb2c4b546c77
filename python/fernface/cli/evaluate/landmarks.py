from pathlib import Path
from typing import Annotated

import typer

from fernface.cli.annotations import Helen, Sources
from fernface.cli.outputs import Overwrite, check_plot
from fernface.cli.terminal import print_record, progress_bar
from fernface.datasets import read_landmarks
from fernface.landmarker import Landmarker
from fernface.layouts import for_size
from fernface.train import evaluate_landmarker


def command(
    sources: Sources,
    model: Annotated[Path | None, typer.Option(help="By default, the bundled model.")] = None,
    helen: Helen = None,
    noise: Annotated[
        float, typer.Option(min=0, max=0.5, help="Of the tight box's position and size.")
    ] = 0.04,
    starts: Annotated[int | None, typer.Option(min=1, help="Fits to take the median of.")] = None,
    plot: Annotated[Path | None, typer.Option(help="Save the cumulative error curves here.")] = None,
    seed: Annotated[int, typer.Option(min=0, help="Of the noise.")] = 0,
    overwrite: Overwrite = False,
) -> None:
    """Print the landmark error in percent, by eye corners, by pupils and by box, with failure rates."""
    landmarker = Landmarker(model)
    faces = read_landmarks(*sources, helen=helen)
    check_plot(plot, *faces.paths, overwrite=overwrite)
    if landmarker.layout.size < faces.layout.size and landmarker.layout == for_size(landmarker.layout.size):
        faces = faces.converted(landmarker.layout.size)
    with progress_bar() as progress:
        errors = evaluate_landmarker(
            landmarker, faces, noise=noise, seed=seed, starts=starts, progress=progress
        )
    print_record({"faces": len(faces), **errors.summary()})
    if plot:
        errors.plot(plot)
