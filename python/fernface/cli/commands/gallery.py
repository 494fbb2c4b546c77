from typing import Annotated

import typer

from fernface.cli import recognition as shared
from fernface.cli.terminal import print_record, progress_bar, say
from fernface.embedding import Embedder
from fernface.recognition import Gallery

command = typer.Typer(help="List, rename and remove the people in a gallery.", no_args_is_help=True)


@command.command("list")
def list_people(file: shared.GalleryFile) -> None:
    """Print each person's name and number of faces."""
    with Gallery(file, create=False) as gallery:
        for name, faces in gallery.people().items():
            print_record({"name": name, "faces": faces})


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
    file: shared.GalleryFile, embedder: shared.EmbedderName, preprocessing: shared.Preprocessing = "rgb"
) -> None:
    """Move the gallery to another embedder. It needs none of the original photos."""
    with Gallery(file, create=False) as gallery, progress_bar() as progress:
        gallery.reembed(Embedder(embedder, preprocessing=preprocessing), progress)
        say(f"Faces embedded with '{embedder}': {len(gallery)}")
