"""What must stay the same for a run to be resumed."""

import hashlib
import json
from pathlib import Path
from typing import Any

import numpy as np
import typer

from fernface._support.modelfile import BUNDLED
from fernface.bulk import Photos
from fernface.detectors.detector import MODELS
from fernface.recognition import Snapshot

# These change how a run goes but not its records.
_FREE_OPTIONS = frozenset({"output_format", "resume", "workers", "ray", "overwrite"})


def run_settings(context: typer.Context, photos: Photos, gallery: Snapshot | None) -> dict[str, Any]:
    """The command and its options, and digests of its models and gallery. Messages show the keys."""
    options = {key: value for key, value in context.params.items() if key not in _FREE_OPTIONS}
    detector, landmarker = options["detector"], options.get("landmarker")
    settings = {
        **options,
        "command": context.command.name,
        "input folders that are there": photos.available,
        "detector's content": _digest(BUNDLED / MODELS[detector] if detector in MODELS else Path(detector)),
        "landmarker's content": _digest(Path(landmarker or BUNDLED / "landmarks-68.npz")),
    }
    if gallery is not None:
        people = hashlib.sha256(json.dumps(list(gallery.names)).encode())
        people.update(np.ascontiguousarray(gallery.vectors).data)
        settings["gallery's content"] = people.hexdigest()
        settings["embedder's content"] = gallery.embedder.fingerprint
        if (calibration := gallery.embedder.calibration_path).is_file():
            settings["calibration's content"] = _digest(calibration)
    return settings


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
