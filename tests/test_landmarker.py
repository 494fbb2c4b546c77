import contextlib
import pickle

import numpy as np
import pytest
from PIL import Image

import fernface as ff
from fernface._support.boxes import tight_boxes
from fernface._support.modelfile import BUNDLED, ModelFile

BOX = [177, 62, 271, 180]
# The eye centres, the nose tip and the mouth corners of the sample photo; model-labelled.
KEY_POINTS = [[203.5, 101], [246.5, 103.5], [224.5, 125], [202, 140], [245.5, 143]]


@pytest.fixture(scope="module")
def shape(photo):
    return ff.Landmarker().predict(photo, BOX)[0][0]


def distance(first, second):
    return np.linalg.norm(np.subtract(first, second), axis=-1).mean()


def test_points_lie_on_the_features_between_pixels(shape):
    found = [shape[36:42].mean(axis=0), shape[42:48].mean(axis=0), *shape[[30, 48, 54]]]
    assert distance(found, KEY_POINTS) < 2
    assert shape.dtype == np.float32
    assert np.abs(shape - shape.round()).mean() > 0.15


def test_every_style_of_box_gives_the_same_shape(photo, shape):
    landmarks, confidence = ff.Landmarker().predict(photo, [tight_boxes(shape), [175, 76, 265, 166], BOX])
    assert max(distance(points, shape) for points in landmarks) < 1
    assert confidence.min() > 0.95


@pytest.mark.parametrize("zoom", [0.4, 3, 9])
def test_the_size_of_the_face_does_not_matter(photo, shape, zoom):
    resized = Image.fromarray(photo[:250, 100:350]).resize((round(250 * zoom),) * 2, Image.Resampling.BICUBIC)
    landmarks, _ = ff.Landmarker().predict(resized, np.subtract(BOX, [100, 0] * 2) * zoom)
    assert distance((landmarks[0] + 0.5) / zoom - 0.5 + [100, 0], shape) < 1.5


@pytest.mark.parametrize("quarters", [0, 1, 2, 3])
def test_refine_mends_a_rough_shape_at_any_roll(photo, shape, quarters):
    for _ in range(quarters):
        photo, shape = np.rot90(photo), np.column_stack([shape[:, 1], 511 - shape[:, 0]])
    refined, confidence = ff.Landmarker().refine(photo, shape + np.array([6, -5]))
    assert distance(refined[0], shape) < 1
    assert confidence[0] > 0.95


def test_confidence_falls_without_a_face(photo):
    boxes = [[10, 10, 110, 130], [300, 300, 420, 450], [360, 30, 460, 160], [-900, -900, -800, -780]]
    assert ff.Landmarker().predict(photo, boxes)[1].max() < 0.2
    assert ff.Landmarker().predict(np.zeros((99, 99), np.uint8), [9, 9, 80, 80])[1][0] < 0.2


def test_a_box_may_leave_the_image(photo, shape):
    landmarks, _ = ff.Landmarker().predict(photo[75:, 186:], np.subtract(BOX, [186, 75] * 2))
    assert distance(landmarks[0, 27:] + [186, 75], shape[27:]) < 2


def test_wild_boxes_on_odd_images_give_finite_points():
    random = np.random.default_rng(0)
    for _ in range(150):
        image = random.integers(256, size=(*random.integers(1, 90, 2), 3), dtype=np.uint8)
        corner = random.normal(size=2) * 10 ** random.uniform(0, 5)
        box = [*corner, *(corner + 10 ** random.uniform(-1, 6, 2))]
        landmarks, confidence = ff.Landmarker().predict(image, box, roll=[random.uniform(-180, 180)])
        assert np.isfinite(landmarks).all()
        assert 0 <= confidence[0] <= 1


def test_a_box_too_small_to_part_the_points_gives_finite_ones(photo):
    assert np.isfinite(ff.Landmarker().predict(photo, [0, 0, 1e-30, 1e-30])[0]).all()


def test_no_boxes_give_no_shapes(photo):
    assert [array.shape for array in ff.Landmarker().predict(photo, [])] == [(0, 68, 2), (0,)]


@pytest.mark.parametrize(
    ("box", "message"),
    [
        ([1, 2, np.nan, 4], "NaN"),
        ([90, 90, 40, 40], "x0 < x1"),
        ([1, 2, 3], "expected shape"),
        ([0, 0, 1e30, 1e30], "in pixels"),
    ],
)
def test_bad_boxes_are_refused(photo, box, message):
    with pytest.raises(ValueError, match=f"boxes: .*{message}"):
        ff.Landmarker().predict(photo, box)


def test_all_simd_levels_agree(photo, on_every_level):
    scalar, *others = on_every_level(lambda: ff.Landmarker().predict(photo, BOX, roll=[10])[0])
    # Fused multiply-adds round differently, which now and then moves a probe to the next pixel.
    assert max(distance(result, scalar) for result in others) < 0.4


def test_threads_and_pickling_change_nothing(photo):
    boxes = BOX + np.random.default_rng(0).normal(0, 4, (40, 4))
    expected = ff.Landmarker().predict(photo, boxes, threads=1)
    np.testing.assert_equal(
        pickle.loads(pickle.dumps(ff.Landmarker())).predict(photo, boxes, threads=3), expected
    )


def test_damaged_model_files_are_named(tmp_path):
    whole = (BUNDLED / "landmarks-68.npz").read_bytes()
    for content in (b"", b"text", whole[:50_000], whole[:5000] + bytes(99) + whole[5099:]):
        (tmp_path / "bad.npz").write_bytes(content)
        with pytest.raises(ValueError, match=r"bad\.npz: not a usable fernface model"):
            ff.Landmarker(tmp_path / "bad.npz")
    with pytest.raises(ValueError, match="places no landmarks"):
        ff.Landmarker(BUNDLED / "detector.npz")


def test_a_model_with_a_spoiled_array_is_refused_or_runs(photo, spoiled_models):
    refused = 0
    for model in spoiled_models(ModelFile.load(BUNDLED / "landmarks-68.npz"), 120):
        refused += 1
        with contextlib.suppress(ValueError):
            ff.Landmarker(model).predict(photo, BOX)
            refused -= 1
    assert 60 < refused < 120


def test_error_on_the_300w_test_faces(data):
    faces = ff.datasets.read_landmarks(
        *(data / "300w" / name for name in ("lfpw/testset", "helen/testset", "ibug"))
    )
    assert ff.train.evaluate_landmarker(ff.Landmarker(), faces).percent["eye_corners"].mean() < 4.2
