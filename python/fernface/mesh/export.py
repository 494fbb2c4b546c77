"""Wavefront OBJ and binary PLY files."""

import os
import re
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fernface._support.arrays import Float64, Ints, UInt8
from fernface._support.files import StrPath, written_whole
from fernface.image import write_image


def format_of(path: StrPath) -> str:
    if (suffix := Path(path).suffix.lower()) not in (".obj", ".ply"):
        raise ValueError(f"{path}: expected the ending .obj or .ply")
    return suffix


def companions(path: StrPath) -> tuple[Path, Path]:
    """An OBJ's material and texture. Viewers split these names at spaces, and differ in their encoding."""
    stem = Path(path).stem
    plain = re.sub(r"^-|[^\w.-]", "_", stem, flags=re.ASCII)
    if plain != stem:
        plain += f"_{zlib.crc32(os.fsencode(stem)):08x}"
    return Path(path).with_name(f"{plain}.mtl"), Path(path).with_name(f"{plain}.texture.png")


def write_obj(
    path: StrPath,
    vertices: Float64,
    normals: Float64,
    triangles: Ints,
    uv: Float64 | None,
    texture: UInt8 | None,
) -> None:
    geometry = _lines("v %.7g %.7g %.7g", vertices) + _lines("vn %.4f %.4f %.4f", normals)
    corner = " {0}//{0}" if uv is None else " {0}/{0}/{0}"
    corners = np.array([corner.format(index + 1) for index in range(len(vertices))], object)
    faces = _lines("f%s%s%s", corners[triangles])
    with written_whole(path) as draft:
        if uv is None or texture is None:
            draft.write_bytes((geometry + faces).encode())
            return
        material, picture = companions(path)
        parts = [f"mtllib {material.name}\n", geometry, _lines("vt %.5f %.5f", uv), "usemtl skin\n", faces]
        draft.write_bytes("".join(parts).encode())
        with written_whole(material) as material_draft:
            lines = [
                "newmtl skin",
                "Ka 1 1 1",
                "Kd 1 1 1",
                "Ks 0 0 0",
                "illum 1",
                f"map_Kd {picture.name}",
                "",
            ]
            material_draft.write_bytes("\n".join(lines).encode())
            write_image(picture, texture)


def write_ply(
    path: StrPath, vertices: Float64, normals: Float64, triangles: Ints, colours: UInt8 | None
) -> None:
    properties = [f"float {name}" for name in ("x", "y", "z", "nx", "ny", "nz")]
    rows = np.hstack([vertices, normals]).astype("<f4").view(np.uint8)
    if colours is not None:
        properties += ["uchar red", "uchar green", "uchar blue"]
        rows = np.hstack([rows, colours])
    faces = np.hstack([np.full((len(triangles), 1), 3, np.uint8), triangles.astype("<i4").view(np.uint8)])
    header = [
        "ply",
        "format binary_little_endian 1.0",
        f"element vertex {len(vertices)}",
        *(f"property {text}" for text in properties),
        f"element face {len(triangles)}",
        "property list uchar int vertex_indices",
        "end_header\n",
    ]
    with written_whole(path) as draft:
        draft.write_bytes("\n".join(header).encode() + rows.tobytes() + faces.tobytes())


def _lines(pattern: str, rows: NDArray[Any]) -> str:
    return (pattern + "\n") * len(rows) % tuple(rows.ravel().tolist())
