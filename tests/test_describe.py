import dataclasses

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

import fernface as ff
from fernface._support.arrays import unit_rows
from fernface.classify import LRC, contour_recognizer, warping_recognizer
from fernface.describe import Contours, Embedding, Pixels, Sample, Sift, locate


@pytest.fixture(scope="module")
def sample(photo):
    return locate(photo)


def with_landmarks(image, face, landmarks):
    return Sample(image, dataclasses.replace(face, landmarks=landmarks.astype(np.float32)))


@pytest.fixture(scope="module")
def people(sample):
    """Three faces, each with its own stretch and stripes, three times with a little noise."""
    rng, samples = np.random.default_rng(0), []
    for stretch in [(2, 2), (2, 3), (3, 2)] * 3:
        image = sample.image[:260, :360].repeat(stretch[1], axis=0).repeat(stretch[0], axis=1)
        image = image // np.where(
            np.indices(image.shape)[int(stretch[0] > 2)] // 9 % stretch[1], 1, 2
        ).astype(np.uint8)
        samples.append(
            with_landmarks(image, sample.face, sample.face.landmarks * stretch + rng.normal(0, 0.2, (68, 2)))
        )
    return samples, list("abc") * 3


@pytest.mark.parametrize(
    ("descriptor", "length"),
    [
        (Pixels(), 400),
        (Pixels("cross", 8, "tan-triggs"), 64),
        (Sift(), 68 * 128),
        (Contours(), 136),
        (Embedding(), 256),
    ],
    ids=str,
)
def test_a_quarter_turn_changes_little(descriptor, length, sample):
    x, y = sample.face.landmarks.transpose(2, 0, 1)
    turned = with_landmarks(np.rot90(sample.image), sample.face, np.stack([y, 511 - x], axis=-1))
    rows = descriptor.fit_transform([sample, turned, sample.image])
    assert rows.shape == (3, length)
    rows = unit_rows(rows - rows.mean())
    assert (rows @ rows[0]).min() > 0.98


def test_pixels_of_a_box_or_a_whole_picture(sample):
    ramp = np.arange(0, 240, 6, dtype=np.uint8)[None].repeat(40, axis=0)
    assert np.diff(Pixels("none").transform([ramp])[0, 1:19]) == pytest.approx(12)
    x0, y0, x1, y1 = (sample.face.boxes[0] + 0.5).round().astype(int)
    cut = sample.image[y0:y1, x0:x1]
    np.testing.assert_array_equal(Pixels("box").transform([sample]), Pixels("none").transform([cut]))


@pytest.mark.parametrize("lighting", ["equalize", "tan-triggs"])
def test_lighting_is_evened_out(lighting, photo):
    bright, dim = Pixels("none", lighting=lighting).transform([photo, photo // 2])
    assert np.abs(bright - dim).mean() < 0.1 * bright.std()


def test_contours_are_evenly_spaced_about_the_pupils(sample):
    points = Contours().transform([sample]).reshape(68, 2)
    steps = np.linalg.norm(np.diff(points[:17], axis=0), axis=1)
    assert steps.std() < 0.02 * steps.mean()
    np.testing.assert_allclose(points[36:42].mean(axis=0), [-1, 0], atol=0.1)


def test_pipelines_cross_validate(people):
    for recognizer in (
        make_pipeline(Pixels(), LRC()),
        *(warping_recognizer(name) for name in ("cosine", "svm", "k-means")),
        *(contour_recognizer(name) for name in ("lda", "svm", "lda-svm")),
    ):
        assert cross_val_score(recognizer, *people, cv=3, error_score="raise").min() == 1


def test_errors(sample, photo_path):
    blank = np.zeros((60, 60), np.uint8)
    for descriptor, photos, message in (
        (Pixels(), [blank], "no face found"),
        (Pixels(), photo_path, "a list of photos"),
        (Pixels(), [], "one face or more"),
        (Pixels("upright"), [sample], "alignment"),
        (Pixels(lighting="dim"), [sample], "lighting"),
        (Sift(window=9), [sample], "window"),
    ):
        with pytest.raises(ValueError, match=message):
            descriptor.transform(photos)
    with pytest.raises(ValueError, match="one face, got 0"):
        Sample(blank, ff.Faces.empty())
    with pytest.raises(ValueError, match="classifier"):
        warping_recognizer("forest")
    assert locate(blank, guess=True).face.scores[0] == 0
