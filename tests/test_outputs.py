"""Runs on folders lose nothing and leak nothing: what they skip, replace and leave when they are stopped."""

import errno
import json
import os
import shutil
import signal
import stat
import subprocess
import sys
import time
import zipfile
from pathlib import Path, PureWindowsPath

import numpy as np
import pytest

import fernface as ff
from fernface._support.files import touch_like
from fernface._support.modelfile import BUNDLED
from fernface.bulk import photos as photos_module
from fernface.datasets.photos import read_photos

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and file modes")


@pytest.fixture
def head(photo):
    return photo[20:240, 110:340]


@pytest.fixture(autouse=True)
def album(tmp_path, head, monkeypatch):
    """Works in a folder with album/Ada/0.png to 3.png."""
    monkeypatch.chdir(tmp_path)
    for index in range(4):
        ff.write_image(f"album/Ada/{index}.png", head)
    return Path("album")


def names(folder):
    return sorted(path.name for path in Path(folder).rglob("[!.]*") if path.is_file())


@pytest.mark.parametrize(
    "folder", ["@eaDir", "#recycle", "#snapshot", "@Recycle", "$RECYCLE.BIN", "__MACOSX", ".Trashes", "crops"]
)
def test_every_walk_skips_what_no_person_put_there(cli, album, head, folder):
    if folder == "crops":
        cli("align", album / "Ada", "-o", album / folder)
    ff.write_image(album / folder / "x/9.png", head)
    for stem in ("Ada/0", f"{folder}/x/9"):
        (album / f"{stem}.pts").write_text("n_points: 2\n1 1\n2 2")
    with zipfile.ZipFile("album.zip", "w") as archive:
        for path in album.rglob("*"):
            archive.write(path)
    assert len(cli("find", album).records) == 4
    assert ff.datasets.read_identities(album).people == ["Ada"] * 4
    assert len(ff.datasets.read_landmarks(album)) == 1
    assert len(list(read_photos(album))) == len(list(read_photos("album.zip"))) == 4
    assert "9.png" in cli("find", album, album / folder).out


def test_a_folder_with_the_users_own_files_is_not_marked_as_output(cli, album, head):
    ff.write_image("all/mine/1.png", head)
    cli("find", album, "--draw", "all/mine")
    assert "1.png" in [Path(photo.path).name for photo in ff.bulk.Photos("all")]


@pytest.mark.parametrize("change", ["edited", "renamed"])
def test_an_output_that_the_user_made_their_own_is_kept(cli, album, head, change):
    cli("find", album / "Ada/0.png", "--draw", "out.png" if change == "edited" else "first.png")
    if change == "edited":
        ff.write_image("out.png", head[::-1])
    else:
        Path("first.png").rename("out.png")
    before = Path("out.png").read_bytes()
    assert cli("align", album / "Ada/0.png", "-o", "out.png").status == 1
    assert Path("out.png").read_bytes() == before
    assert cli("align", album / "Ada/0.png", "-o", "out.png", "--overwrite").status == 0
    assert ff.read_image("out.png").shape == (112, 112, 3)


def test_overwrite_never_replaces_an_input(cli, album):
    assert (
        "among the inputs" in cli("find", "album/Ada/0.png", "--draw", "album/Ada/0.png", "--overwrite").err
    )


def test_a_numbered_crop_neither_replaces_nor_removes_another_file(cli, album, head):
    ff.write_image("two.png", np.hstack([head, head]))
    ff.write_image("face-1.png", head)
    assert "face-1.png: exists" in cli("align", "two.png", "-o", "face.png").err
    cli("align", album / "Ada/0.png", "-o", "face-2.png")
    assert cli("align", album / "Ada/0.png", "-o", "face.png", "--overwrite").status == 0
    assert np.array_equal(ff.read_image("face-1.png"), head)
    assert Path("face-2.png").exists()


@pytest.mark.parametrize(
    ("target", "second", "left"),
    [("out", "out/a.png-1.png", "a.png-0.png"), ("out/face.png", "out/face-1.png", "face.png")],
)
def test_a_rerun_that_finds_fewer_faces_leaves_no_stale_crops(cli, head, target, second, left):
    ff.write_image("a.png", np.hstack([head] * 3))
    assert [cli("align", "a.png", "-o", target).status for _ in range(2)] == [0, 0]
    assert len(names("out")) == 3
    Path(second).unlink()
    for image, expected in ((head, [left]), (head * 0, [])):
        ff.write_image("a.png", image)
        cli("align", "a.png", "-o", target)
        assert names("out") == expected


def test_inputs_on_two_drives_are_named_by_their_drives():
    places = [PureWindowsPath(path) for path in (r"C:\a\1.jpg", r"D:\a\1.jpg", r"\\nas\photos\1.jpg")]
    root = photos_module._shared_folder([place.parent for place in places])
    found = [str(photos_module._name_below(root, place)) for place in places]
    assert found == [r"C\a\1.jpg", r"D\a\1.jpg", r"nas\photos\1.jpg"]


@pytest.fixture
def run_with(cli, monkeypatch):
    """Runs a command on one core, and calls `events[name]()` before the photo of that name is read."""

    def run(events, *arguments):
        look = ff.bulk.Find.look

        def eventful(job, photo, threads):
            events.get(Path(photo.path).name, lambda: None)()
            return look(job, photo, threads)

        with monkeypatch.context() as patch:
            patch.setattr(ff.bulk.Find, "look", eventful)
            return cli(*arguments, "--workers", 1)

    return run


def raising(error):
    def event():
        raise error

    return event


CTRL_C = {"3.png": raising(KeyboardInterrupt)}
FIND = ("find", "album", "-o", "out.jsonl")


def saved():
    records = map(json.loads, Path("out.jsonl").read_text().splitlines())
    return sorted((Path(r["path"]).name, len(r["faces"]) if "faces" in r else "error") for r in records)


@posix
def test_a_journal_is_as_private_as_its_output(run_with):
    Path("out.jsonl").touch(0o600)
    run_with(CTRL_C, *FIND)
    assert stat.S_IMODE(Path("out.jsonl.partial").stat().st_mode) == 0o600


@posix
def test_a_draft_gives_no_other_group_its_outputs_rights(monkeypatch):
    Path("out").touch(0o640)
    try:
        os.chown("out", -1, next((group for group in os.getgroups() if group != os.getgid()), 1))
    except OSError:
        pytest.skip("needs a second group")
    touch_like(Path("draft"), Path("out"))
    assert Path("draft").stat().st_gid == Path("out").stat().st_gid
    monkeypatch.setattr(os, "chown", lambda *_: raising(PermissionError)())
    touch_like(Path("other"), Path("out"))
    assert stat.S_IMODE(Path("other").stat().st_mode) == 0o600


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_draft(name):
    number = getattr(signal, name)
    command = ["morph", "album/Ada/0.png", "album/Ada/1.png", "-o", "out/a.avi", "--frames", "1000"]
    with subprocess.Popen(
        [sys.executable, "-m", "fernface", *command], preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as child:
        while child.poll() is None and not list(Path("out").glob(".fernface-*")):
            time.sleep(0.002)
        child.send_signal(number)
    assert (child.returncode, list(Path("out").iterdir())) == (128 + number, [])


def test_a_full_disk_stops_the_run_and_keeps_its_journal(cli, run_with):
    full = OSError(errno.ENOSPC, "No space left on device", "drawn/2.png-faces.jpg")
    result = run_with({"2.png": raising(full)}, *FIND)
    assert (result.status, result.err.count("No space"), Path("out.jsonl").exists()) == (1, 1, False)
    assert "after 2 photos" in cli(*FIND, "--resume").err
    assert saved() == [(f"{index}.png", 1) for index in range(4)]


@pytest.mark.parametrize("folder", ["album", "album/Ada"])
@pytest.mark.parametrize("mount_point", [False, True])
def test_a_drive_that_goes_away_stops_the_run_and_keeps_its_journal(cli, run_with, folder, mount_point):
    def unplug():
        Path(folder).rename("away")
        if mount_point:
            Path(folder).mkdir()

    assert "has gone" in run_with({"2.png": unplug}, *FIND).err
    assert cli(*FIND, "--resume").status == 1
    assert not Path("out.jsonl").exists()
    shutil.rmtree(folder, ignore_errors=True)
    Path("away").rename(folder)
    assert "after 2 photos" in cli(*FIND, "--resume").err
    assert saved() == [(f"{index}.png", 1) for index in range(4)]


def test_the_library_stops_too_when_a_drive_goes_away(album, monkeypatch):
    monkeypatch.setattr(ff.bulk.runner, "_LEAST_FOR_PROCESSES", 2)
    records = ff.bulk.run(ff.bulk.Find(), ff.bulk.Photos(album), workers=1)
    next(records)
    album.rename("away")
    with pytest.raises(OSError, match="has gone"):
        next(records)


def test_resume_reads_again_what_changed_or_could_not_be_opened(cli, run_with, album, head):
    locked = PermissionError(errno.EACCES, "Permission denied", str(album / "Ada/0.png"))
    assert "Permission denied" in run_with({"0.png": raising(locked), **CTRL_C}, *FIND).err
    ff.write_image(album / "Ada/1.png", np.hstack([head, head]))
    (album / "Ada/2.png").unlink()
    assert cli(*FIND, "--resume").status == 0
    assert saved() == [("0.png", 1), ("1.png", 2), ("3.png", 1)]
    assert "stamp" not in Path("out.jsonl").read_text()


def test_resume_refuses_another_model_under_the_same_name(cli, run_with):
    shutil.copy(BUNDLED / "detector.npz", "model.npz")
    run_with(CTRL_C, *FIND, "--detector", "model.npz")
    shutil.copy(BUNDLED / "area-filters.npz", "model.npz")
    assert "(detector's content)" in cli(*FIND, "--detector", "model.npz", "--resume").err


def test_resume_refuses_another_face_under_the_same_name(cli, run_with, head):
    identify = ("identify", "people.db", "album", "-o", "out.jsonl")
    with ff.Gallery("people.db") as gallery:
        gallery.enroll("Ada", head)
    run_with(CTRL_C, *identify)
    journal = Path("out.jsonl.partial").read_bytes()
    assert cli(*identify, "--resume").status == 0
    Path("out.jsonl.partial").write_bytes(journal)
    with ff.Gallery("people.db") as gallery:
        gallery.remove("Ada")
        gallery.enroll("Ada", head[:, ::-1])
    assert "(gallery's content)" in cli(*identify, "--resume").err
