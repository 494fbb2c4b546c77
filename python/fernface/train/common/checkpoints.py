"""Resuming a training run from its own partial model, and from no other."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from fernface._support.files import StrPath
from fernface._support.modelfile import ModelFile


def fingerprint(arrays: Iterable[NDArray[Any]], settings: object) -> str:
    digest = hashlib.sha256(repr(settings).encode())
    for array in arrays:
        digest.update(array.tobytes())
    return digest.hexdigest()


def resume(checkpoint: StrPath | None, untrained: ModelFile) -> ModelFile:
    """The checkpoint if there is one. Its metadata's "run" must be the untrained model's."""
    if checkpoint is None or not Path(checkpoint).exists():
        return untrained
    model = ModelFile.load(checkpoint)
    if model.metadata.get("run") != untrained.metadata["run"]:
        raise ValueError(f"{checkpoint}: it comes from other data or settings; remove it to start again")
    return model
