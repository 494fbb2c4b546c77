from pathlib import Path
from typing import Annotated

import typer

from fernface.cli.annotations import ModelOutput, Seed, Threads, command_line
from fernface.cli.outputs import Overwrite, refuse_overwriting
from fernface.cli.terminal import progress_bar, say
from fernface.datasets import read_landmarks, read_wider
from fernface.datasets.photos import read_photos
from fernface.detectors.detector import Detector
from fernface.image import walk_images
from fernface.train.detector import photos as sources
from fernface.train.detector.training import DetectorRecipe, train_detector

_DEFAULT = DetectorRecipe()


def command(
    listing: Annotated[Path, typer.Argument(help="Photos with every face boxed, as a WIDER FACE list.")],
    output: ModelOutput,
    images: Annotated[
        Path | None, typer.Option(help="The list's photos, if they are not below its folder.")
    ] = None,
    landmarks: Annotated[
        list[Path] | None, typer.Option(help="More faces: a .pts folder or dlib XML.")
    ] = None,
    crops: Annotated[
        Path | None,
        typer.Option(help="More faces: a folder or zip of tight crops. Multiples of 4 or 9 are left out."),
    ] = None,
    labeller: Annotated[str, typer.Option(help="The detector that gives the crops their boxes.")] = "ferns",
    backgrounds: Annotated[
        list[Path] | None, typer.Option(help="A folder of pictures without faces.")
    ] = None,
    ferns: Annotated[int, typer.Option(min=8, max=4096, help="Ferns in the scan.")] = _DEFAULT.ferns,
    windows: Annotated[
        int, typer.Option(min=64, max=1_000_000, help="Faces in each round of ferns.")
    ] = _DEFAULT.windows,
    proposal_steps: Annotated[
        int, typer.Option(min=1, help="Batches for the proposal net.")
    ] = _DEFAULT.proposal_steps,
    refinement_steps: Annotated[
        int, typer.Option(min=1, help="Batches for the refinement net.")
    ] = _DEFAULT.refinement_steps,
    seed: Seed = 0,
    threads: Threads = None,
    overwrite: Overwrite = False,
) -> None:
    """Train the fern detector. Every eighth photo only sets the threshold. Run it again to resume."""
    refuse_overwriting([output], overwrite=overwrite)
    boxed = read_wider(listing, images)
    checkpoint = output.with_name(output.name + ".partial")
    with progress_bar() as progress:
        photos = sources.boxed_photos([image for index, image in enumerate(boxed) if index % 8], progress)
        photos += sources.background_photos(
            path for folder in backgrounds or [] for path in walk_images(folder)
        )
        if landmarks:
            photos += sources.landmark_photos(read_landmarks(*landmarks), threads, progress)
        if crops:
            chosen = (crop for _, crop in read_photos(crops, sources.is_for_training))
            photos += sources.crop_photos(chosen, Detector(labeller, threshold=0.5), progress)
        recipe = DetectorRecipe(ferns, windows, proposal_steps, refinement_steps)
        model = train_detector(
            photos, boxed[::8], recipe, seed=seed, threads=threads, checkpoint=checkpoint, progress=progress,
            metadata={"command": command_line()},
        )  # fmt: skip
    model.save(output)
    checkpoint.unlink()
    say(f"Trained on {sum(len(photo.faces) for photo in photos)} faces: {output}")
