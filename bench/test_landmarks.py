"""The bundled landmark model and its trainer, against dlib."""

import os
import subprocess
import sys
import time

import dlib
import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import faces_300w
import fernface as ff
from fernface._support.boxes import iou, tight_boxes
from fernface._support.modelfile import BUNDLED
from fernface.image import walk_images
from tables import Table

ERRORS = Table(
    "landmarks-error",
    "Mean error of the bundled model, in percent of the outer eye distance. A failure is an error over 10%.",
    "300-W",
)
BOXES = Table("landmarks-boxes", "How much the error rises when the boxes come from a detector.", "Detector")
SPEED = Table("landmarks-speed", "Time to place 68 points.", "Library")
KERNELS = Table(
    "landmarks-kernels",
    "Time per face on each instruction set, from one start, for the bundled cascade and for one with "
    "MSR's features.",
    "Kernels",
    chart=("Bundled, µs", "MSR, µs"),
)
MODEL = Table(
    "landmarks-model", "The bundled model's size and confidence, and the cost of training another.", "Measure"
)

COMMON = 554


@pytest.fixture(scope="module")
def faces(data):
    return faces_300w.read(data, faces_300w.TEST)


@pytest.fixture(scope="module")
def images(data):
    return faces_300w.images(data, faces_300w.TEST)


def errors_from(boxes, images, faces, landmarker=None):
    landmarker = landmarker or ff.Landmarker()
    found = np.concatenate(
        [landmarker.predict(image, box)[0] for image, box in zip(images, boxes, strict=True)]
    )
    return ff.train.LandmarkErrors.between(found, faces.landmarks, faces.layout).percent["eye_corners"]


def noisy_errors(images, faces, landmarker=None):
    """Each face's mean over five draws of the box's noise."""
    draws = (ff.train.noisy_boxes(faces.landmarks, seed=seed) for seed in range(5))
    return np.mean([errors_from(boxes, images, faces, landmarker) for boxes in draws], axis=0)


def test_error(faces, images, report):
    errors = noisy_errors(images, faces)
    for name, part in [("full", errors), ("common", errors[:COMMON]), ("iBUG", errors[COMMON:])]:
        report(ERRORS, name, {"Error, %": part.mean()})
    report(ERRORS, "full", {"Failures, %": 100 * (errors > 10).mean()})
    report(MODEL, "Model file, MB", {"Result": (BUNDLED / "landmarks-68.npz").stat().st_size / 1e6})


@pytest.mark.parametrize("source", ["dlib", "YuNet", "fernface"])
def test_other_boxes(data, faces, images, source, report):
    if source == "dlib":
        hog = dlib.get_frontal_face_detector()
        found = [
            np.reshape([[r.left(), r.top(), r.right(), r.bottom()] for r in hog(i, 0)], (-1, 4))
            for i in images
        ]
    else:
        detector = ff.Detector(data.parent / "models/yunet.onnx" if source == "YuNet" else "ferns")
        found = [detector.detect(image, min_size=60)[0] for image in images]
    fits = [
        iou(boxes, tight_boxes(shape[None]))[:, 0]
        for boxes, shape in zip(found, faces.landmarks, strict=True)
    ]
    rows = [row for row, fit in enumerate(fits) if fit.max(initial=0) > 0.3]
    chosen = [images[row] for row in rows], faces[rows]
    error = errors_from([found[row][fits[row].argmax()] for row in rows], *chosen).mean()
    rise = 100 * (error / noisy_errors(*chosen).mean() - 1)
    report(BOXES, source, {"Faces found": len(rows), "Rise in error, %": rise})


def fit_all(landmarker, images, faces, **options):
    pairs = list(zip(images, ff.train.noisy_boxes(faces.landmarks), strict=True))
    return lambda: [landmarker.predict(image, box, threads=1, **options) for image, box in pairs]


def test_speed(faces, images, dlib_models, race, report):
    predictor = dlib.shape_predictor(str(dlib_models / "shape_predictor_68_face_landmarks.dat"))
    rectangles = [dlib.rectangle(*box) for box in ff.train.noisy_boxes(faces.landmarks).astype(int).tolist()]
    seconds = race(
        fit_all(ff.Landmarker(), images, faces),
        dlib=lambda: list(map(predictor, images, rectangles, strict=True)),
    )
    for name, spent in seconds.items():
        report(SPEED, name, {"Time per face, µs": 1e6 * spent / len(faces)})
    report(SPEED, "dlib", {"Times fernface's": seconds["dlib"] / seconds["fernface"]})


@pytest.mark.parametrize("model", ["Bundled", "MSR"])
def test_vector_kernels(data, faces, images, model, race, report):
    landmarker = ff.Landmarker()
    if model == "MSR":
        landmarker = ff.train.train_landmarker(
            faces_300w.read(data, ("afw",)), ff.train.paper_recipe("msr", 4096)
        )
    fit, best = fit_all(landmarker, images, faces, starts=1), ff.simd.level()

    def on(level):
        ff.simd.set_level(level)
        fit()
        ff.simd.set_level(best)

    others = {level: lambda level=level: on(level) for level in ff.simd.available_levels() if level != best}
    seconds = race(fit, rounds=3, **others)
    seconds[best] = seconds.pop("fernface")
    for level, spent in seconds.items():
        report(KERNELS, level, {f"{model}, µs": f"{1e6 * spent / len(faces):.0f}"})
        report(KERNELS, level, {f"{model}, speed-up": f"{seconds['scalar'] / spent:.1f}"})


def test_confidence(data, faces, images, report):
    random = np.random.default_rng(0)
    on_faces = [confidence[0] for _, confidence in fit_all(ff.Landmarker(), images, faces)()]
    elsewhere = []
    for image in map(ff.read_image, walk_images(data / "negatives")):
        sides = min(image.shape[:2]) * random.uniform(0.2, 0.9, (5, 1))
        corners = random.random((5, 2)) * (image.shape[1::-1] - sides)
        elsewhere.extend(ff.Landmarker().predict(image, np.hstack([corners, corners + sides]))[1])
    area = roc_auc_score([1] * len(on_faces) + [0] * len(elsewhere), on_faces + elsewhere)
    report(
        MODEL,
        "Confidence: ROC area, faces against boxes on pictures without faces",
        {"Result": f"{area:.4f}"},
    )


def test_training(data, faces, images, tmp_path, report):
    folders = [data / "300w" / name for name in faces_300w.TRAIN]
    command = [sys.executable, "-m", "fernface", "train", "landmarks", *folders, "-o", tmp_path / "model.npz"]
    start = time.perf_counter()
    with subprocess.Popen([*command, "--threads", "2"]) as process:
        usage = os.wait4(process.pid, 0)[2]
    report(MODEL, "Training with default settings on two cores, s", {"Result": time.perf_counter() - start})
    report(MODEL, "Its peak memory, GB", {"Result": usage.ru_maxrss * 1024 / 1e9})
    error = noisy_errors(images, faces, ff.Landmarker(tmp_path / "model.npz")).mean()
    report(MODEL, "Its error on 300-W full, %", {"Result": error})
