import importlib.util
import itertools
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

import fernface as ff
from bulk_jobs import Crashing
from fernface.bulk import Photo, Photos, private_ray
from fernface.bulk.journal import open_journal
from fernface.image import write_image

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="kills workers by signal")
COUNT = 300  # enough for processes


@pytest.fixture(scope="module")
def many(tmp_path_factory, photo):
    folder = tmp_path_factory.mktemp("many")
    write_image(folder / "0.jpg", photo[20:240:2, 110:340:2])
    for index in range(1, COUNT):
        shutil.copy(folder / "0.jpg", folder / f"{index}.jpg")
    (folder / "7.jpg").write_bytes(b"")
    return folder


def test_a_file_that_kills_its_worker_gets_the_blame_alone(many):
    records = list(ff.bulk.run(Crashing("40.jpg"), Photos(many), workers=2))
    assert [Path(record["path"]).name for record in records] == [f"{index}.jpg" for index in range(COUNT)]
    assert [index for index, record in enumerate(records) if "error" in record] == [40]
    assert records[0]["faces"][0]["process"] != os.getpid()


def test_any_failure_on_a_file_is_its_record(photo_path):
    (record,) = ff.bulk.run(lambda photo, threads: {}["exif"], Photos(photo_path))
    assert record["error"].endswith("unexpected KeyError: 'exif'")


def test_photos_are_drawn_only_as_records_are_taken(many):
    drawn = itertools.count()
    endless = (Photo(str(many / "0.jpg"), str(index)) for index in drawn)
    records = ff.bulk.run(Crashing("none"), endless, workers=2)
    assert [record["faces"][0]["name"] for record in itertools.islice(records, 1000)] == list(
        map(str, range(1000))
    )
    records.close()
    assert next(drawn) < 1200


def test_a_killed_run_leaves_no_worker_and_resumes(cli, many, tmp_path):
    output = tmp_path / "out.jsonl"
    journal = tmp_path / "out.jsonl.partial"
    arguments = ["find", many, "-o", output, "--detector", "viola-jones"]
    command = [sys.executable, "-m", "fernface", *arguments, "--workers", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as child:
        while child.poll() is None and not (journal.exists() and journal.stat().st_size > 10_000):
            time.sleep(0.002)
        child.kill()
        child.communicate(timeout=20)  # ends only when the workers have let go of the pipe
    assert journal.exists()
    assert cli(*arguments, "--resume", "--workers", 1).status == 1
    assert output.read_text() == cli(*arguments[:2], *arguments[4:], "--workers", 1).out


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_to_all_processes_leaves_a_journal_and_no_draft(cli, many, tmp_path, name):
    journal = tmp_path / "out.jsonl.partial"
    arguments = ["find", many, "-o", tmp_path / "out.jsonl", "--draw", tmp_path / "drawn"]
    arguments += ["--detector", "viola-jones"]
    command = [sys.executable, "-m", "fernface", *arguments, "--workers", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as child:
        while child.poll() is None and not (journal.exists() and journal.stat().st_size > 10_000):
            time.sleep(0.002)
        os.killpg(child.pid, getattr(signal, name))
        said = child.communicate(timeout=60)[1]
    assert child.returncode == 128 + getattr(signal, name)
    assert "Traceback" not in said
    assert [path.name for path in tmp_path.rglob(".fernface-*")] == [".fernface-output"]
    assert cli(*arguments, "--resume", "--workers", 1).err.count("fernface:") == 0
    assert len((tmp_path / "out.jsonl").read_text().splitlines()) == COUNT


def test_two_runs_cannot_share_a_journal(tmp_path):
    with open_journal(tmp_path / "out.csv", {}, False), pytest.raises(OSError, match="another run"):  # noqa: SIM117
        with open_journal(tmp_path / "out.csv", {}, True):
            pass


def test_a_folder_that_cannot_be_listed_is_reported_and_the_rest_go_on(tmp_path, monkeypatch):
    for name in ("a", "b"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "x.jpg").touch()
    scandir = os.scandir

    def refusing(path):
        if Path(path).name == "a":
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    assert [Path(photo.path) for photo in Photos(tmp_path)] == [tmp_path / "b" / "x.jpg", tmp_path / "a"]


def test_a_cluster_that_does_not_answer_is_reported_at_once(cli, photo_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        result = cli("find", photo_path, "--ray", f"127.0.0.1:{unused.getsockname()[1]}")
    assert (result.status, result.out) == (1, "")
    assert "no cluster answers" in result.err


RAY_RUN = """
import pathlib, sys, bulk_jobs, fernface.cli.commands.find as find, fernface as ff
find.Find = lambda *_: bulk_jobs.Crashing("150.jpg", pathlib.Path(sys.argv[2]), ff.bulk.Find())
ff.cli.main(["find", sys.argv[1], "--ray", "--workers", "2"])
"""


@pytest.mark.skipif(not importlib.util.find_spec("ray"), reason="needs Ray")
def test_ray_gives_the_same_records_though_a_worker_is_killed(cli, many, tmp_path):
    paths = [str(Path(__file__).parent), *filter(None, [os.environ.get("PYTHONPATH")])]
    result = subprocess.run(
        [sys.executable, "-c", RAY_RUN, many, tmp_path / "killed"],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(paths), "HOME": str(tmp_path)},
        capture_output=True, text=True, timeout=300, check=False,
    )  # fmt: skip
    assert (tmp_path / "killed").exists(), result.stderr
    assert result.stdout == cli("find", many, "--workers", 1).out, result.stderr


@pytest.mark.skipif(not importlib.util.find_spec("ray"), reason="needs Ray")
@pytest.mark.skipif(not shutil.which("strace"), reason="strace is not installed")
@pytest.mark.unsanitized
def test_a_private_ray_of_one_worker_stays_on_this_machine(cli, photo_path, tmp_path):
    tracer = ["strace", "--seccomp-bpf", "-f", "-e", "trace=connect", "-o", tmp_path / "trace"]
    result = subprocess.run(
        [*tracer, sys.executable, "-m", "fernface", "find", photo_path, "--ray", "--workers", "1"],
        env={**os.environ, "HOME": str(tmp_path)}, capture_output=True, text=True, timeout=300, check=False,
    )  # fmt: skip
    assert result.stdout == cli("find", photo_path).out, result.stderr
    calls = [line for line in (tmp_path / "trace").read_text().splitlines() if "AF_INET" in line]
    assert calls
    assert [call for call in calls if '127.0.0.1"' not in call and '"::1"' not in call] == []


def test_a_private_ray_starts_only_on_the_releases_that_the_extra_allows(cli, photo_path, monkeypatch):
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    bounds = (*private_ray.OLDEST, *private_ray.FIRST_UNCHECKED)
    assert project["optional-dependencies"]["ray"] == ["ray[data]>={}.{},<{}.{}".format(*bounds)]
    monkeypatch.setitem(sys.modules, "ray", SimpleNamespace(__version__="3.0.0"))
    before = dict(os.environ)
    assert "Ray 3.0.0 is not known to stay off the network" in cli("find", photo_path, "--ray").err
    assert os.environ == before
