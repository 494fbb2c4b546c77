"""What every command promises: no network, and outputs whole or not at all."""

import importlib.util
import json
import pkgutil
import shutil
import stat
import subprocess
import sys

import pytest

import every_command
import fernface as ff
from fernface._support.files import written_whole

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs strace, rlimits and file modes")


@pytest.fixture(scope="module")
def inputs(tmp_path_factory, photo):
    every_command.write_inputs(folder := tmp_path_factory.mktemp("inputs"), photo)
    return folder


@pytest.fixture
def folder(inputs, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(inputs, tmp_path / "work"))
    return tmp_path / "work"


def run(commands, under):
    """Each command's status, and all that they said."""
    done = subprocess.run(
        [*under, sys.executable, every_command.__file__, *commands], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout.splitlines()[-1]), done.stderr


def test_the_list_holds_every_command():
    for package, prefix in (("commands", ""), ("train", "train "), ("evaluate", "evaluate ")):
        for module in pkgutil.iter_modules(importlib.import_module(f"fernface.cli.{package}").__path__):
            name = prefix + module.name.replace("_", "-")
            assert any(command.startswith(f"{name} ") for command in every_command.COMMANDS), name


@pytest.mark.unsanitized
@pytest.mark.skipif(not shutil.which("strace"), reason="strace is not installed")
def test_no_command_opens_a_network_socket(folder):
    display = ["xvfb-run", "--auto-servernum"] if shutil.which("xvfb-run") else []
    impossible = () if display else ("webcam",)
    if not importlib.util.find_spec("torch"):
        impossible += ("train detector", "train embedder")
    commands = [command for command in every_command.COMMANDS if not command.startswith(impossible)]
    tracer = ["strace", "--seccomp-bpf", "-f", "-e", "trace=socket,execve", "-o", "trace"]
    statuses, said = run(commands, [*display, *tracer])
    assert statuses == dict.fromkeys(commands, 0), said
    trace = (folder / "trace").read_text()
    assert "execve" in trace
    assert "AF_INET" not in trace


# One for each writer. The file's name comes last.
WRITERS = [
    *(f"find a.png -o out.{ending}" for ending in ("jsonl", "csv", "parquet")),
    "find a.png --draw out.jpg",
    "align a.png -o out.png",
    *(f"morph a.png a.png --frames 3 -o out.{ending}" for ending in ("gif", "mp4", "mkv", "avi")),
    *(f"mesh a.png --subdivisions 0 -o out.{ending}" for ending in ("obj", "ply")),
    "track clip.mp4 -o track.jsonl",
    "track clip.mp4 --draw track.mov",
    "train landmarks faces/few --stages 1 --ferns 64 --samples 64 -o out.npz",
    "evaluate landmarks faces/few --plot plot.png",
]


def test_a_full_disk_is_reported_and_leaves_the_old_file(folder):
    with ff.video.write_video("clip.mp4", 10) as clip:
        clip.write("a.png")
    outputs = [folder / command.split()[-1] for command in WRITERS]
    for path in outputs:
        path.write_text("old")
    before = set(folder.iterdir())
    commands = [f"{command} --overwrite" for command in WRITERS]
    statuses, said = run(commands, ["prlimit", "--fsize=1000"])
    assert statuses == dict.fromkeys(commands, 1)
    assert [path.name for path in outputs if path.read_bytes() != b"old"] == []
    assert said.count("fernface: ") == len(WRITERS)
    assert ".fernface-" not in said
    # A bulk run keeps its journal, to be resumed.
    assert {path.suffix for path in set(folder.iterdir()) - before} <= {".partial"}


TRAINERS = [
    "train asm faces/few -o out.npz",
    "train template faces -o out.npz",
    "train area-filters faces/few --backgrounds empty -o out.npz",
    "train detector boxes.txt -o out.npz",
    "train embedder people --teacher bundled -o out.onnx",
]
OTHER_WRITERS = [
    "align a.png -o crops --records out.csv",
    "webcam --source clip.mp4 --record out.mp4",
    "evaluate identification people --train 1 --plot plot.png",
    "evaluate verification people --plot plot.png",
    "gallery faces people.db a --sheet sheet.png",
]


def test_no_command_replaces_a_file_that_is_not_its_own(folder, cli):
    with ff.video.write_video("clip.mp4", 10) as clip:
        clip.write("a.png")
    outputs = {command: command.split()[-1] for command in (*WRITERS, *TRAINERS, *OTHER_WRITERS)}
    outputs["mesh a.png -o face.obj"] = "face.texture.png"
    outputs["train calibration faces --embedder copy.onnx"] = "copy.calibration.npz"
    for command, name in outputs.items():
        if command.startswith(("train detector", "train embedder")) and not importlib.util.find_spec("torch"):
            continue
        (folder / name).write_text("mine")
        result = cli(*command.split())
        assert (result.status, (folder / name).read_text()) == (1, "mine"), command
        assert f"{name}: exists" in result.err
        assert "--overwrite" in result.err
        (folder / name).unlink()


def test_every_writer_replaces_its_own_output(folder, cli):
    with ff.video.write_video("clip.mp4", 10) as clip:
        clip.write("a.png")
    for command in WRITERS:
        assert [cli(*command.split()).status for _ in range(2)] == [0, 0], command


def test_records_are_utf8_whatever_the_locale(photo_path, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    path = shutil.copy(photo_path, tmp_path / "\u9854.jpg")
    table = subprocess.check_output([sys.executable, "-m", "fernface", "find", path, "--format", "csv"])
    assert str(path) in table.decode()


def test_a_private_file_stays_private(tmp_path):
    (path := tmp_path / "names.csv").touch(0o600)
    with written_whole(path) as draft:
        draft.write_text("new")
        assert stat.S_IMODE(draft.stat().st_mode) == 0o600
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", 0o600)
