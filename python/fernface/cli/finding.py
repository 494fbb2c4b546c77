"""Options of the commands that look for faces."""

from pathlib import Path
from typing import Annotated

import typer

from fernface.detectors import Detector
from fernface.detectors.detector import DEFAULT_MODEL, MODELS, checked_min_size
from fernface.landmarker import Landmarker

DetectorName = Annotated[
    str, typer.Option("--detector", help=f"{', '.join(MODELS)}, or a model, cascade or YuNet file.")
]
Threshold = Annotated[
    float | None,
    typer.Option(help="Lowest detector score to keep, 0 to 1.", show_default="the detector's own"),
]
LandmarkerPath = Annotated[
    Path | None, typer.Option("--landmarker", help="A landmark model.", show_default="68 points")
]
MinSize = Annotated[
    float | None,
    typer.Option(help="Height of the smallest face, in pixels.", show_default="suits each image"),
]
DEFAULT_DETECTOR = DEFAULT_MODEL


def model_files(detector: str, landmarker: Path | None) -> list[Path]:
    return [path for path in (Path(detector), landmarker) if path and path.is_file()]


def load_models(
    detector: str, threshold: float | None, landmarker: Path | None, min_size: float | None
) -> tuple[Detector, Landmarker]:
    """Also checks `min_size`, so that a bad one fails once and not on every image."""
    checked_min_size(min_size, (1, 1))
    return Detector(detector, threshold), Landmarker(landmarker)
