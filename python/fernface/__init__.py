"""Face detection, landmarks, warping and recognition, offline on a CPU."""

import importlib
import os
from typing import TYPE_CHECKING

from fernface import simd
from fernface._support.version import VERSION

if TYPE_CHECKING:
    from fernface import alignment as alignment
    from fernface import bulk as bulk
    from fernface import classify as classify
    from fernface import datasets as datasets
    from fernface import describe as describe
    from fernface import geometry as geometry
    from fernface import head as head
    from fernface import layouts as layouts
    from fernface import mesh as mesh
    from fernface import train as train
    from fernface import video as video
    from fernface import warp as warp
    from fernface.alignment import align as align
    from fernface.detectors.detector import Detector as Detector
    from fernface.drawing import draw as draw
    from fernface.embedding import Embedder as Embedder
    from fernface.faces import Faces as Faces
    from fernface.image import read_image as read_image
    from fernface.image import write_image as write_image
    from fernface.landmarker import Landmarker as Landmarker
    from fernface.layouts import Layout as Layout
    from fernface.pipeline import find_faces as find_faces
    from fernface.recognition import Gallery as Gallery
    from fernface.recognition import Match as Match
    from fernface.recognition import verify as verify
    from fernface.tracking import Tracker as Tracker

__version__ = VERSION

# Names load on first use, so that a program pays only for the parts that it calls.
_SUBMODULES = (
    "alignment",
    "classify",
    "bulk",
    "datasets",
    "describe",
    "geometry",
    "head",
    "layouts",
    "mesh",
    "train",
    "video",
    "warp",
)
_HOMES = {
    "Detector": "detectors",
    "Embedder": "embedding",
    "Faces": "faces",
    "Gallery": "recognition",
    "Landmarker": "landmarker",
    "Layout": "layouts",
    "Match": "recognition",
    "align": "alignment",
    "Tracker": "tracking",
    "draw": "drawing",
    "find_faces": "pipeline",
    "read_image": "image",
    "verify": "recognition",
    "write_image": "image",
}
__all__ = ["simd"]
__all__ += [*_SUBMODULES, *_HOMES]

# onnxruntime and Ray report usage unless told not to before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _SUBMODULES:
            return importlib.import_module(f"fernface.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module 'fernface' has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(f"fernface.{_HOMES[name]}"), name)
        return globals()[name]


def __dir__() -> list[str]:
    return sorted(__all__)
