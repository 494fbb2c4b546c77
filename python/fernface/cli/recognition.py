"""Options that the recognition commands share."""

from pathlib import Path
from typing import Annotated

import typer

from fernface.embedding import Embedder
from fernface.pipeline import FaceChoice

EMBEDDERS = "bundled, small, dlib, sface, or a model file"
GalleryFile = Annotated[Path, typer.Argument(metavar="GALLERY", help="The gallery's file.")]
EmbedderName = Annotated[str, typer.Option("--embedder", help=f"{EMBEDDERS}.")]
GalleryEmbedder = Annotated[
    str | None, typer.Option("--embedder", help=f"{EMBEDDERS}. By default the gallery's own, or bundled.")
]
Preprocessing = Annotated[
    str | None,
    typer.Option(
        help="What an ONNX embedder takes: rgb or bgr (0..255), rgb-signed or bgr-signed (-1..1), "
        "or rgb-unit (0..1). Needed unless it takes 0..255."
    ),
]
FalseAcceptRate = Annotated[
    float | None,
    typer.Option(help="The share of strangers who may pass.", show_default="0.01"),
]
Threshold = Annotated[
    float | None, typer.Option(help="One cosine for all faces, in place of a false-accept rate.")
]
Face = Annotated[
    str | None,
    typer.Option(
        help="Which of several faces: 'largest', or its index from 0 as `fernface find` lists them."
    ),
]


def named_embedder(name: str | None, preprocessing: str | None) -> Embedder | None:
    if name is None and preprocessing not in (None, "rgb"):
        raise ValueError("--preprocessing describes the model of --embedder, which is missing")
    return None if name is None else Embedder(name, preprocessing=preprocessing)


def face_choice(text: str | None) -> FaceChoice:
    if text is None or text == "largest":
        return text
    if not text.isdecimal():
        raise ValueError(f"--face: expected 'largest' or an index from 0, got {text!r}")
    return int(text)
