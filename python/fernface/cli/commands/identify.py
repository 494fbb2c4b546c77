from pathlib import Path
from typing import Annotated

import typer

from fernface.bulk import Find, Identify, Photos, Pictures
from fernface.cli import bulk, finding, recognition
from fernface.cli.outputs import Overwrite
from fernface.cli.terminal import say
from fernface.recognition import Gallery


def command(
    context: typer.Context,
    file: recognition.GalleryFile,
    sources: bulk.Sources,
    draw: Annotated[
        Path | None, typer.Option(help="Save the names drawn on the photo: an image's name, or a folder.")
    ] = None,
    output: bulk.Output = None,
    output_format: bulk.Format = None,
    false_accept_rate: recognition.FalseAcceptRate = None,
    threshold: recognition.Threshold = None,
    embedder: recognition.GalleryEmbedder = None,
    preprocessing: recognition.Preprocessing = None,
    min_size: finding.MinSize = None,
    detector: finding.DetectorName = finding.DEFAULT_DETECTOR,
    resume: bulk.Resume = False,
    workers: bulk.Workers = None,
    ray: bulk.Ray = None,
    overwrite: Overwrite = False,
) -> None:
    """Name the faces in photos, and print a JSON object per photo. A stranger's name is null."""
    photos = Photos(*sources, protected=[file, *finding.model_files(detector, None)])
    run = bulk.BulkRun(context, photos, output, output_format, resume, workers, ray, overwrite)
    model = recognition.named_embedder(embedder, preprocessing)
    with Gallery(file, model, false_accept_rate, threshold=threshold, create=False) as gallery:
        if gallery.outdated:
            say(f"{file} is from another release; `fernface gallery reembed` would make it quicker to open")
        roster = gallery.roster()
    find = Find(*finding.load_models(detector, None, None, min_size), min_size)
    run.finish(
        Identify(roster, find, None if draw is None else Pictures(draw, photos, overwrite)), gallery=roster
    )
