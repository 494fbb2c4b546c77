"""A gallery of this release opens, whole, in every later one.

data/gallery-format-1.db holds the sample photo, its mirror image, and a bare vector. Never rewrite it:
a new format gets a file of its own.
"""

import contextlib
import shutil
import sqlite3
from pathlib import Path

import numpy as np
import pytest

import fernface as ff
from recognition_fixtures import random_vectors

PEOPLE = {"Astronaut": 1, "Bare": 1, "Mirrored é李": 1}


@pytest.fixture
def stored(tmp_path):
    return Path(shutil.copy(Path(__file__).parent / "data" / "gallery-format-1.db", tmp_path))


@pytest.fixture
def released(tmp_path):
    """The sample photo and a bare vector, as release 0.1 wrote them."""
    return Path(shutil.copy(Path(__file__).parent / "data" / "gallery-0.1.db", tmp_path))


@pytest.fixture
def outdated(stored):
    """As if of a model that no release has any more."""
    with contextlib.closing(sqlite3.connect(stored)) as db, db:
        db.execute("UPDATE embedder SET fingerprint = 'of an earlier model'")
        db.execute("UPDATE faces SET vector = ?", [np.eye(128, dtype="<f4")[0].tobytes()])
    return stored


def names(gallery, photo):
    return [gallery.identify(image)[0].name for image in (photo, photo[:, ::-1])]


def test_format_1_opens_whole(stored, photo):
    with ff.Gallery(stored) as gallery:
        assert gallery.people() == PEOPLE
        gallery.remove("Bare")
        assert set(names(gallery, photo)) <= {"Astronaut", "Mirrored é李"}
        assert not gallery.enroll("Mirrored é李", photo[:, ::-1])
        gallery.remove("Mirrored é李")
        gallery.rename("Astronaut", "Ada")
        gallery.reembed("bundled")
        assert names(gallery, photo) == ["Ada", "Ada"]


@pytest.mark.parametrize("embedder", [None, "bundled", "small"])
def test_bare_vectors_of_the_first_release_stay_with_its_network(released, embedder, photo):
    with ff.Gallery(released, embedder) as gallery:
        assert gallery.enroll("Astronaut", photo[10:])
        assert gallery.embedder.fingerprint == ff.Embedder("small").fingerprint
        assert gallery.search(np.random.default_rng(0).normal(size=128))[0].name == "Bare"
        assert (names(gallery, photo), gallery.outdated) == (["Astronaut"] * 2, False)


def test_photos_of_the_first_release_are_searched_with_todays_network(released, photo):
    with ff.Gallery(released) as gallery:
        gallery.remove("Bare")
    with ff.Gallery(released) as gallery:
        assert gallery.embedder.fingerprint == ff.Embedder().fingerprint
        assert names(gallery, photo) == ["Astronaut"] * 2


@pytest.mark.parametrize("embedder", [None, "bundled"])
def test_an_outdated_gallery_names_people_without_being_written(outdated, embedder, photo):
    with ff.Gallery(outdated, embedder) as gallery:
        gallery.remove("Bare", "Mirrored é李")
        before = outdated.read_bytes()
        assert (gallery.outdated, names(gallery, photo)) == (True, ["Astronaut"] * 2)
    assert outdated.read_bytes() == before


def test_adding_to_an_outdated_gallery_moves_it_first(outdated, photo):
    with ff.Gallery(outdated) as gallery, ff.Gallery(outdated) as reader:
        gallery.remove("Bare", "Mirrored é李")
        assert reader.identify(photo)[0].name == "Astronaut"
        gallery.add_vectors(["new"], random_vectors(1))
        assert not reader.outdated
        assert [reader.identify(photo)[0].name, reader.search(random_vectors(1))[0].name] == [
            "Astronaut",
            "new",
        ]


def test_outdated_bare_vectors_are_neither_compared_nor_lost(outdated, photo):
    before = outdated.read_bytes()
    with ff.Gallery(outdated) as gallery:
        for use in (gallery.identify, lambda image: gallery.enroll("Ada", image)):
            with pytest.raises(ValueError, match=r"'Bare'.*the file of the model that made them"):
                use(photo)
        assert gallery.people() == PEOPLE
    assert outdated.read_bytes() == before


def test_the_earlier_models_file_serves_its_bare_vectors(tmp_path):
    with ff.Gallery(tmp_path / "people.db") as gallery:
        gallery.add_vectors(["Bare"], random_vectors(1))
        for file in (gallery.embedder.path, gallery.embedder.calibration_path):
            shutil.copy(file, tmp_path)
    with ff.Gallery(tmp_path / "people.db", tmp_path / ff.Embedder().path.name) as gallery:
        assert gallery.search(random_vectors(1))[0].name == "Bare"


def test_the_command_says_how_to_move_it(cli, outdated, photo_path):
    assert cli("gallery", "remove", outdated, "Bare", "Mirrored é李").status == 0
    outcome = cli("identify", outdated, photo_path)
    assert (outcome.records[0]["faces"][0]["name"], "reembed" in outcome.err) == ("Astronaut", True)
    assert cli("gallery", "reembed", outdated, "--embedder", "bundled").status == 0
    assert "reembed" not in cli("identify", outdated, photo_path).err
