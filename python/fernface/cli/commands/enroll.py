from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from fernface.cli import recognition as shared
from fernface.cli.terminal import describe, print_record, progress_bar, say
from fernface.image import as_image, walk_images
from fernface.pipeline import choose_face
from fernface.recognition import Gallery
from fernface.recognition.names import as_name


def command(
    file: shared.GalleryFile,
    sources: Annotated[
        list[Path], typer.Argument(help="Folders with a subfolder or a named photo per person, or photos.")
    ],
    name: Annotated[str | None, typer.Option(help="One name for all these photos.")] = None,
    face: shared.Face = None,
    embedder: shared.GalleryEmbedder = None,
    preprocessing: shared.Preprocessing = "rgb",
) -> None:
    """Add people to a gallery, which is made if need be."""
    choice, name = shared.face_choice(face), None if name is None else as_name(name)
    photos = [photo for source in sources for photo in _named_photos(source)]
    added = skipped = 0
    with Gallery(file, shared.named_embedder(embedder, preprocessing)) as gallery, progress_bar() as progress:
        for done, (path, own_name) in enumerate(photos):
            progress("Enrolling", done, len(photos))
            try:
                person, pixels = as_name(name or own_name), as_image(path)
                chosen = choose_face(pixels, choice, path)
            except (ValueError, OSError, ImportError) as error:
                skipped += 1
                say(f"skipped {describe(error)}")
                print_record({"path": str(path), "error": describe(error)})
                continue
            # Outside the `try`: a failure of the gallery itself ends the run.
            new = gallery.enroll(person, pixels, chosen)
            added += new
            print_record({"path": str(path), "name": person, "added": new})
        counts = f"added: {added}, there already: {len(photos) - added - skipped}, skipped: {skipped}"
        say(f"Photos {counts}. People: {len(gallery.people())}")
    raise typer.Exit(1 if skipped else 0)


def _named_photos(source: Path) -> Iterator[tuple[Path, str]]:
    source.stat()  # a mistyped path must not leave an empty gallery behind
    paths = list(walk_images(source)) if source.is_dir() else [source]
    if not paths:
        raise ValueError(f"{source}: no photos found")
    for path in paths:
        folders = path.relative_to(source).parts[:-1]
        yield path, folders[0] if folders else path.stem
