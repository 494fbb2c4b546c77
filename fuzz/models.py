"""Each kind of model file, edited, then loaded and run."""

import io
import json
from unittest import mock

import numpy as np

import fernface as ff
from fernface._support.modelfile import BUNDLED
from fernface.embedding.calibration import Calibration, scale_terms
from fernface.head.template import Template
from fernface.train.asm import profiles as asm_profiles
from fuzz.common import FACE, HEAD, assert_finite, detect, file_target
from fuzz.edits import EDIT, edited


def model_target(folder, original, load, use):
    with np.load(original) as archive:
        arrays = dict(archive)
    metadata = json.loads(arrays.pop("metadata").tobytes())

    def encode(data):
        # The last byte also chooses the kernels: mostly the fastest.
        levels = ff.simd.available_levels()
        ff.simd.set_level(levels[min(~sum(data[-1:]) % 16, len(levels) - 1)])
        changed, header = edited(arrays, metadata, data)
        np.savez(
            file := io.BytesIO(), **changed, metadata=np.frombuffer(json.dumps(header).encode(), np.uint8)
        )
        return file.getvalue()

    random = np.random.default_rng(0)
    seeds = [b"", *(random.bytes(EDIT.size) for _ in range(20))]
    return file_target(folder / "model.npz", seeds, load, use, encode)


def place_landmarks(landmarker):
    shapes, confidence = landmarker.predict(HEAD, FACE.boxes)
    assert_finite(shapes, confidence)
    assert_finite(*landmarker.refine(HEAD, shapes), *landmarker.follow(HEAD, shapes))


def use_template(template):
    template.fitter()
    assert_finite(template.jaw_shift(0.5, 0.5), *template.completions.values())


def use_calibration(calibration):
    vectors = np.eye(3, calibration.regression.centres.shape[1], dtype=np.float32)
    assert_finite(
        calibration.distance(1e-9), calibration.distance(0.5), scale_terms(calibration.regression, vectors)
    )


def bundled(name, load, use):
    return lambda folder: model_target(folder, BUNDLED / name, load, use)


def trained(train):
    """A landmarker too small to be any good, and so quick to load."""

    def make(folder):
        ff.write_image(photo := folder / "head.png", HEAD)
        shapes = FACE.landmarks + np.random.default_rng(0).normal(0, 1, (8, 68, 2)).astype(np.float32)
        with mock.patch.object(asm_profiles, "_VIEWS", 100):
            landmarker = train(ff.datasets.LandmarkSet([photo] * 8, shapes, FACE.layout).converted(7))
        landmarker.save(folder / "trained.npz")
        return model_target(folder, folder / "trained.npz", ff.Landmarker, place_landmarks)

    return make


def cascade(recipe):
    return trained(lambda faces: ff.train.train_landmarker(faces, recipe, threads=1))


TARGETS = {
    "model-detector": bundled("detector.npz", ff.Detector, detect),
    "model-area-filters": bundled("area-filters.npz", ff.Detector, detect),
    "model-landmarks": bundled("landmarks-68.npz", ff.Landmarker, place_landmarks),
    "model-template": bundled("head-template.npz", Template.load, use_template),
    "model-calibration": bundled("embedder-small.calibration.npz", Calibration.load, use_calibration),
    "model-planes": cascade(ff.train.default_recipe(64, 64, 2)),
    "model-esr": cascade(ff.train.paper_recipe("esr", 64, 64, 2, (0.6, 0.3, 0.1))),
    "model-msr": cascade(ff.train.paper_recipe("msr", 64, 64, 2)),
    "model-asm": trained(lambda faces: ff.train.train_asm(faces, threads=1)),
}
