"""Mistakes are noticed, and can be put right."""

import shutil

import numpy as np
import pytest
from PIL import Image, ImageFilter

import fernface as ff
from recognition_fixtures import another_person, random_vectors


@pytest.fixture
def gallery(tmp_path):
    with ff.Gallery(tmp_path / "people.db") as opened:
        yield opened


@pytest.fixture(scope="module")
def pair(photo):
    """Two people side by side, and their faces from left to right."""
    image = np.hstack([photo, another_person()])
    faces = ff.find_faces(image)
    return image, faces[faces.boxes[:, 0].argsort()]


def names(gallery, image, faces=None):
    return [match.name for match in gallery.identify(image, faces)]


def test_a_face_enrolled_under_another_name_moves(gallery, photo, caplog):
    gallery.enroll("wrong", photo)
    # As another release's landmarker would place it.
    face = ff.find_faces(photo)
    assert gallery.enroll(
        "right", photo, ff.Faces(face.boxes, face.scores, face.landmarks + 1, face.confidence)
    )
    assert (gallery.people(), names(gallery, photo)) == ({"right": 1}, ["right"])
    assert "was enrolled as 'wrong', and is now 'right'" in caplog.text
    assert b"wrong" not in gallery.path.read_bytes()


def test_another_face_of_the_photo_replaces_the_first(gallery, pair, caplog):
    image, faces = pair
    gallery.enroll("Ada", image, faces[0])
    assert gallery.enroll("Ada", image, faces[1])
    assert names(gallery, image, faces) == [None, "Ada"]
    assert "replaces another" in caplog.text


def test_two_people_of_one_photo_can_be_swapped(gallery, pair):
    image, faces = pair
    for order in (["Ada", "Grace"], ["Grace", "Ada"]):
        for name, face in zip(order, faces, strict=True):
            gallery.enroll(name, image, face)
        assert (names(gallery, image, faces), len(gallery)) == (order, 2)


def test_faces_are_listed_moved_and_removed(gallery, photo):
    gallery.add_vectors(["Ada", "other"], random_vectors(2))
    gallery.enroll("Ada", photo)
    bare, pictured = gallery.faces("Ada")
    assert (bare.crop, pictured.crop.shape, len(ff.find_faces(pictured.crop))) == (None, (220, 220, 3), 1)
    assert pictured.quality == pytest.approx(gallery.identify(photo)[0].quality, abs=1e-4)
    for change in (gallery.remove_faces, lambda ids: gallery.move_faces(ids, "Grace")):
        with pytest.raises(ValueError, match="there is no face"):
            change([bare.id, 10**30])
        with pytest.raises(TypeError, match="ids: expected"):
            change("12")
    assert gallery.people() == {"Ada": 2, "other": 1}
    gallery.move_faces(np.array([pictured.id]), "Grace")
    assert names(gallery, photo) == ["Grace"]
    gallery.remove_faces([pictured.id, pictured.id])
    assert (names(gallery, photo), gallery.people()) == ([None], {"Ada": 1, "other": 1})
    assert b"JFIF" not in gallery.path.read_bytes()
    with pytest.raises(ValueError, match="nobody is enrolled as 'Grace'"):
        gallery.faces("Grace")


def test_face_commands(cli, gallery, photo, tmp_path):
    for image in (photo, photo[:, ::-1]):
        gallery.enroll("Ada", image)
    first, second = cli("gallery", "faces", gallery.path, "Ada", "--sheet", tmp_path / "ada.png").records
    assert 0.5 < first["quality"] <= 1
    assert len(ff.find_faces(tmp_path / "ada.png")) == 2
    assert cli("gallery", "move-faces", gallery.path, first["id"], "--to", "Grace").status == 0
    assert "'Ada', 'Grace' seem to be one person" in cli("gallery", "review", gallery.path).err
    assert cli("gallery", "remove-faces", gallery.path, second["id"]).status == 0
    assert gallery.people() == {"Grace": 1}


def test_enrolment_notices_one_person_under_several_names(cli, tmp_path, photo):
    for name, image in (("1", photo), ("2", photo[:, ::-1]), ("other", another_person())):
        ff.write_image(tmp_path / "Ada" / f"{name}.png", image)
    assert "'1', '2' seem to be one person" in cli("enroll", tmp_path / "people.db", tmp_path / "Ada").err


def test_enrolment_notices_several_people_under_one_name(cli, data, tmp_path):
    for mood in ("neutral", "smiling"):
        for person, path in enumerate(sorted((data / "london" / f"{mood}_front").iterdir())[:4]):
            folder = tmp_path / "known" / ("family" if person < 2 else "") / str(person)
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, folder)
    notices = cli("enroll", tmp_path / "people.db", tmp_path / "known").err.splitlines()[:-1]
    assert [notice[:30] for notice in notices] == ["'family' seems to be 2 people "]


@pytest.mark.parametrize(
    ("flaw", "spoil"),
    [
        ("dark", lambda photo: (photo * 0.02 + np.random.default_rng(0).normal(8, 6, photo.shape)).clip(0)),
        ("blurred", lambda photo: np.asarray(Image.fromarray(photo).filter(ImageFilter.GaussianBlur(8)))),
    ],
)
def test_a_useless_face_is_refused_with_its_flaw(flaw, spoil, gallery, photo):
    with pytest.raises(ValueError, match=f"too {flaw}.* to be recognised"):
        gallery.enroll("Ada", spoil(photo).astype(np.uint8), ff.find_faces(photo))
    assert len(gallery) == 0


def test_enrolment_names_a_linked_folder_that_it_skips(cli, tmp_path, photo):
    for path in ("known/Ada.png", "elsewhere/1.png"):
        ff.write_image(tmp_path / path, photo)
    (tmp_path / "known" / "Grace").symlink_to(tmp_path / "elsewhere")
    assert "Grace: a link to a folder" in cli("enroll", tmp_path / "people.db", tmp_path / "known").err
