import numpy as np
import pytest

import fernface as ff
from fernface.layouts import FACE_81, HELEN_194, KEY_7, convert
from shapes import posed


def test_68_to_7_picks_the_key_points():
    face = posed(10, 5, 3).astype(np.float32)
    assert np.array_equal(convert(face, 7), face[[36, 39, 42, 45, 30, 48, 54]])
    assert convert([face, face], KEY_7).shape == (2, 7, 2)


def test_81_has_the_papers_counts():
    parts = ["jaw", "mouth", "nose", "left_eye", "right_eye", "left_brow", "right_brow"]
    assert [len(FACE_81.part(name)) for name in parts] == [19, 18, 10, 9, 9, 8, 8]


def test_194_to_81_keeps_parts_and_mirror_pairs():
    helen = np.random.default_rng(0).normal(size=(194, 2))
    mirrored = convert(helen[list(HELEN_194.mirror)], 81)
    np.testing.assert_allclose(mirrored, convert(helen, 81)[list(FACE_81.mirror)], atol=1e-6)
    for name in FACE_81.parts:
        marked = np.zeros((194, 2))
        marked[HELEN_194.part(name)] = 1
        assert (convert(marked, 81)[FACE_81.part(name)] == 1).all()


@pytest.mark.parametrize(("source", "target"), [(68, 81), (81, 194), (194, 68), (7, 68)])
def test_conversions_that_would_guess_are_refused(source, target):
    with pytest.raises(ValueError, match="without guessing"):
        convert(np.zeros((source, 2)), target)


def test_training_81_points_from_helens_files(tmp_path, photo, cli):
    random = np.random.default_rng(0)
    shape = random.uniform(20, 80, (194, 2))
    (tmp_path / "annotation").mkdir()
    for name in range(8):
        ff.image.write_image(tmp_path / "images" / f"{name}.png", photo[:100, name * 40 :][:, :100])
        lines = [f"{x} , {y}" for x, y in shape + random.normal(size=shape.shape)]
        (tmp_path / "annotation" / f"{name}.txt").write_text("\n".join([str(name), *lines]))
    small = ["--stages", 1, "--ferns", 4, "--samples", 64, "--threads", 1, "-o", tmp_path / "81.npz"]
    outcome = cli(
        "train", "landmarks", tmp_path / "images", "--helen", tmp_path / "annotation", "--points", 81, *small
    )
    assert outcome.status == 0, outcome.err
    assert ff.Landmarker(tmp_path / "81.npz").layout == FACE_81
