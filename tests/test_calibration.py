import contextlib
import json

import numpy as np
import pytest

import fernface as ff
from fernface.arrays import unit_rows
from fernface.embedding import Calibration
from fernface.image import write_image
from recognition_fixtures import mutations, write_toy_model


def strangers(count, seed):
    return unit_rows(np.random.default_rng(seed).normal(size=(count, 16)).astype(np.float32))


@pytest.fixture(scope="module")
def calibration():
    return Calibration.measure(strangers(1000, 0), "model")


@pytest.mark.parametrize("size", [1, 30, 1000])
def test_the_rate_holds_at_any_gallery_size(calibration, size):
    """The largest needs pairs rarer than any that were measured."""
    best = (strangers(20_000, 1) @ strangers(size, 2).T).max(axis=1)
    assert 0.005 < (best >= calibration.threshold(0.02, size)).mean() < 0.026


def test_threshold_rises_but_stays_below_one(calibration):
    thresholds = [calibration.threshold(0.01, 10**power) for power in range(10)]
    assert thresholds == sorted(set(thresholds))
    assert thresholds[-1] < 1


def test_a_few_repeated_people_change_little(calibration):
    repeated = Calibration.measure(np.vstack([strangers(1000, 0), strangers(15, 0)]), "model")
    assert repeated.threshold(0.001, 100) == pytest.approx(calibration.threshold(0.001, 100), abs=0.02)


def test_refuses_what_cannot_calibrate():
    with pytest.raises(ValueError, match="needs 300"):
        Calibration.measure(strangers(20, 0), "model")
    with pytest.raises(ValueError, match="different people"):
        Calibration.measure(strangers(4, 0).repeat(100, axis=0), "model")


def test_file_round_trip_and_damage(calibration, tmp_path):
    path = tmp_path / "calibration.json"
    calibration.save(path)
    assert Calibration.load(path) == calibration
    original = path.read_bytes()
    for damaged in [*mutations(original, 200), b"[]", json.dumps({"rates": 1, "scores": 2}).encode()]:
        path.write_bytes(damaged)
        with contextlib.suppress(ValueError):
            assert Calibration.load(path).threshold(0.01, 50) < 1


def test_bundled_model_has_its_own_calibration():
    assert 0.3 < ff.Embedder().calibration.threshold(0.01) < 0.9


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
