from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

from fernface.cli import experiments as shared
from fernface.cli.outputs import Overwrite, check_plot
from fernface.cli.recognition import Preprocessing, named_embedder
from fernface.cli.terminal import print_record, progress_bar
from fernface.datasets import read_identities
from fernface.datasets.identities import DATASETS
from fernface.train import describe_photos, evaluate_identification


def command(
    folder: shared.Folder,
    dataset: Annotated[str, typer.Option(help=f"How files are named: {', '.join(DATASETS)}.")] = "folders",
    classifier: Annotated[
        str,
        typer.Option(
            help="pca, lda, lrc, mlrc, src, lpp, npe, ipcr, urc, ldrc, klrc, cosine, svm, k-means, "
            "lda-mean or lda-svm."
        ),
    ] = "lrc",
    per_person: Annotated[
        int | None, typer.Option("--train", min=1, help="Train on this many random photos of each person.")
    ] = None,
    gallery: Annotated[list[str] | None, typer.Option(help="Or train on these conditions.")] = None,
    probes: Annotated[list[str] | None, typer.Option(help="Test on these; by default all others.")] = None,
    descriptor: shared.DescriptorName = "pixels",
    alignment: shared.Alignment = None,
    size: shared.Size = None,
    lighting: shared.Lighting = None,
    embedder: Annotated[str | None, typer.Option(help="For the descriptor 'embedding'.")] = None,
    preprocessing: Preprocessing = None,
    detector: shared.DetectorName = None,
    landmarker: shared.LandmarkerFile = None,
    plot: Annotated[Path | None, typer.Option(help="Save the CMC curve here.")] = None,
    seed: Annotated[int, typer.Option(min=0, help="Of --train's choice.")] = 0,
    overwrite: Overwrite = False,
) -> None:
    """Print the rank-1 accuracy of an alignment, a descriptor and a classifier on a set of people."""
    if (per_person is None) == (not gallery):
        raise ValueError("say what to train on: either --train N, or --gallery CONDITION")
    check_plot(plot, folder, overwrite=overwrite)
    estimator = _classifier(classifier)
    describer = shared.make_descriptor(
        descriptor, named_embedder(embedder, preprocessing), alignment=alignment, size=size, lighting=lighting
    )
    photos = read_identities(folder, dataset)
    training = photos.matching(*gallery or ()) if per_person is None else photos.draw(per_person, seed)
    used = training | (photos.matching(*probes) if probes else np.ones(len(photos), bool))
    photos = photos[used]
    with progress_bar() as progress:
        rows, undetected = describe_photos(
            photos.paths, describer, *shared.make_finders(detector, landmarker), progress
        )
    shared.mention_undetected(undetected)
    result = evaluate_identification(estimator, rows, photos.people, training[used])
    print_record({**result.summary(), "undetected": len(undetected)})
    if plot:
        result.plot(plot)


def _classifier(name: str) -> Any:
    from fernface.classify import ELEVEN, Cosine, KMeansClassifier, contour_classifier

    choices = {kind.__name__.lower(): kind() for kind in (*ELEVEN, Cosine)}
    choices["k-means"] = KMeansClassifier()
    for key, variant in (("svm", "svm"), ("lda-mean", "lda"), ("lda-svm", "lda-svm")):
        choices[key] = contour_classifier(variant)
    if name.lower() not in choices:
        raise ValueError(f"--classifier: expected one of {', '.join(choices)}, got {name!r}")
    return choices[name.lower()]
