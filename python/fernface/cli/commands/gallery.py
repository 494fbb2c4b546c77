from pathlib import Path
from typing import Annotated

import typer

from fernface.cli import recognition as shared
from fernface.cli.contact_sheet import contact_sheet
from fernface.cli.outputs import Overwrite, refuse_overwriting
from fernface.cli.terminal import print_record, progress_bar, say
from fernface.embedding import Embedder
from fernface.image import write_image
from fernface.recognition import Gallery

FaceIds = Annotated[list[int], typer.Argument(help="As `fernface gallery faces` prints them.")]

command = typer.Typer(help="List and correct the people in a gallery, and their faces.", no_args_is_help=True)


@command.command("list")
def list_people(file: shared.GalleryFile) -> None:
    """Print each person's name and number of faces."""
    with Gallery(file, create=False) as gallery:
        for name, faces in gallery.people().items():
            print_record({"name": name, "faces": faces})


@command.command()
def faces(
    file: shared.GalleryFile,
    name: str,
    sheet: Annotated[Path | None, typer.Option(help="Save their crops, with ids, as one picture.")] = None,
    overwrite: Overwrite = False,
) -> None:
    """Print the id and the quality of each of a person's faces."""
    refuse_overwriting([sheet], [file], overwrite)
    with Gallery(file, create=False) as gallery:
        found = gallery.faces(name)
    if sheet:
        write_image(sheet, contact_sheet(found))
    for face in found:
        quality = face.quality and round(face.quality, 3)
        print_record(
            {"id": face.id, "name": face.name, "quality": quality, "has_crop": face.crop is not None}
        )


@command.command()
def review(file: shared.GalleryFile) -> None:
    """Look for one person under several names, and for several people under one."""
    with Gallery(file, create=False) as gallery:
        for mistake in gallery.review() or ["No likely mistake found"]:
            say(mistake)


@command.command()
def remove_faces(file: shared.GalleryFile, ids: FaceIds) -> None:
    """Erase faces from the file."""
    with Gallery(file, create=False) as gallery:
        gallery.remove_faces(ids)
    say(f"Faces erased: {len(set(ids))}")


@command.command()
def move_faces(
    file: shared.GalleryFile,
    ids: FaceIds,
    to: Annotated[str, typer.Option(help="The person, who may be new.")],
) -> None:
    """Give faces to another person."""
    with Gallery(file, create=False) as gallery:
        gallery.move_faces(ids, to)
    say(f"Faces moved to '{to}': {len(set(ids))}")


@command.command()
def rename(
    file: shared.GalleryFile,
    old: str,
    new: str,
    merge: Annotated[bool, typer.Option("--merge", help="Join with the person of that name.")] = False,
) -> None:
    """Give a person another name."""
    with Gallery(file, create=False) as gallery:
        gallery.rename(old, new, merge=merge)
    say(f"Renamed '{old}' to '{new}'")


@command.command()
def remove(file: shared.GalleryFile, names: list[str]) -> None:
    """Erase people's names, vectors and crops from the file."""
    with Gallery(file, create=False) as gallery:
        say(f"Faces erased: {gallery.remove(*names)}")


@command.command()
def reembed(
    file: shared.GalleryFile, embedder: shared.EmbedderName, preprocessing: shared.Preprocessing = None
) -> None:
    """Move the gallery to another embedder. It needs none of the original photos."""
    with Gallery(file, create=False) as gallery, progress_bar() as progress:
        gallery.reembed(Embedder(embedder, preprocessing=preprocessing), progress)
        say(f"Faces embedded with '{embedder}': {len(gallery)}")
