from pathlib import Path
from typing import Annotated

import typer

from fernface.cli import recognition as shared
from fernface.cli.outputs import Overwrite, refuse_overwriting
from fernface.cli.terminal import print_record, progress_bar
from fernface.embedding import Embedder
from fernface.train.calibration.training import MAX_FACES, calibrate


def command(
    photos: Annotated[
        list[Path], typer.Argument(help="Folders or zip archives: one photo each of many people.")
    ],
    embedder: shared.EmbedderName,
    preprocessing: shared.Preprocessing = None,
    held_out: Annotated[
        int, typer.Option(min=0, help="Use only the files named by a multiple of this number.")
    ] = 0,
    overwrite: Overwrite = False,
    faces: Annotated[
        int, typer.Option(help="The most photos to use, shared equally among those.")
    ] = MAX_FACES,
) -> None:
    """Measure how often strangers look alike to an embedder, and save that beside the model."""
    model = Embedder(embedder, preprocessing=preprocessing)
    refuse_overwriting([model.calibration_path], overwrite=overwrite)
    with progress_bar() as progress:
        calibration = calibrate(model, photos, held_out=held_out, faces=faces, progress=progress)
    calibration.save(model.calibration_path)
    print_record({"path": str(model.calibration_path), "faces": calibration.faces})
