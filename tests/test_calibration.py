import contextlib
import shutil
from pathlib import Path

import numpy as np
import pytest

import fernface as ff
from fernface._support.arrays import unit_rows
from fernface._support.modelfile import ModelFile
from fernface.embedding import Calibration
from fernface.embedding.calibration import scale_terms
from fernface.image import write_image
from fernface.train.calibration.training import measure
from recognition_fixtures import write_toy_model

# Two kinds of made-up faces, of which the second are packed four times as tightly.
LOOSE, TIGHT = 1.0, 0.5
DIMENSIONS = 64


def strangers(count, seed, spread=LOOSE):
    rows = spread * np.random.default_rng([seed, spread == LOOSE]).normal(size=(count, DIMENSIONS))
    rows[:, int(spread == LOOSE)] += 12
    return unit_rows(rows.astype(np.float32))


def mixed(count, seed):
    return np.vstack([strangers(count // 2, seed, spread) for spread in (LOOSE, TIGHT)])


def blurred(rows, amount):
    """As with real embedders, a flaw draws every face toward one direction."""
    return unit_rows((rows + np.reshape(amount, (-1, 1)) * np.eye(DIMENSIONS)[2]).astype(np.float32))


def again(rows, noise):
    """Other photos of the same people."""
    return unit_rows(rows + np.random.default_rng(0).normal(0, noise, rows.shape)).astype(np.float32)


def measured(rows, people=None):
    views = np.stack([rows, blurred(rows, np.random.default_rng(0).uniform(0, 2, len(rows)))], axis=1)
    return measure(views, np.arange(len(rows)) if people is None else people, np.ones(len(rows)), "model")


@pytest.fixture(scope="module")
def calibration():
    return measured(mixed(2000, 0))


@pytest.fixture
def embedder(calibration, tmp_path):
    toy = ff.Embedder(write_toy_model(tmp_path / "toy.onnx", dimensions=DIMENSIONS))
    toy.calibration = calibration
    return toy


@pytest.fixture
def search(embedder, tmp_path):
    """The matches of the probes in a default gallery of these people."""

    def run(people, probes, names=None):
        (tmp_path / "people.db").unlink(missing_ok=True)
        with ff.Gallery(tmp_path / "people.db", embedder) as gallery:
            gallery.add_vectors([str(name) for name in names or range(len(people))], people)
            return gallery.search(probes)

    return run


def named(matches):
    return np.mean([match.name is not None for match in matches])


def thresholds(matches):
    return np.array([match.threshold for match in matches])


@pytest.mark.parametrize("blur", [0, 1.5])
@pytest.mark.parametrize("spread", [LOOSE, TIGHT])
@pytest.mark.parametrize("size", [1, 100, 3000])
def test_the_rate_holds_for_each_kind_and_flaw_at_any_gallery_size(search, size, spread, blur):
    people, others = (blurred(strangers(count, seed, spread), blur) for count, seed in ((size, 1), (3000, 2)))
    assert named(search(people, others)) < 0.01


def test_crowded_faces_do_not_cost_the_others_their_names(search):
    people = strangers(100, 1)
    assert named(search(people, again(people, 0.055))) > 0.8
    # The one cosine that would keep the tight kind to the same rate names far fewer.
    closest = (strangers(1000, 1, TIGHT) @ strangers(100, 2, TIGHT).T).max(axis=1)
    assert ((people * again(people, 0.055)).sum(axis=1) > np.quantile(closest, 0.99)).mean() < 0.4


def test_the_rate_holds_in_a_studio_that_a_tenth_of_the_calibration_comes_from(search, embedder):
    def studio(count, seed):
        return unit_rows(strangers(count, seed) + 0.3 * np.eye(DIMENSIONS, dtype=np.float32)[3])

    embedder.calibration = measured(np.vstack([mixed(2000, 0), studio(200, 3)]))
    assert named(search(studio(100, 1), studio(5000, 2))) < 0.01


def test_quality_falls_with_the_flaw(search):
    rows = strangers(50, 1)
    quality = [np.mean([m.quality for m in search(rows, blurred(rows, amount))]) for amount in (0, 0.7, 2)]
    assert 1 >= quality[0] > 0.9 > quality[1] > 0.5 > quality[2] >= 0


def test_the_threshold_rises_smoothly_with_the_number_of_people(search):
    people = strangers(12, 1)
    steps = np.diff([search(people[:count], people[:1])[0].threshold for count in range(1, 13)])
    assert (steps > 0).all()
    assert (np.diff(steps) < 0).all()


def test_a_poor_photo_that_is_nearer_does_not_hide_a_good_one(search):
    good = strangers(1, 1)
    probe = blurred(good, 0.5)
    poor = blurred(good, 1.2)
    (alone,), (hidden,) = search(good, probe), search(poor, probe)
    assert (alone.name, hidden.name, hidden.score > alone.score) == ("0", None, True)
    assert search(np.vstack([good, poor]), probe)[0].name == "0"


def test_near_copies_count_once(search):
    people = strangers(10, 1)
    burst = again(people.repeat(30, axis=0), 0.005)
    alone, with_copies = search(people, people), search(burst, people, [row // 30 for row in range(300)])
    np.testing.assert_allclose(thresholds(with_copies), thresholds(alone), atol=0.003)


@pytest.mark.parametrize("names", [[9] * 40, list(range(9, 49))])
def test_more_photos_of_one_person_cost_the_others_nothing(search, names):
    people = strangers(10, 1)
    photos = again(people[9:].repeat(40, axis=0), 0.03)
    before = thresholds(search(people, people))
    after = thresholds(search(np.vstack([people[:9], photos]), people, [*range(9), *names]))
    np.testing.assert_allclose(after[:9], before[:9], atol=1e-4)
    assert after[9] > before[9] + 0.01  # whose photos give strangers more chances


def test_distance_falls_with_the_rate_but_stays_above_zero(calibration):
    distances = [calibration.distance(10.0**-power) for power in range(20, 0, -1)]
    assert distances == sorted(set(distances))
    assert distances[0] > 0


def test_a_few_repeated_people_change_little(calibration):
    repeated = measured(np.vstack([mixed(2000, 0), mixed(20, 0)]))
    assert repeated.distance(1e-6) == pytest.approx(calibration.distance(1e-6), rel=0.05)


def test_refuses_what_cannot_calibrate():
    with pytest.raises(ValueError, match="needs 300"):
        measured(strangers(20, 0))
    for repeats in (100, 4):
        with pytest.raises(ValueError, match="different people"):
            measured(strangers(400 // repeats, 0).repeat(repeats, axis=0))


def test_photos_known_to_be_of_one_person_are_not_strangers(calibration):
    grouped = measured(again(mixed(500, 0).repeat(4, axis=0), 0.01), np.arange(2000) // 4)
    rows = strangers(100, 1)
    reach = [
        found.distance(1e-4) * scale_terms(found.regression, rows)[:, 0].mean() ** 2
        for found in (calibration, grouped)
    ]
    assert reach[1] == pytest.approx(reach[0], rel=0.1)


def test_file_round_trip_and_damage(calibration, tmp_path):
    path, rows = tmp_path / "calibration.npz", mixed(10, 1)
    calibration.save(path)
    loaded, file = Calibration.load(path), ModelFile.load(path)
    assert loaded.distance(1e-5) == calibration.distance(1e-5)
    np.testing.assert_array_equal(loaded.regression(rows), calibration.regression(rows))
    damaged = [ModelFile("detector", file.arrays, file.metadata)]
    for value in (np.nan, np.inf, -1e30, 0, "text"):
        damaged += [ModelFile(file.kind, file.arrays, {**file.metadata, key: value}) for key in file.metadata]
        for key, array in file.arrays.items():
            for changed in (np.full(array.shape, value), np.array(value), array[:1], array[:0], array[::-1]):
                damaged.append(ModelFile(file.kind, {**file.arrays, key: changed}, file.metadata))
    for model in damaged:
        model.save(path)
        with contextlib.suppress(ValueError):
            loaded = Calibration.load(path)
            assert 0 < (loaded.distance(1e-5) * scale_terms(loaded.regression, rows)[:, 0] ** 2).min() < 1


def test_a_calibration_of_the_first_release_still_decides(tmp_path, photo):
    model = shutil.copy(ff.Embedder("small").path, tmp_path / "model.onnx")
    shutil.copy(Path(__file__).parent / "data" / "calibration-0.1.npz", tmp_path / "model.calibration.npz")
    with ff.Gallery(tmp_path / "people.db", model) as gallery:
        gallery.enroll("Ada", photo)
        (match,) = gallery.identify(photo[:, ::-1])
    assert (match.name, match.quality, 0.4 < match.threshold < 0.8) == ("Ada", None, True)


def test_bundled_model_has_its_own_calibration(photo):
    assert 0.2 < ff.verify(photo, photo).threshold < 0.9


def test_a_new_model_asks_for_a_threshold_until_it_is_measured(cli, tmp_path, photo, photo_path):
    model = write_toy_model(tmp_path / "toy.onnx")
    refused = cli("verify", photo_path, photo_path, "--embedder", model)
    assert (refused.status, "train calibration" in refused.err) == (1, True)
    assert cli("verify", photo_path, photo_path, "--embedder", model, "--threshold", 0.9).records[0]["same"]

    rng, head = np.random.default_rng(0), photo[20:220:2, 125:325:2]
    for index in range(1, 321):
        tint = rng.uniform(0.6, 1, (4, 4, 1)).repeat(25, axis=0).repeat(25, axis=1)
        write_image(tmp_path / "people" / f"{index}.bmp", (head * tint).astype(np.uint8))
    measured = cli("train", "calibration", tmp_path / "people", "--embedder", model).records[0]
    assert measured["faces"] >= 300
    assert cli("verify", photo_path, photo_path, "--embedder", model).records[0]["same"]
    assert ff.Embedder(model, preprocessing="bgr").calibration is None
