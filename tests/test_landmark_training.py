import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

import fernface as ff
from fernface._support.modelfile import ModelFile

KITE = np.array([[30, 30], [70, 30], [50, 50], [35, 72], [65, 72]])
SMALL = ["--stages", 4, "--ferns", 64, "--samples", 1024]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Sixty made-up faces of five spots, with .pts files."""
    folder = tmp_path_factory.mktemp("spots")
    random = np.random.default_rng(0)
    for index in range(60):
        points = KITE + random.normal(0, 3, KITE.shape)
        picture = Image.new("RGB", (100, 100), (200, 180, 160))
        for (x, y), colour in zip(points + 0.5, ["black", "navy", "white", "red", "green"], strict=True):
            ImageDraw.Draw(picture).ellipse((x - 6, y - 6, x + 6, y + 6), colour)
        picture.save(folder / f"{index}.png")
        rows = "\n".join(f"{x} {y}" for x, y in points + 1)
        (folder / f"{index}.pts").write_text(f"version: 1\nn_points: 5\n{{\n{rows}\n}}\n")
    return folder


@pytest.fixture(scope="module")
def faces(folder):
    return ff.datasets.read_landmarks(folder)


def arrays_of(landmarker, tmp_path):
    landmarker.save(tmp_path / "model.npz")
    return dict(ModelFile.load(tmp_path / "model.npz").arrays)


@pytest.mark.parametrize(
    "recipe",
    [
        replace(ff.train.default_recipe(2048, 128, 6), augmentation=ff.train.Augmentation(0.3, 0, 0, 0, 0)),
        ff.train.paper_recipe("esr", 1024, 64, 5),
        ff.train.paper_recipe("esr", 1024, 64, 5, (0.6, 0.3, 0.1)),
        ff.train.paper_recipe("msr", 1024, 64, 5),
        ff.train.paper_recipe("msr", 1024, 64, 5, (1, 0, 0)),
    ],
    ids=["planes", "esr", "signed msr", "msr", "colour only"],
)
def test_each_feature_learns_unseen_shapes_on_every_level(faces, recipe, on_every_level):
    training, held_out = faces.split(0.2)
    landmarker = ff.train.train_landmarker(training, recipe)
    errors = on_every_level(lambda: ff.train.evaluate_landmarker(landmarker, held_out).percent["box"].mean())
    # The mean shape alone misses by about 11%.
    assert max(errors) < 5
    assert np.ptp(errors) < 0.2


def test_the_correction_restores_a_habit_that_mirroring_hides(faces, tmp_path):
    kite = ff.layouts.Layout("kite", 5, mirror=[1, 0, 2, 4, 3])
    # With every spot alike, only the picture's side tells which way the middle point is marked off.
    paths = [tmp_path / path.name for path in faces.paths]
    for path, points in zip(paths, faces.landmarks, strict=True):
        picture = Image.new("L", (100, 100), 200)
        for x, y in points + 0.5:
            ImageDraw.Draw(picture).ellipse((x - 6, y - 6, x + 6, y + 6), 0)
        picture.save(path)
    marked = faces.landmarks.copy()
    marked[:, 2, 0] += 3
    training, held_out = ff.datasets.LandmarkSet(paths, marked, kite).split(0.2)

    def shortfall(corrected):
        recipe = replace(ff.train.default_recipe(2048, 128, 6), corrected=corrected)
        landmarker = ff.train.train_landmarker(training, recipe)
        fits = [landmarker.predict(path, [30, 30, 70, 72])[0][0] for path in held_out.paths]
        return (held_out.landmarks - fits)[:, 2, 0].mean()

    assert shortfall(False) > 2
    assert abs(shortfall(True)) < 0.7


def test_the_seed_decides_the_model_and_the_threads_do_not(faces, tmp_path):
    recipe = ff.train.default_recipe(512, 64, 3)
    one, three, other = (
        arrays_of(ff.train.train_landmarker(faces, recipe, seed=seed, threads=threads), tmp_path)
        for seed, threads in [(1, 1), (1, 3), (2, 1)]
    )
    np.testing.assert_equal(one, three)
    assert not np.array_equal(one["stage0.leaves"], other["stage0.leaves"])


def test_a_resumed_run_gives_the_same_model(faces, tmp_path):
    recipe, checkpoint, steps = ff.train.default_recipe(512, 64, 3), tmp_path / "partial", []

    def stop_in_stage_three(step, *_):
        if step.startswith("Stage 3"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ff.train.train_landmarker(faces, recipe, checkpoint=checkpoint, progress=stop_in_stage_three)
    with pytest.raises(ValueError, match="has not finished"):
        ff.Landmarker(checkpoint)
    with pytest.raises(ValueError, match="other data or settings"):
        ff.train.train_landmarker(faces[1:], recipe, checkpoint=checkpoint)
    resumed = ff.train.train_landmarker(
        faces, recipe, checkpoint=checkpoint, progress=lambda step, *_: steps.append(step)
    )
    assert set(steps) == {"Reading faces", "Stage 3 of 3", "Confidence"}
    np.testing.assert_equal(
        arrays_of(resumed, tmp_path), arrays_of(ff.train.train_landmarker(faces, recipe), tmp_path)
    )


@pytest.mark.skipif(os.name == "nt", reason="no SIGINT for a child process")
def test_ctrl_c_stops_the_command_and_keeps_the_finished_stages(folder, tmp_path):
    command = [
        "train",
        "landmarks",
        folder,
        "-o",
        tmp_path / "m.npz",
        "--stages",
        "40",
        "--ferns",
        "64",
        "--samples",
        "8192",
    ]
    with subprocess.Popen(
        [sys.executable, "-m", "fernface", *command],
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background has SIGINT ignored, which its children inherit.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        while not (tmp_path / "m.npz.partial").exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 130
    assert 1 <= ModelFile.load(tmp_path / "m.npz.partial").metadata["stages"] < 40


def test_train_and_evaluate_commands_with_a_layout_of_ones_own(cli, folder, tmp_path):
    layout = {"name": "kite", "size": 5, "parts": {"left_eye": [0], "right_eye": [1]}}
    (tmp_path / "kite.json").write_text(json.dumps(layout))
    model = tmp_path / "kite.npz"
    assert (
        cli("train", "landmarks", folder, "-o", model, "--layout", tmp_path / "kite.json", *SMALL).status == 0
    )
    assert ff.Landmarker(model).layout.left_eye == [0]
    (figures,) = cli(
        "evaluate", "landmarks", folder, "--model", model, "--plot", tmp_path / "ced.png"
    ).records
    assert figures.keys() == {"faces", "pupils", "box"}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["ced.png", "kite.json", "kite.npz"]
    assert "places 68 points, and the faces have 5" in cli("evaluate", "landmarks", folder).err


def test_the_three_measures_of_error():
    truth = np.zeros((1, 68, 2))
    truth[0, 36:42], truth[0, 42:48], truth[0, 36], truth[0, 45], truth[0, 8] = (
        (4, 0),
        (46, 0),
        (-2, 0),
        (52, 0),
        (9, 108),
    )
    errors = ff.train.LandmarkErrors.between(truth + np.array([3, 4]), truth, ff.layouts.IBUG_68)
    expected = {"eye_corners": 500 / 54, "pupils": 500 / 44, "box": 100 * np.hypot(3 / 54, 4 / 108)}
    assert {name: values[0] for name, values in errors.percent.items()} == pytest.approx(expected)
    assert [figures["failure_rate"] for figures in errors.summary().values()] == [0, 100, 0]


def test_a_model_of_seven_points_works_from_a_detectors_box(photo_path):
    truth = ff.find_faces(photo_path).landmarks
    faces = ff.datasets.LandmarkSet([photo_path], truth, ff.layouts.IBUG_68).converted(7)
    landmarker = ff.train.train_landmarker(faces, ff.train.default_recipe(2048, 128, 6))
    found = ff.find_faces(photo_path, landmarker=landmarker)
    for points in (found.landmarks, landmarker.refine(photo_path, found.landmarks + 3)[0]):
        assert np.linalg.norm(points - faces.landmarks, axis=2).mean() < 2
