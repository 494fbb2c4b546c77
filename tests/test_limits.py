"""The stated limits refuse at once, in a process whose memory is capped."""

import subprocess
import sys
import zipfile

import numpy as np
import pytest
from PIL import Image

pytestmark = [pytest.mark.unsanitized, pytest.mark.skipif(sys.platform != "linux", reason="needs rlimits")]

CAPPED = """
import resource, sys, numpy as np, fernface as ff
resource.setrlimit(resource.RLIMIT_AS, (800 << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
try:
    eval(sys.argv[1])
except ValueError as error:
    print(error)
"""
PIXELS, BYTES, POINTS = "220,000,000 pixels", "1024 MiB", "4096"
MANY = "*np.random.default_rng(0).random((2, 50000, 2))"


@pytest.fixture(scope="module")
def oversized(tmp_path_factory):
    folder = tmp_path_factory.mktemp("oversized")
    Image.new("1", (15000, 15000)).save(folder / "huge.png", compress_level=1)
    with zipfile.ZipFile(folder / "huge.npz", "w") as archive:
        archive.writestr("starts.npy", np.zeros(8).tobytes())
        archive.infolist()[0].file_size = 3 << 30
    with (folder / "sparse").open("wb") as file:
        file.truncate(3 << 30)
    return folder


@pytest.mark.parametrize(
    ("call", "limit"),
    [
        ("ff.read_image('huge.png')", PIXELS),
        ("ff.find_faces(np.broadcast_to(np.float32(0), (20000, 20000, 3)))", PIXELS),
        ("ff.find_faces(np.zeros((20, 2_000_000), np.uint8))", "1048576 pixels"),
        ("ff.warp.affine(np.zeros((9, 9)), np.eye(2, 3), (50000, 50000))", PIXELS),
        ("ff.align(np.zeros((9, 9)), np.random.default_rng(0).random((68, 2)), size=50000)", "size"),
        ("ff.Landmarker('huge.npz')", BYTES),
        ("ff.Detector('huge.npz')", BYTES),
        ("ff.Detector('sparse')", BYTES),
        ("ff.Embedder('sparse')", BYTES),
        ("ff.datasets.read_wider('sparse')", "256 MiB"),
        ("ff.datasets.read_landmarks('sparse')", "256 MiB"),
        (f"ff.geometry.ThinPlateSpline({MANY})", POINTS),
        (f"ff.warp.thin_plate(np.zeros((9, 9)), {MANY})", POINTS),
        ("ff.Layout('many', 10**9)", POINTS),
    ],
)
def test_input_past_a_limit_is_refused_within_800_mb(oversized, call, limit, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    message = subprocess.check_output([sys.executable, "-c", CAPPED, call], cwd=oversized, text=True)
    assert limit.replace(",", "") in message.replace(",", "")
