"""Options that the recognition experiments share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fernface.alignment import METHODS
from fernface.cli.terminal import say
from fernface.detectors.detector import Detector
from fernface.embedding import Embedder
from fernface.landmarker import Landmarker

if TYPE_CHECKING:
    from fernface.describe import Descriptor

DESCRIPTORS = ("pixels", "sift", "contours", "embedding")
Folder = Annotated[Path, typer.Argument(help="The data set's folder.")]
DescriptorName = Annotated[str, typer.Option("--descriptor", help=f"{', '.join(DESCRIPTORS)}.")]
Alignment = Annotated[
    str | None,
    typer.Option(help=f"For pixels and sift: {', '.join(METHODS)}. For pixels also box, or none for crops."),
]
Size = Annotated[
    int | None, typer.Option(min=2, max=512, help="The crop's side: 20 for pixels, 96 for sift.")
]
Lighting = Annotated[str | None, typer.Option(help="For pixels: none, equalize or tan-triggs.")]
DetectorName = Annotated[str | None, typer.Option("--detector", help="A detector's name or file.")]
LandmarkerFile = Annotated[Path | None, typer.Option("--landmarker", help="A model from `fernface train`.")]


def make_descriptor(name: str, embedder: Embedder | None, **options: object) -> Descriptor:
    """`options` that were left out are None. One that the descriptor would ignore is refused."""
    from fernface.describe import Contours, Embedding, Pixels, Sift

    if name not in DESCRIPTORS:
        raise ValueError(f"--descriptor: expected one of {', '.join(DESCRIPTORS)}, got {name!r}")
    descriptor = {kind.__name__.lower(): kind for kind in (Contours, Embedding, Pixels, Sift)}[name]()
    given = {key: value for key, value in {**options, "embedder": embedder}.items() if value is not None}
    for key in given.keys() - descriptor.get_params().keys():
        raise ValueError(f"--{key} does not apply to the descriptor '{name}'")
    return descriptor.set_params(**given)


def make_finders(detector: str | None, landmarker: Path | None) -> tuple[Detector | None, Landmarker | None]:
    return None if detector is None else Detector(detector), None if landmarker is None else Landmarker(
        landmarker
    )


def mention_undetected(paths: list[Path]) -> None:
    if paths:
        say(f"No face was found in {len(paths)} photos, such as {paths[0]}; their middle was used instead")
