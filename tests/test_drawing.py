import unicodedata
from dataclasses import replace

import numpy as np
import pytest

import fernface as ff
from fernface.drawing import draw_lines, fonts


@pytest.fixture(scope="module")
def faces(photo):
    return ff.find_faces(photo)


def test_draw_marks_the_face_on_a_copy(photo, faces):
    changed = (ff.draw(photo, faces) != photo).any(axis=2)
    x, y = faces.landmarks[0].round().astype(int).T
    assert changed[y, x].all()
    assert not changed[250:].any()
    assert (ff.draw(photo, faces, ["Ada"]) != ff.draw(photo, faces)).any()
    np.testing.assert_array_equal(ff.draw(photo, faces, "Ada"), ff.draw(photo, faces, ["Ada"]))
    np.testing.assert_array_equal(ff.draw(photo, faces[:0]), photo)


def test_a_line_covers_the_pixels_near_its_segment():
    random, pixels = np.random.default_rng(0), np.indices((40, 30)).T
    for trial in range(200):
        start, end = random.uniform(-20, 60, (2, 2))
        end = np.where([trial % 2, trial % 3], end, start)  # also upright, level, and a dot
        width, picture = random.uniform(0.5, 12), np.zeros((30, 40, 3), np.uint8)
        draw_lines(picture, start, end, width, (255, 0, 0))
        along = ((pixels - start) @ (end - start) / max(np.sum((end - start) ** 2), 1e-12)).clip(0, 1)
        distance = np.linalg.norm(pixels - start - along[..., None] * (end - start), axis=2)
        np.testing.assert_allclose(picture[:, :, 0], 255 * (width / 2 + 0.5 - distance).clip(0, 1), atol=2)


@pytest.mark.parametrize("scale", [0, -1, 1e-3, 1e8])
def test_faces_of_any_size_can_be_drawn(photo, faces, scale):
    wild = replace(faces, boxes=faces.boxes * scale, landmarks=faces.landmarks * scale)
    assert ff.draw(photo, wild, ["Ada"]).shape == photo.shape


@pytest.mark.parametrize(("first", "second"), ["ễệ", "ЖЯ", "بت", "王明"])
def test_labels_in_other_scripts_get_their_own_letters(photo, faces, first, second):
    if not fonts._first_with(first):
        pytest.skip("no font for this script is installed")
    labels = f"#1 {first}", f"#1 {second}", unicodedata.normalize("NFD", f"#1 {first}")
    one, other, decomposed = (ff.draw(photo, faces, [label]) for label in labels)
    assert (one != other).any()
    np.testing.assert_array_equal(one, decomposed)


@pytest.mark.parametrize("label", ["\n", "a\0b\udc80\t", "\U0010fffd", "x" * 100_000, 7], ids=range(5))
def test_any_label_is_drawn_above_its_box(photo, faces, label):
    rows = np.flatnonzero((ff.draw(photo, faces, [label]) != ff.draw(photo, faces)).any(axis=(1, 2)))
    assert faces.boxes[0, 1] - 30 < rows.min() < rows.max() <= faces.boxes[0, 1]


def test_a_mirrored_overlay_is_the_mirror_image(photo, faces):
    layers = "landmarks", "mesh"
    plain, mirrored = (ff.video.annotate(photo, faces, None, layers, mirror) for mirror in (False, True))
    assert (plain != photo).any()
    np.testing.assert_allclose(mirrored[:, ::-1], plain, atol=2)
