from pathlib import Path
from typing import Annotated

import typer

from fernface.cli import experiments as shared
from fernface.cli.outputs import Overwrite, check_plot
from fernface.cli.recognition import Preprocessing, named_embedder
from fernface.cli.terminal import print_record, progress_bar
from fernface.datasets import read_pairs
from fernface.train import describe_takes, evaluate_verification


def command(
    folder: shared.Folder,
    dataset: Annotated[str, typer.Option(help="lfw or youtube.")] = "lfw",
    pairs: Annotated[
        Path | None, typer.Option(help="The list of pairs, if not the folder's pairs.txt or splits.txt.")
    ] = None,
    descriptor: shared.DescriptorName = "embedding",
    alignment: shared.Alignment = None,
    size: shared.Size = None,
    lighting: shared.Lighting = None,
    embedder: Annotated[str | None, typer.Option(help="For the descriptor 'embedding'.")] = None,
    preprocessing: Preprocessing = None,
    frames: Annotated[int | None, typer.Option(min=1, help="At most this many of each video.")] = None,
    detector: shared.DetectorName = None,
    landmarker: shared.LandmarkerFile = None,
    plot: Annotated[Path | None, typer.Option(help="Save the ROC curve here.")] = None,
    overwrite: Overwrite = False,
) -> None:
    """Print the accuracy, over the folds, of telling pairs of one person from pairs of two."""
    check_plot(plot, folder, overwrite=overwrite)
    describer = shared.make_descriptor(
        descriptor, named_embedder(embedder, preprocessing), alignment=alignment, size=size, lighting=lighting
    )
    listed = read_pairs(folder, dataset, pairs)
    with progress_bar() as progress:
        rows, undetected = describe_takes(
            listed, describer, *shared.make_finders(detector, landmarker), progress, frames
        )
    shared.mention_undetected(undetected)
    result = evaluate_verification(listed, rows)
    print_record({**result.summary(), "undetected": len(undetected)})
    if plot:
        result.plot(plot)
