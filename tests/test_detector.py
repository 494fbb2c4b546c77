"""What every bundled detector promises."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import fernface as ff
from fernface._core.nms import nms
from fernface._support.boxes import iou
from fernface._support.modelfile import BUNDLED, ModelFile
from fernface.detectors.detector import MODELS

FACE = np.array([[180, 60, 270, 178]], np.float32)


@pytest.fixture(scope="module", params=MODELS)
def detector(request):
    return ff.Detector(request.param)


def same(first, second):
    return all(np.array_equal(a, b) for a, b in zip(first, second, strict=True))


def test_finds_the_face(detector, photo):
    boxes, scores = detector.detect(photo)
    assert (boxes.dtype, scores.dtype) == (np.float32, np.float32)
    assert iou(boxes[:1], FACE) > 0.55
    assert 0 < scores.min() <= scores.max() <= 1
    assert (np.diff(scores) <= 0).all()
    assert iou(detector.detect(photo[:, :, 1])[0][:1], FACE) > 0.55


def test_levels_agree(detector, photo, on_every_level):
    (boxes, scores), *others = on_every_level(lambda: detector.detect(photo[:256, 96:352], min_size=60))
    assert len(boxes) == 1
    for other_boxes, other_scores in others:
        np.testing.assert_allclose(other_boxes, boxes, atol=0.5)
        np.testing.assert_allclose(other_scores, scores, atol=0.01)


def test_threads_strides_and_pickling_change_nothing(detector, photo):
    expected = detector.detect(photo, threads=1)
    assert same(detector.detect(photo, threads=3), expected)
    assert same(detector.detect(np.asfortranarray(photo[::-1, :, ::-1])[::-1, :, ::-1]), expected)
    assert same(pickle.loads(pickle.dumps(detector)).detect(photo), expected)
    with ThreadPoolExecutor(2) as pool:
        assert all(same(found, expected) for found in pool.map(detector.detect, [photo] * 2))


def test_any_size_of_image_works(detector):
    random = np.random.default_rng(0)
    for height, width in [(1, 1), (1, 900), (900, 1), (20, 20), *random.integers(15, 140, (12, 2))]:
        boxes, scores = detector.detect(random.integers(0, 256, (height, width, 3), np.uint8), min_size=16)
        assert boxes.shape == (len(scores), 4)
    assert not len(detector.detect(np.full((200, 200), 90, np.uint8))[0])


def test_min_size_and_threshold_drop_faces(detector, photo):
    assert not len(detector.detect(photo, min_size=300)[0])
    assert not len(detector.detect(photo, min_size=1e30)[0])
    scores = ff.Detector(detector.model, threshold=0.8).detect(photo)[1]
    assert len(scores) == 1
    assert scores[0] >= 0.8


@pytest.mark.parametrize("name", ["ferns", "area-filters"])
def test_a_model_in_memory_detects_and_saves_like_its_file(name, photo, tmp_path):
    trained = ff.Detector(ModelFile.load(BUNDLED / MODELS[name]))
    trained.save(tmp_path / "own.npz")
    saved, expected = ff.Detector(tmp_path / "own.npz"), ff.Detector(name).detect(photo)
    assert same(trained.detect(photo), expected)
    assert same(saved.detect(photo), expected)
    assert saved.metadata == trained.metadata
    assert "command" in saved.metadata


def test_a_cascade_has_no_metadata_and_is_not_saved(tmp_path):
    cascade = ff.Detector("viola-jones")
    assert cascade.metadata == {}
    with pytest.raises(ValueError, match="only fernface's own models"):
        cascade.save(tmp_path / "own.npz")
    assert not list(tmp_path.iterdir())


def test_bad_arguments_are_named(photo, photo_path, tmp_path):
    with pytest.raises(ValueError, match="threshold"):
        ff.Detector(threshold=float("nan"))
    with pytest.raises(ValueError, match="min_size"):
        ff.Detector().detect(photo, min_size=0)
    with pytest.raises(FileNotFoundError, match="area-filters"):
        ff.Detector("area filters")
    with pytest.raises(ValueError, match=r"astronaut.jpg: expected a fernface detector"):
        ff.Detector(photo_path)
    with pytest.raises(ValueError, match="expected a detector"):
        ff.Detector(BUNDLED / "landmarks-68.npz")
    (tmp_path / "cut.npz").write_bytes((BUNDLED / "area-filters.npz").read_bytes()[:5000])
    with pytest.raises(ValueError, match=r"cut.npz: not a usable"):
        ff.Detector(tmp_path / "cut.npz")


@pytest.mark.parametrize("seed", range(5))
def test_suppression_keeps_just_the_boxes_that_no_better_kept_one_covers(seed):
    random = np.random.default_rng(seed)
    corners = random.uniform(0, 100, (60, 2))
    boxes, scores = np.hstack([corners, corners + random.uniform(5, 60, (60, 2))]), random.random(60)
    kept = nms(boxes, scores, 0.3)
    covered = ((iou(boxes, boxes[kept]) > 0.3) & (scores[kept] > scores[:, None])).any(axis=1)
    assert kept.tolist() == sorted(np.flatnonzero(~covered), key=lambda index: -scores[index])


def test_models_may_be_given_by_name_or_path(photo, tmp_path):
    ff.Landmarker().save(tmp_path / "points.npz")
    named = ff.find_faces(photo, detector="viola-jones", landmarker=tmp_path / "points.npz")
    built = ff.find_faces(photo, detector=ff.Detector("viola-jones"))
    np.testing.assert_equal(named.landmarks, built.landmarks)
    assert len(ff.Tracker(detector="viola-jones").update(photo)) == len(built) > 0


@pytest.mark.parametrize("model", ["ferns", "viola-jones", "area-filters"])
def test_a_misspelt_option_is_named_and_the_model_is_not_blamed(model):
    with pytest.raises(TypeError, match=r"^treshold: no such option; this detector takes threshold"):
        ff.Detector(model, treshold=0.5)
