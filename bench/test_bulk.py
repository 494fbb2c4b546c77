"""Whole commands, start-up included. Memory is read from Linux's /proc."""

import contextlib
import itertools
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import face_recognition
import pytest

import fernface as ff
from fernface.image import walk_images, write_image
from fernface.recognition.flaws import PoorFaceError
from tables import Table

BULK = Table("bulk", "Whole commands on folders of LFW photos, start-up included.", "Measure")


@pytest.fixture(scope="module")
def lfw(data):
    return list(walk_images(data / "lfw"))


def command(*arguments):
    return [sys.executable, "-m", "fernface", *map(str, arguments)]


def seconds_for(*arguments):
    start = time.perf_counter()
    subprocess.run(command(*arguments), check=True)
    return time.perf_counter() - start


def linked(folder, paths, count):
    """One folder with `count` links to the photos."""
    folder.mkdir()
    for index, path in zip(range(count), itertools.cycle(paths)):
        (folder / f"IMG_{index}{path.suffix}").symlink_to(path)
    return folder


def peak_megabytes(*arguments):
    """The sum of the peaks of the command's process and its workers."""
    peaks = {}
    with subprocess.Popen(command(*arguments)) as run:
        while run.poll() is None:
            with suppress(OSError, IndexError):
                lists = Path(f"/proc/{run.pid}/task").glob("*/children")
                for process in [str(run.pid), *" ".join(path.read_text() for path in lists).split()]:
                    peaks[process] = int(
                        Path(f"/proc/{process}/status").read_text().split("VmHWM:")[1].split()[0]
                    )
            time.sleep(0.05)
    assert run.returncode == 0
    return sum(peaks.values()) / 1024


def test_two_cores(data, lfw, tmp_path, race, report):
    def find(workers):
        return lambda: seconds_for("find", data / "lfw", "-o", tmp_path / "out.jsonl", "--workers", workers)

    seconds = race(find(2), rounds=3, one=find(1))
    one, two = seconds["one"], seconds["fernface"]
    report(BULK, "`find` on LFW, photos a second on one core", {"Result": len(lfw) / one})
    report(BULK, "`find` on LFW, two cores against one, times", {"Result": one / two})


def test_memory(lfw, tmp_path, report):
    """Half-size photos keep this quick. One flat folder is the hardest case, since its names are sorted."""
    small = [tmp_path / f"{path.stem}.jpg" for path in lfw[::77]]
    for path, copy in zip(lfw[::77], small, strict=True):
        write_image(copy, ff.read_image(path)[::2, ::2])
    options = "-o", tmp_path / "out.jsonl", "--workers", 2, "--min-size", 50
    few, many = (
        peak_megabytes("find", linked(tmp_path / str(n), small, n), *options) for n in (7_700, 77_000)
    )
    (tmp_path / "out.jsonl").unlink()
    report(BULK, "`find`, peak memory of all processes at 77,000 files, MB", {"Result": many})
    report(
        BULK, "`find`, peak memory at 77,000 files in one folder against 7,700, times", {"Result": many / few}
    )


def test_identify(lfw, tmp_path, report):
    with ff.Gallery(tmp_path / "people.db") as gallery:
        for path in lfw[::77]:
            with contextlib.suppress(PoorFaceError):
                gallery.enroll(path.stem, path, face="largest")
    photos = linked(tmp_path / "photos", lfw[::2], 3000)
    ours = (
        seconds_for("identify", tmp_path / "people.db", photos, "-o", tmp_path / "out.csv", "--workers", 1)
        / 3000
    )
    start = time.perf_counter()
    for path in lfw[::200]:
        image = face_recognition.load_image_file(path)
        face_recognition.face_encodings(image, face_recognition.face_locations(image))
    theirs = (time.perf_counter() - start) / len(lfw[::200])
    report(
        BULK, "`identify` on LFW with 100 people enrolled, ms per photo on one core", {"Result": 1e3 * ours}
    )
    report(BULK, "`identify` against face_recognition's locate and encode, times", {"Result": theirs / ours})
