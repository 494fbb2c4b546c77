from pathlib import Path
from typing import Annotated

import typer

import fernface as ff
from fernface.cli import recognition as shared
from fernface.cli.terminal import USER_ERRORS, describe, print_record, progress_bar, say
from fernface.gallery import Gallery, Roster
from fernface.image import as_image, walk_images, write_image


def command(
    file: shared.GalleryFile,
    sources: Annotated[list[Path], typer.Argument(help="Photos, or folders of them.")],
    draw: Annotated[Path | None, typer.Option(help="Save the photo with the names drawn on it.")] = None,
    false_accept_rate: shared.FalseAcceptRate = None,
    threshold: shared.Threshold = None,
    embedder: shared.GalleryEmbedder = None,
    preprocessing: shared.Preprocessing = "rgb",
) -> None:
    """Name the faces in photos. A stranger's name is null."""
    paths = [path for source in sources for path in (walk_images(source) if source.is_dir() else [source])]
    if draw is not None and (len(paths) != 1 or draw.resolve() in (file.resolve(), paths[0].resolve())):
        raise ValueError("--draw: expected one photo, and a file name that is none of the inputs")
    model = shared.named_embedder(embedder, preprocessing)
    with Gallery(file, model, false_accept_rate, threshold=threshold, create=False) as gallery:
        roster = gallery.roster()
    failed = False
    with progress_bar() as progress:
        for done, path in enumerate(paths):
            progress("Identifying", done, len(paths))
            try:
                print_record({"path": str(path), "faces": _identify(roster, path, draw)})
            except USER_ERRORS as error:
                failed = True
                say(describe(error))
                print_record({"path": str(path), "error": describe(error)})
    raise typer.Exit(int(failed))


def _identify(roster: Roster, path: Path, draw: Path | None) -> list[dict[str, object]]:
    pixels = as_image(path)
    faces = ff.find_faces(pixels)
    matches = roster.identify(pixels, faces)
    if draw is not None:
        write_image(draw, ff.draw(pixels, faces, [match.name or "unknown" for match in matches]))
    return [match.to_record() for match in matches]
