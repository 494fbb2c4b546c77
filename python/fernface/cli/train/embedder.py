from pathlib import Path
from typing import Annotated, Literal

import typer

from fernface.cli.outputs import Overwrite, refuse_overwriting
from fernface.cli.recognition import Preprocessing
from fernface.cli.terminal import print_record, progress_bar


def command(
    out: Annotated[Path, typer.Option("--output", "-o", help="The ONNX file to write.")],
    photos: Annotated[list[Path] | None, typer.Argument(help="Folders or zip archives of photos.")] = None,
    crops: Annotated[
        list[Path] | None, typer.Option(help="The same, of faces already cropped to --template.")
    ] = None,
    template: Annotated[
        Literal["dlib", "arcface"],
        typer.Option(help="Of --crops: dlib's, as in FairFace, or ArcFace's, as `fernface align` gives."),
    ] = "dlib",
    teacher: Annotated[
        str | None, typer.Option(help="An embedder to imitate. Without one, each folder is a person.")
    ] = None,
    preprocessing: Preprocessing = None,
    hold_out: Annotated[
        int, typer.Option(min=0, help="Leave out files named by a multiple of this, for calibration.")
    ] = 0,
    steps: Annotated[int, typer.Option(help="Stop after this many batches.")] = 100_000,
    minutes: Annotated[float | None, typer.Option(help="Or after this long, if that comes first.")] = None,
    batch: Annotated[int | None, typer.Option(help="Views a batch: 1024 on a GPU, 48 on a CPU.")] = None,
    width: Annotated[float, typer.Option(help="Scales the network's channels.")] = 1.0,
    size: Annotated[int, typer.Option(help="The side of its input, in pixels.")] = 112,
    device: Annotated[str | None, typer.Option(help="cpu or cuda; by default a GPU if there is one.")] = None,
    checkpoint: Annotated[
        Path | None, typer.Option(help="Save here each minute, and resume from it.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    overwrite: Overwrite = False,
) -> None:
    """Train a face embedder on folders of people, or distil one from a teacher."""
    from fernface._support.runtime import import_extra
    from fernface.embedding import Embedder
    from fernface.train.embedder import EmbedderOptions, read_face_crops, train_embedder

    options = EmbedderOptions(steps, minutes, batch, width, size, device, seed)
    sources = [(path, False) for path in photos or ()] + [(path, True) for path in crops or ()]
    if not sources:
        raise ValueError("expected at least one folder of photos, or --crops")
    if out.suffix.lower() != ".onnx" or out.is_dir():
        raise ValueError(f"--output: expected a file name ending in .onnx, got {out}")
    import_extra("torch", "train", "training an embedder")
    model = None if teacher is None else Embedder(teacher, preprocessing=preprocessing)
    if model and out.exists() and out.samefile(model.path):
        raise ValueError(f"--output: {out} is the teacher, which would be overwritten")
    refuse_overwriting([out], overwrite=overwrite)
    with progress_bar() as progress:
        faces = [
            read_face_crops(
                path,
                aligned=aligned,
                template=template,
                every_face=bool(model),
                held_out=hold_out,
                progress=progress,
            )
            for path, aligned in sources
        ]
        metadata = {"data": [path.name for path, _ in sources], "teacher": model and Path(model.name).name}
        trained = train_embedder(
            faces, out, teacher=model, options=options, checkpoint=checkpoint, metadata=metadata,
            progress=progress,
        )  # fmt: skip
    print_record({"model": str(out), **trained.metadata})
