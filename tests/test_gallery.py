import pickle
import sqlite3
import stat
import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fernface as ff
from fernface._support.arrays import unit_rows
from fernface.recognition import table
from recognition_fixtures import another_person, random_vectors, write_toy_model


@pytest.fixture(scope="module")
def embedder():
    return ff.Embedder()


@pytest.fixture
def gallery(tmp_path, embedder):
    with ff.Gallery(tmp_path / "people.db", embedder) as opened:
        yield opened


def test_names_the_enrolled_and_no_one_else(gallery, photo):
    (match,) = gallery.identify(photo)
    assert (match.name, match.score) == (None, -1)
    gallery.add_vectors(["someone"], random_vectors(1))
    assert gallery.identify(photo)[0].name is None
    assert gallery.enroll("Ada", photo)
    (match,) = gallery.identify(photo[:, ::-1])
    assert (match.name, len(match.box)) == ("Ada", 4)
    assert gallery.identify(photo, ff.find_faces(photo))[0].score == pytest.approx(1, abs=1e-5)
    assert gallery.identify(np.zeros((80, 80), np.uint8)) == []
    with ff.Gallery(gallery.path) as again:
        assert (again.people(), "Ada" in again, len(again)) == ({"Ada": 1, "someone": 1}, True, 2)


def test_a_photo_twice_adds_nothing(gallery, photo, photo_path):
    assert [gallery.enroll("Ada", image) for image in (photo_path, photo, photo[:, ::-1])] == [
        True,
        False,
        True,
    ]
    assert len(gallery) == 2


def test_needs_exactly_one_face_or_a_choice(gallery, photo):
    pair = np.hstack([photo[:256, :400], np.pad(another_person()[::4, ::4], ((0, 128), (0, 0), (0, 0)))])
    with pytest.raises(ValueError, match="no face found"):
        gallery.enroll("Ada", np.zeros((80, 80), np.uint8))
    with pytest.raises(ValueError, match="2 faces found"):
        gallery.enroll("Ada", pair)
    for choice, message in ((2, "no face 2"), (-1, "no face -1"), ("left", "expected an index")):
        with pytest.raises(ValueError, match=message):
            gallery.enroll("Ada", pair, face=choice)
    assert len(gallery) == 0
    gallery.enroll("large", pair, face="largest")
    faces = ff.find_faces(pair)
    gallery.enroll("small", pair, face=int(faces.boxes[:, 0].argmax()))
    assert [match.name for match in sorted(gallery.identify(pair), key=lambda m: m.box)] == ["large", "small"]


def test_search_is_exact_across_blocks_and_threads(tmp_path, embedder, monkeypatch):
    monkeypatch.setattr(table, "_MANY_ROWS", 1)
    known, queries = random_vectors(700), random_vectors(300, seed=1)
    with ff.Gallery(tmp_path / "people.db", embedder, threshold=-1) as gallery:
        gallery.add_vectors([str(row) for row in range(700)], known.astype(np.float64) * 1e30)
        found = [int(match.name) for match in gallery.search(queries)]
    assert found == (queries @ known.T / np.linalg.norm(known, axis=1)).argmax(axis=1).tolist()


@pytest.mark.parametrize("dimensions", [2, 17, 128, 1024, 1025])
def test_the_8_bit_scan_is_exact_among_near_ties(dimensions, on_every_level):
    rng = np.random.default_rng(dimensions)
    rows = unit_rows(
        (rng.normal(size=dimensions) + rng.normal(0, 0.02, (540, dimensions))).astype(np.float32)
    )
    known = table.VectorTable.empty(500, dimensions)
    known.fill(0, rows[:500])
    assert (np.abs(known.codes - rows[:500] / known.steps[:, None]) < 0.5001).all()
    exact = rows[500:] @ rows[:500].T
    batches = np.split(rows[500:], [1, 7])  # some are scanned one by one, and some in blocks
    for found in on_every_level(lambda: list(map(known.nearest, batches))):
        best, scores = map(np.concatenate, zip(*found, strict=True))
        np.testing.assert_allclose(exact[np.arange(40), best], exact.max(axis=1), atol=1e-6)
        np.testing.assert_allclose(scores, exact.max(axis=1), atol=1e-6)


def test_a_batch_finds_the_first_of_equal_rows(on_every_level):
    rows = unit_rows(random_vectors(5))
    known = table.VectorTable.empty(10, rows.shape[1])
    known.fill(0, np.vstack([rows, rows]))
    for found, _ in on_every_level(lambda: known.nearest(rows)):
        assert found.tolist() == [0, 1, 2, 3, 4]
    assert known.first(0).nearest(rows)[0].tolist() == [-1] * 5


def test_threshold_rises_with_size_and_strictness(gallery):
    gallery.add_vectors("one", random_vectors(1))
    (small,) = gallery.search(random_vectors(1))
    gallery.add_vectors(["many"] * 500, random_vectors(500, seed=1))
    with ff.Gallery(gallery.path, false_accept_rate=1e-4) as strict:
        (large,), (strictest,) = gallery.search(random_vectors(1)), strict.search(random_vectors(1))
    assert small.threshold < large.threshold < strictest.threshold < 1
    with ff.Gallery(gallery.path, threshold=0.25) as fixed:
        assert fixed.search(random_vectors(1))[0].threshold == 0.25


def test_sees_another_writer_and_a_roster_does_not(gallery, embedder):
    rows = random_vectors(3)
    gallery.add_vectors(["a", "b"], rows[:2])
    before = pickle.loads(pickle.dumps(gallery.roster()))
    with ff.Gallery(gallery.path, embedder) as other:
        other.add_vectors(["c"], rows[2:])
        assert [match.name for match in gallery.search(rows)] == ["a", "b", "c"]
        other.remove("a")
        other.rename("b", "d")
    assert [match.name for match in gallery.search(rows)] == [None, "d", "c"]
    assert [match.name for match in before.search(rows)] == ["a", "b", None]


def test_names_are_any_text(gallery):
    @settings(max_examples=25, derandomize=True, deadline=None, database=None)
    @given(
        st.text(min_size=1).filter(str.strip)
        | st.sampled_from(["'; DROP TABLE faces;--", "007", "a\0b", "%"])
    )
    def round_trip(name):
        gallery.add_vectors([name], random_vectors(1))
        assert gallery.search(random_vectors(1))[0].name == unicodedata.normalize("NFC", name).strip()
        assert gallery.remove(unicodedata.normalize("NFD", name)) == 1

    round_trip()
    for name in ("", "  ", "x" * 1001, "\udc80"):
        with pytest.raises(ValueError, match="name: expected"):
            gallery.add_vectors([name], random_vectors(1))


def test_removing_erases_the_bytes(gallery, photo):
    gallery.add_vectors([f"other {row}" for row in range(300)], random_vectors(300))
    gallery.enroll("Ada Lovelace", photo)
    vector = gallery.embedder.embed(photo, ff.find_faces(photo))[0].tobytes()[:32]
    traces = (b"Lovelace", vector, b"JFIF")
    assert all(trace in gallery.path.read_bytes() for trace in traces)
    with pytest.raises(ValueError, match="nobody is enrolled as 'typo'"):
        gallery.remove("Ada Lovelace", "typo")
    assert gallery.remove("Ada Lovelace") == 1
    assert not any(trace in gallery.path.read_bytes() for trace in traces)
    assert (len(gallery), list(gallery.path.parent.iterdir())) == (300, [gallery.path])
    assert stat.S_IMODE(gallery.path.stat().st_mode) == 0o600


def test_rename_merges_only_when_asked(gallery):
    gallery.add_vectors(["a", "b"], random_vectors(2))
    with pytest.raises(ValueError, match="enrolled already"):
        gallery.rename("a", "b")
    gallery.rename("a", "b", merge=True)
    assert gallery.people() == {"b": 2}


def test_models_never_mix_and_reembedding_moves_all(gallery, embedder, tmp_path, photo):
    toy = write_toy_model(tmp_path / "toy.onnx")
    gallery.enroll("Ada", photo)
    with pytest.raises(ValueError, match="reembed"):
        ff.Gallery(gallery.path, toy)
    with ff.Gallery(gallery.path, threshold=0.99) as moved:
        moved.reembed(toy)
        assert moved.identify(photo)[0].name == "Ada"
    with pytest.raises(ValueError, match="cannot be compared"):
        gallery.enroll("Ada", photo[:, ::-1])
    write_toy_model(toy, seed=1)
    with ff.Gallery(gallery.path, threshold=0.97) as stale:
        with pytest.raises(ValueError, match="another version"):
            stale.identify(photo)
        stale.reembed(embedder)
        assert stale.identify(photo)[0].name == "Ada"


def test_reembedding_is_all_or_nothing(gallery, tmp_path, photo):
    toy = write_toy_model(tmp_path / "toy.onnx")
    for image in (photo, photo[:, ::-1]):
        gallery.enroll("Ada", image)
    before = gallery.path.read_bytes()

    def interrupt(step, done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        gallery.reembed(toy, interrupt)
    assert gallery.path.read_bytes() == before
    gallery.add_vectors(["bare"], random_vectors(1))
    before = gallery.path.read_bytes()
    with pytest.raises(ValueError, match=r"'bare'.*nothing was changed"):
        gallery.reembed(toy)
    assert gallery.path.read_bytes() == before


def test_bad_arguments_change_nothing(gallery, tmp_path):
    for names, rows, message in (
        (["a"], np.ones((1, 5)), r"expected shape \(N, \d+\)"),
        (["a"], random_vectors(2), "one for each of 2"),
        (["a", "b"], random_vectors(2) * [[1], [0]], "row 1 is all zeros"),
        (["a"], random_vectors(1) * np.nan, "finite"),
    ):
        with pytest.raises(ValueError, match=message):
            gallery.add_vectors(names, rows)
    assert len(gallery) == 0
    for options in (
        {"false_accept_rate": 1},
        {"threshold": 60},
        {"threshold": 0.5, "false_accept_rate": 0.1},
    ):
        with pytest.raises(ValueError, match=r"threshold|rate"):
            ff.Gallery(tmp_path / "new.db", **options)
    with pytest.raises(FileNotFoundError, match="no such gallery"):
        ff.Gallery(tmp_path / "new.db", create=False)
    assert not (tmp_path / "new.db").exists()


def test_closed_and_newer_galleries_say_so(gallery):
    gallery.close()
    with pytest.raises(ValueError, match="closed"):
        len(gallery)
    db = sqlite3.connect(gallery.path)
    db.execute("PRAGMA user_version = 2")
    db.close()
    with pytest.raises(ValueError, match="has format 2"):
        ff.Gallery(gallery.path)
