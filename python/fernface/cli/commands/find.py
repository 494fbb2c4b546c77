from pathlib import Path
from typing import Annotated

import typer

from fernface.bulk import Find, Photos, Pictures
from fernface.cli import bulk, finding
from fernface.cli.outputs import Overwrite


def command(
    context: typer.Context,
    sources: bulk.Sources,
    draw: Annotated[
        Path | None, typer.Option(help="Save the faces drawn on the photo: an image's name, or a folder.")
    ] = None,
    output: bulk.Output = None,
    output_format: bulk.Format = None,
    min_size: finding.MinSize = None,
    detector: finding.DetectorName = finding.DEFAULT_DETECTOR,
    threshold: finding.Threshold = None,
    landmarker: finding.LandmarkerPath = None,
    resume: bulk.Resume = False,
    workers: bulk.Workers = None,
    ray: bulk.Ray = None,
    overwrite: Overwrite = False,
) -> None:
    """Find faces and their landmarks, and print a JSON object per photo."""
    photos = Photos(*sources, protected=finding.model_files(detector, landmarker))
    run = bulk.BulkRun(context, photos, output, output_format, resume, workers, ray, overwrite)
    models = finding.load_models(detector, threshold, landmarker, min_size)
    run.finish(Find(*models, min_size, None if draw is None else Pictures(draw, photos, overwrite)))
