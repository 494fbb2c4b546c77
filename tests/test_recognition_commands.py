import numpy as np
import pytest

import fernface as ff
from fernface.image import write_image
from recognition_fixtures import write_toy_model


@pytest.fixture
def known(tmp_path, photo):
    folder = tmp_path / "known"
    write_image(folder / "Ada Lovelace" / "holiday" / "1.png", photo)
    write_image(folder / "Ada Lovelace" / "2.JPG", photo[:, ::-1])
    write_image(folder / "blank.png", np.zeros((60, 60), np.uint8))
    write_image(folder / "pair.png", np.hstack([photo[:256], photo[::2, ::2]]))
    (folder / "broken.jpg").write_text("not a photo")
    (folder / "notes.txt").write_text("ignored")
    return folder


def test_enroll_reports_and_skips_bad_photos(cli, known, tmp_path, photo_path):
    gallery = tmp_path / "people.db"
    first = cli("enroll", gallery, known)
    assert first.status == 1
    assert [record.get("name") for record in first.records] == [None] * 3 + ["Ada Lovelace"] * 2
    for words in ("blank.png: no face found", "pair.png: 2 faces found", "broken.jpg: not an image"):
        assert words in first.err
    assert "added: 0, there already: 2, skipped: 3" in cli("enroll", gallery, known).err
    assert cli("identify", gallery, photo_path).records[0]["faces"][0]["name"] == "Ada Lovelace"
    assert cli("enroll", gallery, known / "pair.png", "--face", "largest").records[0]["name"] == "pair"


def test_gallery_commands(cli, tmp_path, photo_path):
    gallery, name = tmp_path / "people.db", "\x1b[2J[bold]李"
    assert cli("enroll", gallery, photo_path, "--name", "Ada").status == 0
    renamed = cli("gallery", "rename", gallery, "Ada", name)
    listed = cli("gallery", "list", gallery)
    assert listed.records == [{"name": name, "faces": 1}]
    assert "\x1b" not in renamed.err + listed.out
    model = write_toy_model(tmp_path / "toy.onnx")
    assert cli("gallery", "reembed", gallery, "--embedder", model, "--preprocessing", "bgr").status == 0
    with ff.Gallery(gallery) as opened:
        assert (opened.embedder.path, opened.embedder.preprocessing) == (model, "bgr")
    model.unlink()
    assert "nobody is enrolled" in cli("gallery", "remove", gallery, "Ada").err
    assert cli("gallery", "remove", gallery, name).status == 0
    assert cli("gallery", "list", gallery).records == []


def test_mistakes_leave_no_gallery(cli, tmp_path, photo_path):
    gallery = tmp_path / "people.db"
    for arguments in (
        ("enroll", gallery, tmp_path / "missing"),
        ("enroll", gallery, tmp_path),
        ("enroll", gallery, photo_path, "--embedder", "nope"),
        ("enroll", gallery, photo_path, "--face", "left"),
        ("gallery", "list", gallery),
        ("identify", gallery, photo_path),
    ):
        outcome = cli(*arguments)
        assert (outcome.status, outcome.err[:9], gallery.exists()) == (1, "fernface:", False)


def test_verify(cli, known, photo_path):
    (record,) = cli("verify", photo_path, known / "Ada Lovelace" / "2.JPG").records
    assert record["same"] is True
    assert record["score"] > record["threshold"] > 0
    assert not ff.verify(photo_path, known / "Ada Lovelace" / "2.JPG", threshold=1)
    assert "pair.png: 2 faces" in cli("verify", photo_path, known / "pair.png").err
    assert cli("verify", photo_path, known / "pair.png", "--largest").records[0]["same"]


@pytest.mark.parametrize("enrolled", [1, 4])
def test_a_small_gallery_keeps_its_rate_among_people_of_one_studio(data, tmp_path, enrolled):
    embedder, people = ff.Embedder(), []
    for folder in sorted(path for path in (data / "orl").iterdir() if path.is_dir()):
        found = ((path, ff.find_faces(path)) for path in sorted(folder.iterdir()))
        people.append(np.vstack([embedder.embed(path, faces[:1]) for path, faces in found]))
    strangers, known = [], []
    for first in range(0, len(people), enrolled):
        inside, outside = people[first : first + enrolled], people[:first] + people[first + enrolled :]
        with ff.Gallery(tmp_path / f"{first}.db") as gallery:
            gallery.add_vectors([str(row) for row in range(enrolled)], [faces[0] for faces in inside])
            strangers += [match.name is not None for match in gallery.search(np.vstack(outside))]
            for row, faces in enumerate(inside):
                known += [match.name == str(row) for match in gallery.search(faces[1:])]
    assert np.mean(strangers) < 0.015  # 1% on average over the photos that might be enrolled
    assert np.mean(known) > 0.9


def test_real_people(cli, data, tmp_path):
    neutral, smiling = (
        sorted((data / "london" / f"{mood}_front").iterdir()) for mood in ("neutral", "smiling")
    )
    assert cli("enroll", tmp_path / "people.db", *neutral[:6]).status == 0
    names = [r["faces"][0]["name"] for r in cli("identify", tmp_path / "people.db", *smiling[:12]).records]
    assert names[:6] == [path.stem for path in neutral[:6]]
    assert names[6:] == [None] * 6
