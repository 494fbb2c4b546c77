import contextlib
import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import numpy as np
import pytest

import fernface as ff
from fernface._support.network import Network
from fernface.embedding import PREPROCESSING, dlib_resnet, sources
from fernface.embedding.graph import INPUT, GraphWriter
from recognition_fixtures import mutations, write_toy_model


@pytest.fixture(scope="module")
def face(photo):
    return ff.find_faces(photo)[0]


@pytest.fixture(scope="module")
def bundled():
    return ff.Embedder()


@pytest.fixture(scope="module")
def dlib_embedder():
    try:
        return ff.Embedder("dlib")
    except ImportError:
        pytest.skip("face_recognition_models is not installed")


def test_gives_a_unit_vector_per_face(bundled, photo, face):
    vectors = bundled.embed(photo, face.landmarks.repeat(6, axis=0))
    assert (vectors.shape, vectors.dtype) == ((6, bundled.dimensions), np.float32)
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    np.testing.assert_allclose(vectors, bundled.embed(photo, face).repeat(6, axis=0), atol=1e-6)
    assert bundled.embed(photo, ff.Faces.empty()).shape == (0, bundled.dimensions)
    assert bundled.path.stat().st_size < 8e6


def test_vector_survives_mirroring_grey_and_small_misalignment(bundled, photo, face):
    own = bundled.embed(photo, face)[0]
    mirrored = face.landmarks[0, face.layout.mirror] * [-1, 1] + [photo.shape[1] - 1, 0]
    assert bundled.embed(photo[:, ::-1], mirrored)[0] @ own > 0.85
    assert bundled.embed(photo[:, :, 1], face)[0] @ own > 0.75
    assert bundled.embed(photo, face.landmarks + np.array([2, -2]))[0] @ own > 0.85
    assert bundled.embed(photo, face.landmarks + np.array([0, 250]))[0] @ own < 0.5


def _embed_blank(embedder):
    return embedder.embed_crops(np.zeros((1, embedder.size, embedder.size, 3), np.uint8))


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_threads_pickle_and_fork(bundled):
    crops = np.random.default_rng(0).integers(256, size=(13, bundled.size, bundled.size, 3), dtype=np.uint8)
    expected = bundled.embed_crops(crops)
    np.testing.assert_array_equal(bundled.embed_crops(crops, threads=3), expected)
    with ThreadPoolExecutor(2) as pool:
        for vectors in pool.map(pickle.loads(pickle.dumps(bundled)).embed_crops, [crops] * 3):
            np.testing.assert_array_equal(vectors, expected)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        np.testing.assert_array_equal(
            pool.apply_async(_embed_blank, [bundled]).get(60), _embed_blank(bundled)
        )


@pytest.mark.parametrize("name", PREPROCESSING)
def test_preprocessing_is_what_its_name_says(name, tmp_path, photo, face):
    embedder = ff.Embedder(write_toy_model(tmp_path / "toy.onnx"), preprocessing=name)
    crop = ff.align(photo, face).astype(np.float32)
    crop = crop[..., ::-1] if name.startswith("bgr") else crop
    crop = {"": crop, "-signed": crop / 127.5 - 1, "-unit": crop / 255}[name[3:]]
    expected = embedder.network.run({INPUT: crop.transpose(0, 3, 1, 2).copy()})[0]
    np.testing.assert_allclose(embedder.embed(photo, face, normalize=False), expected, rtol=1e-3, atol=1e-3)
    assert embedder.fingerprint.endswith(name)


def test_agrees_with_opencv_on_a_real_model(data, photo, face):
    cv2 = pytest.importorskip("cv2")
    path = data.parent / "models" / "mobileface-v2.onnx"
    theirs = cv2.FaceRecognizerSF.create(str(path), "")
    parts = [face.layout.left_eye, face.layout.right_eye, [30], [48], [54]]
    row = np.hstack([np.zeros(4), *(face.landmarks[0, part].mean(axis=0) for part in parts), 1])
    expected = theirs.feature(theirs.alignCrop(photo[:, :, ::-1].copy(), row.astype(np.float32)))[0]
    vectors = ff.Embedder(path).embed(photo, face.landmarks.repeat(2, axis=0))  # its batch size is fixed at 1
    assert (vectors @ expected / np.linalg.norm(expected)).min() > 0.99


def test_matches_dlib(dlib_embedder, photo, face):
    dlib = pytest.importorskip("dlib")
    theirs, points = dlib.face_recognition_model_v1(str(dlib_embedder.path)), face.landmarks[0].round()
    vector = dlib_embedder.embed(photo, points, normalize=False)[0]
    assert (
        np.linalg.norm(vector - theirs.compute_face_descriptor(dlib_embedder.crop(photo, points)[0])) < 1e-4
    )
    shape = dlib.full_object_detection(dlib.rectangle(0, 0, 9, 9), [dlib.point(*map(int, p)) for p in points])
    assert np.linalg.norm(vector - theirs.compute_face_descriptor(photo.copy(), shape)) < 0.05


def test_dlibs_unit_vectors_average_both_sides(dlib_embedder, photo, face):
    crop = dlib_embedder.crop(photo, face)
    centre = face.landmarks.mean(axis=1)
    closer = dlib_embedder.crop(photo, centre + 0.92 * (face.landmarks - centre))
    both = dlib_embedder.embed_crops(np.vstack([crop, closer[:, :, ::-1]]), normalize=False).sum(axis=0)
    np.testing.assert_allclose(dlib_embedder.embed(photo, face)[0], both / np.linalg.norm(both), atol=1e-4)
    np.testing.assert_array_equal(
        dlib_embedder.embed(photo, face, mirror=False), dlib_embedder.embed_crops(crop)
    )
    assert dlib_embedder.embed(photo, ff.Faces.empty()).shape == (0, 128)


def test_dlib_file_is_the_same_model_by_path(dlib_embedder):
    by_path = ff.Embedder(dlib_embedder.path)
    assert by_path.fingerprint == dlib_embedder.fingerprint
    assert by_path.calibration.distance(0.01) == dlib_embedder.calibration.distance(0.01)


def test_damaged_dlib_files_are_refused(dlib_embedder, tmp_path):
    original = dlib_embedder.path.read_bytes()
    (tmp_path / "cut.dat").write_bytes(original[:5_000_000])
    with pytest.raises(ValueError, match=r"cut\.dat.*layers"):
        ff.Embedder(tmp_path / "cut.dat")
    for damaged in mutations(original[:60_000], 200, within=400):
        with pytest.raises(ValueError, match="ResNet"):
            dlib_resnet.to_onnx(damaged)


def test_damaged_onnx_files_are_refused_or_work(tmp_path):
    original = write_toy_model(tmp_path / "toy.onnx", dimensions=2, size=16).read_bytes()
    loaded = 0
    for damaged in mutations(original, 120):
        (tmp_path / "bad.onnx").write_bytes(damaged)
        with contextlib.suppress(ValueError):
            assert np.isfinite(_embed_blank(ff.Embedder(tmp_path / "bad.onnx"))).all()
            loaded += 1
    assert 0 < loaded < 120


def test_errors_name_the_cause(bundled, tmp_path, photo, photo_path):
    with pytest.raises(FileNotFoundError, match="bundled, small, dlib, sface or a model file, got 'arcface'"):
        ff.Embedder("arcface")
    with pytest.raises(ValueError, match="not a usable ONNX model"):
        ff.Embedder(photo_path)
    with pytest.raises(ValueError, match="preprocessing: expected one of"):
        ff.Embedder(preprocessing="yuv")
    with pytest.raises(ValueError, match="takes 'rgb'"):
        ff.Embedder(preprocessing="bgr")
    with pytest.raises(ValueError, match="cannot align face 0"):
        bundled.embed(photo, np.zeros((68, 2)))
    with pytest.raises(ValueError, match="crops: expected uint8"):
        bundled.embed_crops(np.zeros((1, 5, 5, 3)))
    graph = GraphWriter()
    graph.add("Relu", INPUT)
    (tmp_path / "image.onnx").write_bytes(graph.finish(112, 3, {}))
    with pytest.raises(ValueError, match="a vector per face"):
        ff.Embedder(tmp_path / "image.onnx")


def test_a_model_that_does_not_take_0_to_255_must_be_described(tmp_path):
    signed = write_toy_model(tmp_path / "signed.onnx", pixel_range=2)
    with pytest.raises(ValueError, match="state its preprocessing"):
        ff.Embedder(signed)
    assert ff.Embedder(signed, preprocessing="rgb-signed").dimensions == 16
    assert ff.Embedder(write_toy_model(tmp_path / "raw.onnx")).preprocessing == "rgb"


def test_real_models_are_told_apart_by_their_scale(data):
    with pytest.raises(ValueError, match="state its preprocessing"):
        ff.Embedder(data.parent / "models" / "espressif-mbf.onnx")
    assert ff.Embedder(data.parent / "models" / "mobileface-v2.onnx").preprocessing == "rgb"


def test_weights_beside_the_model_are_loaded_and_fingerprinted(tmp_path):
    import onnx

    def save_apart(seed):
        whole = write_toy_model(tmp_path / "whole.onnx", seed)
        (folder := tmp_path / str(seed)).mkdir()
        options = {"save_as_external_data": True, "location": "weights.bin", "size_threshold": 0}
        onnx.save(onnx.load(whole), folder / "model.onnx", **options)
        return folder / "model.onnx"

    first, second = map(save_apart, (0, 1))
    assert first.read_bytes() == second.read_bytes()
    embedder = pickle.loads(pickle.dumps(ff.Embedder(second)))
    assert ff.Embedder(first).fingerprint != embedder.fingerprint
    second.with_name("weights.bin").unlink()
    np.testing.assert_array_equal(_embed_blank(embedder), _embed_blank(ff.Embedder(tmp_path / "whole.onnx")))
    with pytest.raises(ValueError, match="cannot read the weights beside it"):
        ff.Embedder(second)


def test_verify_loads_a_model_once_and_again_when_it_changes(tmp_path, photo, monkeypatch):
    model, loads, load = write_toy_model(tmp_path / "toy.onnx"), [], Network.load
    monkeypatch.setattr(Network, "load", lambda path: loads.append(path) or load(path))
    scores = [ff.verify(photo, photo[:, ::-1], model, threshold=0.5).score for _ in range(3)]
    assert loads == [model]
    write_toy_model(model, seed=1)
    assert ff.verify(photo, photo[:, ::-1], model, threshold=0.5).score != scores[0]


def test_sface_is_one_known_file_or_nothing(monkeypatch, tmp_path):
    hub = pytest.importorskip("huggingface_hub")
    model, asked, sface = write_toy_model(tmp_path / "sface.onnx"), [], sources.HUB_MODELS["sface"]
    monkeypatch.setattr(
        hub, "hf_hub_download", lambda *names, revision: asked.append((*names, revision)) or model
    )
    with pytest.raises(OSError, match="SHA-256"):
        ff.Embedder("sface")
    assert asked == [sface[:3]]
    monkeypatch.setitem(
        sources.HUB_MODELS, "sface", sface._replace(sha256=sha256(model.read_bytes()).hexdigest())
    )
    assert ff.Embedder("sface").path == model

    def refuse(*names, revision):
        raise RuntimeError("403 Forbidden")

    monkeypatch.setattr(hub, "hf_hub_download", refuse)
    with pytest.raises(OSError, match=r"could not fetch .*opencv/face_recognition_sface .*403"):
        ff.Embedder("sface")
