"""An open gallery answers from the file that is at its path now."""

import shutil
from pathlib import PurePosixPath, PureWindowsPath

import pytest

import fernface as ff
from fernface.recognition.database import file_uri
from fernface.video import names as track_names
from recognition_fixtures import random_vectors, write_toy_model

ROWS = random_vectors(3)


def make(path, name, row):
    """Galleries that differ in one early row, and in neither size nor count of changes."""
    with ff.Gallery(path) as gallery:
        gallery.add_vectors([name, "last"], ROWS[[row, 2]])
    return path


@pytest.mark.parametrize("restore", [shutil.copyfile, shutil.copy2, shutil.move])
def test_follows_a_restored_file_and_writes_to_it(restore, tmp_path):
    backup = make(tmp_path / "backup.db", "old", 1)
    with ff.Gallery(make(tmp_path / "live.db", "new", 0)) as gallery:
        assert [match.name for match in gallery.search(ROWS)] == ["new", None, "last"]
        restore(backup, gallery.path)
        assert [match.name for match in gallery.search(ROWS)] == [None, "old", "last"]
        gallery.add_vectors(["added"], ROWS[0])
    with ff.Gallery(tmp_path / "live.db") as gallery:
        assert list(gallery.people()) == ["added", "last", "old"]


def test_a_file_that_has_gone_names_nobody_until_it_is_back(tmp_path):
    with ff.Gallery(make(tmp_path / "live.db", "Ada", 0)) as gallery:
        gallery.search(ROWS)
        away = gallery.path.rename(tmp_path / "away.db")
        with pytest.raises(FileNotFoundError, match="no such gallery"):
            gallery.search(ROWS)
        away.rename(gallery.path)
        assert gallery.search(ROWS)[0].name == "Ada"


def test_follows_a_reembedding_by_someone_else(tmp_path, photo):
    with ff.Gallery(tmp_path / "people.db", threshold=0.9) as gallery, ff.Gallery(gallery.path) as other:
        gallery.enroll("Ada", photo)
        gallery.identify(photo)
        other.reembed(write_toy_model(tmp_path / "toy.onnx"))
        assert (gallery.identify(photo)[0].name, gallery.embedder.dimensions) == ("Ada", 16)


@pytest.mark.parametrize("change", ["remove", "damage"])
def test_a_track_loses_a_removed_name_within_a_second(change, tmp_path, photo, monkeypatch):
    faces, shown = ff.Tracker(min_size=60).update(photo, 0), []
    with ff.Gallery(tmp_path / "people.db") as gallery, ff.Gallery(gallery.path) as other:
        gallery.enroll("Ada", photo)
        monkeypatch.setattr(track_names, "monotonic", lambda: len(shown) / 10)
        naming = ff.video.TrackNames(gallery)
        for frame in range(40):
            if frame == 21:
                other.remove("Ada") if change == "remove" else gallery.path.write_bytes(b"half a copy")
            shown += naming.update(photo, faces, frame / 10)
    assert (set(shown[3:21]), set(shown[30:])) == ({"Ada"}, {None})


def test_a_missing_folder_is_an_error(tmp_path):
    with pytest.raises(FileNotFoundError, match="its folder does not exist"):
        ff.Gallery(tmp_path / "mistyped" / "people.db")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\photos\people.db"), "file:////nas/photos/people.db"),
        (PureWindowsPath(r"C:\my photos\é.db"), "file:///C:/my%20photos/%C3%A9.db"),
        (PurePosixPath("/a?b#c%d.db"), "file:///a%3Fb%23c%25d.db"),
    ],
)
def test_no_path_gives_sqlite_a_host_or_a_query(path, uri):
    assert file_uri(path) == uri


def test_removing_many_names_reads_the_file_once(tmp_path):
    def work(count):
        with ff.Gallery(tmp_path / f"{count}.db") as gallery:
            gallery.add_vectors(list(map(str, range(count))), random_vectors(count))
            steps = []
            gallery._database._current().set_progress_handler(lambda: steps.append(1), 100)
            assert gallery.remove(*map(str, range(0, count, 20))) == count // 20
        return len(steps)

    assert work(2000) < 5 * work(500)
