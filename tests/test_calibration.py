import contextlib

import numpy as np
import pytest

import fernface as ff
from fernface._support.arrays import unit_rows
from fernface._support.modelfile import ModelFile
from fernface.embedding import Calibration
from fernface.image import write_image
from fernface.train.calibration.training import measure
from recognition_fixtures import write_toy_model

# Two kinds of made-up faces, of which the second are packed four times as tightly.
LOOSE, TIGHT = 1.0, 0.5


def strangers(count, seed, spread=LOOSE):
    rows = spread * np.random.default_rng([seed, spread == LOOSE]).normal(size=(count, 16))
    rows[:, int(spread == LOOSE)] += 8
    return unit_rows(rows.astype(np.float32))


def mixed(count, seed):
    return np.vstack([strangers(count // 2, seed, spread) for spread in (LOOSE, TIGHT)])


@pytest.fixture(scope="module")
def calibration():
    return measure(mixed(2000, 0), "model")


@pytest.fixture
def named(calibration, tmp_path):
    """The share of the probes that a gallery of these people names, at a false-accept rate of 0.02."""
    embedder = ff.Embedder(write_toy_model(tmp_path / "toy.onnx"))
    embedder.calibration = calibration

    def share(people, probes):
        (tmp_path / "people.db").unlink(missing_ok=True)
        with ff.Gallery(tmp_path / "people.db", embedder, 0.02) as gallery:
            gallery.add_vectors([str(row) for row in range(len(people))], people)
            return np.mean([match.name is not None for match in gallery.search(probes)])

    return share


@pytest.mark.parametrize("spread", [LOOSE, TIGHT])
@pytest.mark.parametrize("size", [10, 100, 1000])
def test_the_rate_holds_for_each_kind_at_any_gallery_size(named, size, spread):
    """The largest needs pairs rarer than any that were measured."""
    assert 0.001 < named(strangers(size, 1, spread), strangers(10_000, 2, spread)) < 0.02


def test_crowded_faces_do_not_cost_the_others_their_names(named):
    people = strangers(100, 1)
    again = unit_rows(people + np.random.default_rng(0).normal(0, 0.045, people.shape))
    assert named(people, again) > 0.8
    # The one cosine that would keep the tight kind to the same rate names far fewer.
    closest = (strangers(1000, 1, TIGHT) @ strangers(100, 2, TIGHT).T).max(axis=1)
    assert ((people * again).sum(axis=1) > np.quantile(closest, 0.98)).mean() < 0.4


def test_the_rate_holds_when_everyone_is_more_alike_than_the_calibration_knows(named):
    studio = unit_rows(strangers(5100, 1) + 0.3 * np.eye(16)[1])
    assert named(studio[:100], studio[100:]) < 0.02


def test_distance_falls_with_the_rate_but_stays_above_zero(calibration):
    distances = [calibration.distance(10.0**-power) for power in range(20, 0, -1)]
    assert distances == sorted(set(distances))
    assert distances[0] > 0


def test_a_few_repeated_people_change_little(calibration):
    repeated = measure(np.vstack([mixed(2000, 0), mixed(20, 0)]), "model")
    assert repeated.distance(1e-6) == pytest.approx(calibration.distance(1e-6), rel=0.05)


def test_refuses_what_cannot_calibrate():
    with pytest.raises(ValueError, match="needs 300"):
        measure(strangers(20, 0), "model")
    for repeats in (100, 4):
        with pytest.raises(ValueError, match="different people"):
            measure(strangers(400 // repeats, 0).repeat(repeats, axis=0), "model")


def test_file_round_trip_and_damage(calibration, tmp_path):
    path, rows = tmp_path / "calibration.npz", mixed(10, 1)
    calibration.save(path)
    loaded, file = Calibration.load(path), ModelFile.load(path)
    assert loaded.distance(1e-5) == calibration.distance(1e-5)
    np.testing.assert_array_equal(loaded.crowding.spacing(rows), calibration.crowding.spacing(rows))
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
            assert 0 < (loaded.distance(1e-5) * loaded.crowding.spacing(rows)).min() < 1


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
