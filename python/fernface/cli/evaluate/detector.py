from pathlib import Path
from typing import Annotated

import typer

from fernface.cli.terminal import print_record, progress_bar
from fernface.datasets import read_wider
from fernface.detectors.detector import DEFAULT_MODEL, Detector
from fernface.train import evaluate_detector


def command(
    listing: Annotated[Path, typer.Argument(help="Photos with every face boxed, as a WIDER FACE list.")],
    images: Annotated[
        Path | None, typer.Option(help="The list's photos, if they are not below its folder.")
    ] = None,
    detector: Annotated[str, typer.Option(help="A bundled detector's name, or a file.")] = DEFAULT_MODEL,
    threshold: Annotated[float | None, typer.Option(help="By default, the detector's own.")] = None,
    min_size: Annotated[float, typer.Option(help="Smaller faces count neither way.")] = 40,
) -> None:
    """Print the recall and the false boxes per image."""
    boxed = read_wider(listing, images)
    with progress_bar() as progress:
        scores = evaluate_detector(Detector(detector, threshold), boxed, min_size, progress)
    figures = {"recall": round(scores.recall(), 4), "false_per_image": round(scores.false_per_image(), 4)}
    print_record({"images": scores.images, "faces": scores.faces, **figures})
