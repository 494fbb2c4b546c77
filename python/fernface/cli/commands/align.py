from pathlib import Path
from typing import Annotated

import typer

from fernface.alignment import METHODS
from fernface.bulk import Align, Find, Photos, Pictures
from fernface.cli import bulk, finding
from fernface.cli.outputs import Overwrite


def command(
    context: typer.Context,
    sources: bulk.Sources,
    output: Annotated[
        Path,
        typer.Option("--output", "-o", help="A folder for the crops or, for one photo, an image's name."),
    ],
    method: Annotated[str, typer.Option(help=f"{', '.join(METHODS)}.")] = "similarity",
    size: Annotated[int, typer.Option(help="The side of a crop in pixels.")] = 112,
    records: Annotated[Path | None, typer.Option(help=bulk.RECORDS_HELP)] = None,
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
    """Save an aligned crop of every face, and print a JSON object per photo."""
    photos = Photos(*sources, protected=finding.model_files(detector, landmarker))
    run = bulk.BulkRun(context, photos, records, output_format, resume, workers, ray, overwrite)
    find = Find(*finding.load_models(detector, threshold, landmarker, min_size), min_size)
    run.finish(Align(find, Pictures(output, photos, overwrite), method, size))
