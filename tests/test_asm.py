import contextlib
import dataclasses
import json
import pickle

import numpy as np
import pytest
from PIL import Image, ImageDraw

import fernface as ff
from fernface._support.boxes import tight_boxes
from fernface._support.modelfile import ModelFile
from fernface.train.asm import profiles as asm_profiles
from fernface.train.asm.training import with_modes

POINTS = 24
RING = ff.Layout("ring", POINTS, contours=[[*range(POINTS), 0]])


def blob(seed):
    """A bright, lobed outline on a dark, noisy ground."""
    rng, angles = np.random.default_rng(seed), np.linspace(0, 2 * np.pi, POINTS, endpoint=False)
    radii = 45 + rng.normal(0, 4) * np.cos(2 * angles) + rng.normal(9, 2) * np.cos(3 * angles)
    shape = 80 + rng.normal(0, 4, 2) + radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    picture = Image.new("L", (640, 640), 50)
    ImageDraw.Draw(picture).polygon(((shape + 0.5) * 4).ravel().tolist(), 190)
    return np.asarray(picture.reduce(4)) + rng.integers(12, size=(160, 160), dtype=np.uint8), shape


def miss(found, truth):
    return np.linalg.norm(found - truth, axis=-1).mean()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("blobs")
    for seed in range(30):
        image, shape = blob(seed)
        Image.fromarray(image).save(folder / f"{seed}.png")
        rows = "\n".join(f"{x + 1} {y + 1}" for x, y in shape)
        (folder / f"{seed}.pts").write_text(f"version: 1\nn_points: {POINTS}\n{{\n{rows}\n}}\n")
    return folder


@pytest.fixture(scope="module", autouse=True)
def _few_views():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(asm_profiles, "_VIEWS", 200)
        yield


@pytest.fixture(scope="module")
def model(folder):
    ff.train.train_asm(ff.datasets.read_landmarks(folder, layout=RING), 8, threads=1).save(folder / "asm.npz")
    return ModelFile.load(folder / "asm.npz")


@pytest.mark.parametrize("seed", range(100, 105))
def test_finds_new_outlines(model, seed):
    (image, truth), asm = blob(seed), pickle.loads(pickle.dumps(ff.Landmarker(model)))
    (found,), (confidence,) = asm.predict(image, tight_boxes(truth) + np.array([6, -5, 9, -2]))
    assert miss(found, truth) < 1
    assert miss(asm.refine(image, truth + 2)[0], truth) < 1
    assert confidence > 0.5 > asm.predict(np.full_like(image, 90), tight_boxes(truth))[1][0]


def test_fewer_modes_fit_more_stiffly(model):
    def error(modes):
        asm = with_modes(ff.Landmarker(model), modes)
        return sum(
            miss(asm.predict(image, tight_boxes(truth))[0], truth)
            for image, truth in map(blob, range(50, 58))
        )

    assert error(2) < error(1)
    with pytest.raises(ValueError, match="modes: expected 1 to"):
        with_modes(ff.Landmarker(model), 99)


def test_levels_and_threads_agree(model, on_every_level):
    (image, truth), asm = blob(7), ff.Landmarker(model)
    boxes = tight_boxes(truth) + np.arange(12)[:, None] / 3
    scalar, *others = on_every_level(lambda: asm.predict(image, boxes, threads=1)[0])
    for found in others:
        assert miss(found, scalar) < 0.05
    np.testing.assert_array_equal(
        asm.predict(image, boxes, threads=3)[0], asm.predict(image, boxes, threads=1)[0]
    )


def test_wild_boxes_and_images_give_finite_points(model):
    asm, rng = ff.Landmarker(model), np.random.default_rng(0)
    for _ in range(40):
        image = rng.integers(256, size=rng.integers(1, 60, 2), dtype=np.uint8)
        corner = rng.normal(0, 10 ** rng.uniform(0, 3), 2)
        found, confidence = asm.predict(image[::-1], [*corner, *(corner + 10 ** rng.uniform(-1, 3, 2))])
        assert np.isfinite(found).all()
        assert 0 <= confidence[0] <= 1
    with pytest.raises(ValueError, match="starts: expected 1 to 5"):
        asm.predict(image, [0, 0, 9, 9], starts=6)


def test_damaged_models_are_refused_or_safe(model):
    (image, truth), rng, used = blob(0), np.random.default_rng(0), 0
    for name in list(model.arrays) * 12:
        array = model.arrays[name].copy()
        wild = [-1, 0, 25, 2**31 - 1] + ([np.nan, 1e30, 1e8] if array.dtype.kind == "f" else [])
        array.flat[rng.integers(array.size)] = rng.choice(wild)
        arrays = {**model.arrays, name: array[: None if rng.random() < 0.8 else -1]}
        with contextlib.suppress(ValueError):
            asm = ff.Landmarker(dataclasses.replace(model, arrays=arrays))
            assert np.isfinite(asm.predict(image, tight_boxes(truth))[0]).all()
            used += 1
    assert 0 < used < 6 * len(model.arrays)


@pytest.mark.parametrize("contours", [True, False])
def test_command_trains_any_layout(cli, folder, tmp_path, contours):
    (tmp_path / "ring.json").write_text(json.dumps(RING.to_dict()))
    layout = ("--layout", tmp_path / "ring.json") if contours else ()
    assert cli("train", "asm", folder, "-o", tmp_path / "asm.npz", *layout).status == 0
    (record,) = cli("evaluate", "landmarks", folder, "--model", tmp_path / "asm.npz").records
    assert record["box"]["mean"] < 1.5
