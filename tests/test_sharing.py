"""One set of models gives the same results from threads, from a forked child and from a pickle."""

import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

import fernface as ff
from fernface.detectors.detector import MODELS


@pytest.fixture(scope="module")
def images(photo):
    return [
        np.asarray(Image.fromarray(photo[:side]).resize((width, width * side // 512)))
        for side, width in [(512, 333), (250, 1100), (300, 512), (512, 64)]
    ]


@pytest.fixture(scope="module", params=list(MODELS))
def models(request):
    return ff.Detector(request.param), ff.Landmarker(), ff.Embedder()


def everything(models, image):
    detector, landmarker, embedder = models
    faces = ff.find_faces(image, detector=detector, landmarker=landmarker, threads=2)
    crops = [ff.align(image, faces, method) for method in ("similarity", "cross", "tps", "frontal")]
    return [faces.boxes, faces.landmarks, faces.pose, embedder.embed(image, faces), *crops]


@pytest.fixture(scope="module")
def expected(models, images):
    results = [everything(models, image) for image in images]
    assert sum(len(result[0]) for result in results) >= 3
    return results


def test_eight_threads(models, images, expected):
    with ThreadPoolExecutor(8) as pool:
        np.testing.assert_equal(list(pool.map(everything, [models] * 24, images * 6)), expected * 6)


def test_a_pickled_copy(models, images, expected):
    copy = pickle.loads(pickle.dumps(models))
    np.testing.assert_equal([everything(copy, image) for image in images], expected)


@pytest.mark.skipif(sys.platform != "linux", reason="fork is the habit of Linux programs")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_child_forked_after_first_use(models, images, expected):
    def check():
        np.testing.assert_equal([everything(models, image) for image in images], expected)

    child = multiprocessing.get_context("fork").Process(target=check, daemon=True)
    child.start()
    child.join(120)
    assert child.exitcode == 0


def test_finding_faces_loads_no_heavy_library_and_obeys_the_simd_setting(photo_path, monkeypatch):
    monkeypatch.setenv("FERNFACE_SIMD", "baseline")
    script = (
        "import sys, fernface as ff; poses = ff.find_faces(sys.argv[1]).pose;"
        "print(len(poses), ff.simd.level(), *sys.modules)"
    )
    count, level, *loaded = subprocess.check_output(
        [sys.executable, "-c", script, photo_path], text=True
    ).split()
    assert (count, level) == ("1", "baseline")
    assert not {"cv2", "onnxruntime", "scipy", "sklearn", "torch"} & set(loaded)
