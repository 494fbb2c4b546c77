"""The worker process that runs MediaPipe, here with a stand-in for that package."""

import sys

import numpy as np
import pytest

from fernface.train.template.face_mesh import face_mesh

STAND_IN = """
import runpy, sys
from contextlib import nullcontext
from types import SimpleNamespace as Record

def process(image):
    print("chatter", flush=True)
    face = Record(landmark=[Record(x=0.5, y=0.5, z=float(image[0, 0, 2]))])
    return Record(multi_face_landmarks=[face] if image.any() else None)

solution = Record(FaceMesh=lambda static_image_mode: nullcontext(Record(process=process)))
sys.modules["mediapipe"] = Record(__spec__=None, solutions=Record(face_mesh=solution))
sys.argv = sys.argv[2:]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def use_python(script, tmp_path, monkeypatch):
    python = tmp_path / "python"
    python.write_text(f"#!{sys.executable}\n{script}")
    python.chmod(0o700)
    monkeypatch.setenv("FERNFACE_MEDIAPIPE_PYTHON", str(python))


def test_meshes_come_back_in_pixels(tmp_path, monkeypatch):
    use_python(STAND_IN, tmp_path, monkeypatch)
    image = np.full((4, 6, 3), (0, 0, 2), np.uint8)
    with face_mesh(static=True) as process:
        for _ in range(2):
            (found, missed), seconds = process([image, 0 * image])
            assert (found.tolist(), missed) == ([[3, 2, 12]], None)
            assert seconds > 0


@pytest.mark.parametrize("side", [2, 1000])
def test_a_worker_that_stops_gives_its_reason(side, tmp_path, monkeypatch):
    use_python("raise ImportError('no mediapipe here')", tmp_path, monkeypatch)
    with pytest.raises(ImportError, match="no mediapipe here"), face_mesh(static=True) as process:
        process([np.zeros((side, side, 3), np.uint8)])


def test_the_python_must_be_named(monkeypatch):
    monkeypatch.delenv("FERNFACE_MEDIAPIPE_PYTHON", raising=False)
    with pytest.raises(ImportError, match="FERNFACE_MEDIAPIPE_PYTHON"), face_mesh(static=True):
        pass
