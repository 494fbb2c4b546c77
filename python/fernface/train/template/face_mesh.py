"""MediaPipe's face mesh, in a process of its own.

Its last release with the weights inside needs Python 3.12 or older, and its own NumPy and OpenCV.
"""

import os
import pickle
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fernface._support.arrays import Float64, UInt8

_NEEDS = "FERNFACE_MEDIAPIPE_PYTHON must name a Python, 3.12 or older, that has mediapipe==0.10.21"


class Meshes(NamedTuple):
    points: list[Float64 | None]  # for each image, (468, 3) in pixels, or None if it shows no face
    seconds: float  # spent in MediaPipe, without the transfer


@contextmanager
def face_mesh(*, static: bool) -> Iterator[Callable[[Sequence[UInt8]], Meshes]]:
    """A function of RGB images. Unless `static`, they are the frames of one video, across calls too."""
    if not (python := os.environ.get("FERNFACE_MEDIAPIPE_PYTHON")):
        raise ImportError(_NEEDS)
    # -I keeps this process's PYTHONPATH and the script's folder out of the worker's imports.
    command = [python, "-I", str(Path(__file__).with_name("face_mesh_worker.py")), "static" * static]
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log) as worker,
    ):

        def process(images: Sequence[UInt8]) -> Meshes:
            assert worker.stdin
            assert worker.stdout
            try:
                # As plain bytes, since one NumPy cannot read the pickles of another.
                pickle.dump([(image.shape, image.tobytes()) for image in images], worker.stdin)
                worker.stdin.flush()
                meshes, seconds = pickle.load(worker.stdout)
            except BrokenPipeError, EOFError:
                worker.communicate()
                log.seek(0)
                last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise ImportError(f"MediaPipe stopped ({last_words}); {_NEEDS}") from None
            scales = ((image.shape[1], image.shape[0], image.shape[1]) for image in images)
            pairs = zip(meshes, scales, strict=True)
            return Meshes([np.multiply(mesh, scale) if mesh else None for mesh, scale in pairs], seconds)

        try:
            yield process
        finally:
            worker.kill()
