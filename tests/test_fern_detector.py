import contextlib
import pickle

import numpy as np
import pytest
from PIL import Image

import fernface as ff
from fernface._support.boxes import iou
from fernface._support.modelfile import BUNDLED, ModelFile
from fernface.datasets import BoxedImage
from fernface.detectors.ferns import Ferns

FACE = np.array([[177, 62, 271, 180]], np.float32)


@pytest.fixture(scope="module")
def crowd(photo):
    """Thirty faces, tall enough for the first level to be cut into bands."""
    return np.tile(photo[:256:2, 96:352:2], (10, 3, 1))


def test_the_sample_photo_has_one_face(photo):
    boxes, scores = ff.Detector().detect(photo)
    assert iou(boxes, FACE).tolist() == [[pytest.approx(1, abs=0.2)]]
    assert 0.95 < scores[0] <= 1


@pytest.mark.parametrize("degrees", [-45, -20, 30, 45])
def test_landmarks_follow_the_roll(photo, degrees):
    turned = Image.fromarray(photo).rotate(-degrees, Image.Resampling.BICUBIC, center=(224, 121))
    (face,) = ff.find_faces(turned, min_size=80)
    upright = ff.find_faces(photo).landmarks[0]
    assert ff.geometry.similarity(upright, face.landmarks[0]).angle == pytest.approx(degrees, abs=2)


@pytest.mark.parametrize(
    "change",
    [
        lambda a: a[70:180, 180:270],
        lambda a: a[:, 198:],
        lambda a: a[:155],
        lambda a: a // 10,
        lambda a: a[::4, ::4],
    ],
    ids=["tight", "cut at the side", "cut below", "dim", "small"],
)
def test_hard_photos(photo, change):
    assert len(ff.find_faces(change(photo))) == 1


def test_a_large_photo_gives_its_one_face(photo):
    (face,) = ff.find_faces(Image.fromarray(photo[:384]).resize((4000, 3000)))
    assert iou(face.boxes * 512 / 4000, FACE)[0, 0] > 0.75


def test_min_size_leaves_out_smaller_faces(photo):
    assert len(ff.find_faces(photo, min_size=110)) == 1
    assert len(ff.find_faces(photo, min_size=250)) == 0
    with pytest.raises(ValueError, match=r"min_size: .* too small"):
        ff.find_faces(photo, min_size=0.01)


@pytest.mark.parametrize("shape", [(1, 1), (1, 900), (900, 2, 3), (17, 23, 3), (480, 640, 3)])
def test_blank_and_noisy_images_give_an_empty_result(shape):
    for image in (
        np.zeros(shape, np.uint8),
        np.random.default_rng(0).integers(256, size=shape, dtype=np.uint8),
    ):
        assert ff.find_faces(image).landmarks.shape == (0, 68, 2)


def test_levels_threads_and_pickling_agree(crowd, on_every_level):
    boxes, scores = ff.Detector().detect(crowd, min_size=24, threads=1)
    assert len(boxes) == 30
    assert (np.diff(scores) <= 0).all()
    np.testing.assert_equal(
        pickle.loads(pickle.dumps(ff.Detector())).detect(crowd, 24, threads=3), (boxes, scores)
    )
    for other in on_every_level(lambda: ff.Detector().detect(crowd, 24)[0]):
        assert len(other) == 30
        assert iou(other, boxes).max(axis=1).min() > 0.97


def test_a_model_with_a_spoiled_array_is_refused_or_runs(photo, spoiled_models):
    ran = 0
    for model in spoiled_models(ModelFile.load(BUNDLED / "detector.npz"), 150):
        with contextlib.suppress(ValueError, KeyError, IndexError):
            ran += np.isfinite(Ferns(model).detect(photo[:200, 150:300], 80, None, 1)[0]).all()
    assert 10 < ran < 100


def test_recall_ignores_small_faces_and_counts_duplicates_as_false():
    labels = np.array([[0, 0, 50, 50], [100, 0, 150, 50], [200, 0, 220, 20]], np.float32)
    boxes = np.vstack([labels[[0, 0, 2]], [[300, 0, 350, 50]]])
    image = BoxedImage("unused", labels, np.ones(3, bool))
    scores = ff.train.DetectionScores.between([(boxes, np.array([0.9, 0.8, 0.7, 0.6]))], [image], 40)
    assert (scores.recall(), scores.false.tolist()) == (0.5, [0.8, 0.6])
    assert scores.false_per_image(scores.threshold_for(1)) == 1


def test_training_learns_to_find_one_face(cli, photo, tmp_path):
    pytest.importorskip("torch")
    lines = []
    for index, zoom in enumerate(np.linspace(0.4, 0.6, 9)):
        side = round(512 * zoom)
        Image.fromarray(photo).resize((side, side)).save(tmp_path / f"{index}.png")
        x0, y0, x1, y1 = FACE[0] * side / 512
        lines += [f"{index}.png", "1", f"{x0} {y0} {x1 - x0} {y1 - y0}"]
    listing, model = tmp_path / "boxes.txt", tmp_path / "detector.npz"
    listing.write_text("\n".join(lines))
    small = ["--ferns", 8, "--windows", 512, "--proposal-steps", 60, "--refinement-steps", 60, "--threads", 1]
    assert cli("train", "detector", listing, "-o", model, *small).status == 0
    (figures,) = cli("evaluate", "detector", listing, "--detector", model).records
    assert figures["recall"] == 1
    assert figures["false_per_image"] < 1


def test_recall_on_wider(data):
    scores = ff.train.evaluate_detector(ff.Detector(), ff.datasets.read_wider(data / "wider/test_bbx_gt.txt"))
    assert scores.recall() > 0.85
    assert scores.false_per_image() <= 0.1
