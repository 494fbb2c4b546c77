"""Whole runs in a process of their own: no network, and limits that hold under a memory cap."""

import json
import shutil
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from PIL import Image

import fernface as ff

pytestmark = [
    pytest.mark.unsanitized,
    pytest.mark.skipif(sys.platform != "linux", reason="needs strace and rlimits"),
]

COMMANDS = [
    "find a.jpg --draw drawn.png",
    "align a.jpg -o crop.png --method frontal",
    "morph a.jpg a.jpg -o morph.mp4 --frames 3",
    "mesh a.jpg -o face.obj",
    "enroll people.db a.jpg",
    "identify people.db a.jpg",
    "verify a.jpg a.jpg",
    "gallery list people.db",
    "track morph.mp4",
    "train landmarks faces -o model.npz --stages 1 --ferns 64 --samples 64",
    "evaluate landmarks faces --model model.npz --plot errors.png",
]
RUN_ALL = """
import json, sys
from fernface.cli import main
for command in json.loads(sys.argv[1]):
    try:
        main(command.split())
    except SystemExit as stop:
        assert not stop.code, command
"""


@pytest.mark.skipif(not shutil.which("strace"), reason="strace is not installed")
def test_no_command_opens_a_network_socket(photo_path, tmp_path):
    (tmp_path / "faces").mkdir()
    for name in ("a.jpg", "faces/a.jpg"):
        shutil.copy(photo_path, tmp_path / name)
    rows = "\n".join(f"{x} {y}" for x, y in ff.find_faces(photo_path).landmarks[0] + 1)
    (tmp_path / "faces/a.pts").write_text(f"n_points: 68\n{rows}")
    tracer = ["strace", "--seccomp-bpf", "-f", "-e", "trace=network,execve", "-o", "trace"]
    subprocess.run([*tracer, sys.executable, "-c", RUN_ALL, json.dumps(COMMANDS)], cwd=tmp_path, check=True)
    trace = (tmp_path / "trace").read_text()
    assert "execve" in trace
    assert "AF_INET" not in trace


CAPPED = """
import resource, numpy as np, fernface as ff
resource.setrlimit(resource.RLIMIT_AS, (800 << 20,) * 2)
try:
    {call}
except ValueError as error:
    print(error)
"""


@pytest.mark.parametrize(
    ("call", "limit"),
    [
        ("ff.read_image('huge.png')", "178,000,000 pixels"),
        ("ff.find_faces(np.broadcast_to(np.float32(0), (20000, 20000, 3)))", "178,000,000 pixels"),
        ("ff.Landmarker('huge.npz')", "1024 MiB"),
        ("ff.Detector('huge.npz')", "1024 MiB"),
        ("ff.geometry.ThinPlateSpline(*np.random.default_rng(0).random((2, 50000, 2)))", "4096|4,096"),
        ("ff.Layout('many', 10**9)", "4096"),
    ],
)
def test_input_past_a_limit_is_refused_within_800_mb(oversized, call, limit, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    message = subprocess.check_output(
        [sys.executable, "-c", CAPPED.format(call=call)], cwd=oversized, text=True
    )
    assert any(text in message for text in limit.split("|"))


@pytest.fixture(scope="module")
def oversized(tmp_path_factory):
    folder = tmp_path_factory.mktemp("oversized")
    Image.new("1", (15000, 15000)).save(folder / "huge.png", compress_level=1)
    with zipfile.ZipFile(folder / "huge.npz", "w") as archive:
        archive.writestr("starts.npy", np.zeros(8).tobytes())
        archive.infolist()[0].file_size = 3 << 30
    return folder
