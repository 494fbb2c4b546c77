from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from fernface.cli import recognition as shared
from fernface.cli.terminal import describe, print_record, progress_bar, say
from fernface.image import as_image, walk_images
from fernface.pipeline import FaceChoice, choose_face
from fernface.recognition import Gallery
from fernface.recognition.flaws import PoorFaceError
from fernface.recognition.names import as_name


def command(
    file: shared.GalleryFile,
    sources: Annotated[
        list[Path], typer.Argument(help="Folders with a subfolder or a named photo per person, or photos.")
    ],
    name: Annotated[str | None, typer.Option(help="One name for all these photos.")] = None,
    face: shared.Face = None,
    embedder: shared.GalleryEmbedder = None,
    preprocessing: shared.Preprocessing = None,
) -> None:
    """Add people to a gallery, which is made if need be."""
    choice, name = shared.face_choice(face), None if name is None else as_name(name)
    photos = [photo for source in sources for photo in _named_photos(source)]
    added, skipped, people = 0, 0, set()
    with Gallery(file, shared.named_embedder(embedder, preprocessing)) as gallery:
        with progress_bar() as progress:
            for done, (path, own_name) in enumerate(photos):
                progress("Enrolling", done, len(photos))
                record = _enroll(gallery, name or own_name, path, choice)
                print_record({"path": str(path), **record})
                if "error" in record:
                    skipped += 1
                    say(f"skipped {record['error']}")
                else:
                    added += record["added"]
                    people.add(record["name"])
        for mistake in gallery.review(people):
            say(mistake)
        counts = f"added: {added}, there already: {len(photos) - added - skipped}, skipped: {skipped}"
        say(f"Photos {counts}. People: {len(gallery.people())}")
    raise typer.Exit(1 if skipped else 0)


def _enroll(gallery: Gallery, name: str, path: Path, choice: FaceChoice) -> dict[str, Any]:
    """A fault of the photo gives a record with an error. A failure of the gallery itself ends the run."""
    try:
        name, pixels = as_name(name), as_image(path)
        chosen = choose_face(pixels, choice, path)
    except (ValueError, OSError, ImportError) as error:
        return {"error": describe(error)}
    try:
        return {"name": name, "added": gallery.enroll(name, pixels, chosen)}
    except PoorFaceError as error:
        return {"error": f"{path}: {error}"}


def _named_photos(source: Path) -> Iterator[tuple[Path, str]]:
    source.stat()  # a mistyped path must not leave an empty gallery behind
    paths = list(walk_images(source, on_link=_mention_link)) if source.is_dir() else [source]
    if not paths:
        raise ValueError(f"{source}: no photos found")
    for path in paths:
        folders = path.relative_to(source).parts[:-1]
        yield path, folders[0] if folders else path.stem


def _mention_link(folder: Path) -> None:
    say(f"{folder}: a link to a folder, which is not followed; enrol it by itself, with --name")
