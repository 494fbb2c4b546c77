"""Crashes, full disks, rival writers and foreign files lose nothing."""

import contextlib
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import fernface as ff
from recognition_fixtures import mutations, random_vectors

PRELUDE = """
import os, signal, sys
import numpy as np
import fernface as ff
gallery, photo = ff.Gallery(sys.argv[1]), ff.read_image(sys.argv[2])
face = ff.find_faces(photo)
def enroll(name):
    # Each name has a photo of its own, which differs in a corner.
    photo[-1, :40] = np.frombuffer(name.encode().ljust(40), np.uint8)[:, None]
    gallery.enroll(name, photo, face)
"""


@pytest.fixture
def start(tmp_path, photo_path):
    def run(script):
        command = [sys.executable, "-c", PRELUDE + script, tmp_path / "people.db", photo_path]
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    return run


def checked_people(path):
    with ff.Gallery(path) as gallery, contextlib.closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("SELECT count(*) FROM portraits").fetchone()[0] == len(gallery)
        return list(gallery.people())


def test_killed_in_mid_enrolment(start, tmp_path):
    child = start("""
enroll("kept")
db = gallery._database._connection
db.execute("PRAGMA cache_size = 1")  # so that the half-made change reaches the file
changes = db.total_changes
def die_at_commit(sql):
    if sql.startswith("COMMIT") and db.total_changes > changes:
        os.kill(os.getpid(), signal.SIGKILL)
db.set_trace_callback(die_at_commit)
enroll("lost")
""")
    child.communicate(timeout=120)
    assert child.returncode == -9
    assert (tmp_path / "people.db-journal").exists()
    assert checked_people(tmp_path / "people.db") == ["kept"]


def test_full_disk(start, tmp_path):
    child = start("""
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))
try:
    for index in range(100):
        enroll(f"{index:03}")
        print(f"{index:03}")
except OSError as error:
    print(error, gallery.identify(photo, face)[0].name)
""")
    *committed, message = child.communicate(timeout=120)[0].splitlines()
    assert "people.db" in message
    assert message.endswith(" 000")
    assert checked_people(tmp_path / "people.db") == committed


def test_two_writers_make_and_fill_one_gallery(start, tmp_path):
    script = """
for index in range(20):
    enroll(f"{os.getpid()} {index}")
    enroll(f"both {index}")
"""
    children = [start(script), start(script)]
    for child in children:
        child.communicate(timeout=120)
    assert [child.returncode for child in children] == [0, 0]
    with ff.Gallery(tmp_path / "people.db") as gallery:
        assert len(gallery) == 60
    assert len(checked_people(tmp_path / "people.db")) == 60


def test_threads_share_a_gallery(tmp_path):
    rows = random_vectors(24)
    with ff.Gallery(tmp_path / "people.db") as gallery, ThreadPoolExecutor(4) as pool:

        def add_and_find(row):
            gallery.add_vectors([str(row)], rows[row])
            return int(gallery.search(rows[row])[0].name)

        assert list(pool.map(add_and_find, range(24))) == list(range(24))


@pytest.mark.parametrize("kind", ["photo", "one byte", "database", "database with a log"])
def test_other_files_are_refused_and_left_alone(kind, tmp_path, photo_path):
    path = tmp_path / "other.db"
    if kind.startswith("database"):
        with contextlib.closing(sqlite3.connect(tmp_path / "live.db", isolation_level=None)) as db:
            db.execute(f"PRAGMA journal_mode = {'WAL' if 'log' in kind else 'DELETE'}")
            db.execute("CREATE TABLE faces (name)")
            for file in tmp_path.glob("live.db*"):
                (tmp_path / file.name.replace("live", "other")).write_bytes(file.read_bytes())
    else:
        path.write_bytes(photo_path.read_bytes() if kind == "photo" else b"\n")
    before = path.read_bytes(), path.stat().st_mode
    with pytest.raises(ValueError, match="not a fernface gallery"):
        ff.Gallery(path)
    assert (path.read_bytes(), path.stat().st_mode) == before


def test_damaged_galleries_give_clear_errors(tmp_path):
    path, embedder, rows = tmp_path / "people.db", ff.Embedder(), np.eye(random_vectors(1).size)[:5]
    with ff.Gallery(path, embedder) as gallery:
        gallery.add_vectors(list("abcde"), rows)
    original = np.frombuffer(path.read_bytes(), np.uint8)
    used, refused = np.flatnonzero(original), 0
    for changed in mutations(original[used].tobytes(), 200):
        damaged = original.copy()
        damaged[used[: len(changed)]] = np.frombuffer(changed, np.uint8)
        path.write_bytes(damaged.tobytes())
        try:
            with ff.Gallery(path, embedder) as gallery:
                assert len(gallery.search(rows)) == 5
                gallery.people()
        except ValueError, OSError:
            refused += 1
    assert refused > 50
