from pathlib import Path
from typing import Annotated

import typer

from fernface.cli.outputs import Overwrite, refuse_overwriting
from fernface.cli.portraits import read_portrait
from fernface.cli.recognition import Face
from fernface.cli.terminal import print_record
from fernface.mesh import export
from fernface.mesh.reconstruction import MAX_SUBDIVISIONS, reconstruct


def command(
    photo: Annotated[Path, typer.Argument(help="A photo of a face.")],
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", help="An .obj, which gets a material and a texture beside it, or a .ply."
        ),
    ],
    subdivisions: Annotated[
        int, typer.Option(min=0, max=MAX_SUBDIVISIONS, help="Each makes a triangle four.")
    ] = 3,
    face: Face = None,
    overwrite: Overwrite = False,
) -> None:
    """Make a textured 3-D mesh of a face."""
    files = [output, *export.companions(output)] if export.format_of(output) == ".obj" else [output]
    refuse_overwriting(files, [photo], overwrite)
    image, found = read_portrait(photo, face)
    mesh = reconstruct(image, found, subdivisions)
    mesh.save(output)
    counts = {"vertices": len(mesh.vertices), "triangles": len(mesh.triangles)}
    print_record({"path": str(photo), "files": list(map(str, files)), **counts})
