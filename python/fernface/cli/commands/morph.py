from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from fernface._support.arrays import Float64, UInt8
from fernface.cli.outputs import Overwrite, refuse_overwriting
from fernface.cli.portraits import read_portrait
from fernface.cli.terminal import progress_bar
from fernface.faces import Faces
from fernface.geometry import Similarity
from fernface.image import IMAGE_SUFFIXES, write_image
from fernface.video.animation import ANIMATION_SUFFIXES, write_animation
from fernface.warp import affine, morph

_ANIMATION_SIZE = 720


class Method(StrEnum):
    tps = "tps"
    affine = "affine"


def command(
    first: Annotated[Path, typer.Argument(help="The photo to start from, which sets the frame.")],
    second: Annotated[Path, typer.Argument(help="The photo to end at.")],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", help="An image, or a .gif, .mp4, .mov, .mkv or .avi of the sequence."),
    ],
    weight: Annotated[
        float | None,
        typer.Option(
            min=0, max=1, help="How far to go towards the second face.", show_default="0.5; 1 for a sequence"
        ),
    ] = None,
    method: Annotated[Method, typer.Option(help="A thin-plate spline, or piecewise affine.")] = Method.tps,
    steady: Annotated[bool, typer.Option(help="Keep the face where it is in the first photo.")] = True,
    frames: Annotated[int, typer.Option(min=2, max=1000, help="Frames in a sequence.")] = 30,
    fps: Annotated[float, typer.Option(min=1, max=50, help="Frames a second of a sequence.")] = 20,
    size: Annotated[
        int | None,
        typer.Option(
            min=16, help="Shrink to this longer side.", show_default=f"{_ANIMATION_SIZE} for a sequence"
        ),
    ] = None,
    faces: Annotated[
        tuple[str, str] | None,
        typer.Option(
            metavar="A B",
            help="Which face of each photo: 'largest', or its index as `fernface find` lists them.",
        ),
    ] = None,
    largest: Annotated[bool, typer.Option("--largest", help="Take the largest of several faces.")] = False,
    overwrite: Overwrite = False,
) -> None:
    """Morph one face into another."""
    moving = output.suffix.lower() in ANIMATION_SUFFIXES
    if not moving and output.suffix.lower() not in IMAGE_SUFFIXES:
        raise ValueError(
            f"{output}: expected an image ending such as .png, or {', '.join(ANIMATION_SUFFIXES)}"
        )
    refuse_overwriting([output], [first, second], overwrite)
    choices = faces or ["largest" if largest else None] * 2
    start, end = map(read_portrait, (first, second), choices, strict=True)
    height, width = start[0].shape[:2]
    scale = min(1, (size or (_ANIMATION_SIZE if moving else max(height, width))) / max(height, width))
    # Shrinking both alike, once, spares every frame the work.
    pair = (*_shrunk(*start, scale), *_shrunk(*end, scale))

    def frame(at: float) -> UInt8:
        return morph(*pair, at, method=method.value, steady=steady)

    def sequence(last: float) -> Iterator[UInt8]:
        with progress_bar() as progress:
            for index in range(frames):
                progress("Morphing", index, frames)
                yield frame(last * index / (frames - 1))

    if moving:
        write_animation(output, sequence(1 if weight is None else weight), fps)
    else:
        write_image(output, frame(0.5 if weight is None else weight))


def _shrunk(image: UInt8, face: Faces, scale: float) -> tuple[UInt8, Float64]:
    if scale == 1:
        return image, face.landmarks[0].astype(float)
    shrink = Similarity.from_parts(scale, 0, (scale - 1) / 2, (scale - 1) / 2)
    height, width = (max(1, round(side * scale)) for side in image.shape[:2])
    return affine(image, shrink, (width, height), border="edge"), shrink(face.landmarks[0])
