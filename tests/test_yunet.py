import pickle

import numpy as np
import pytest
from PIL import Image

import fernface as ff
from fernface._support.boxes import iou


@pytest.fixture(scope="module")
def yunet(data):
    return data.parent / "models" / "yunet.onnx"


def test_matches_opencv(yunet, data):
    cv2 = pytest.importorskip("cv2", "5", "OpenCV 4 cannot load a YuNet of open size")
    detector = pickle.loads(pickle.dumps(ff.Detector(yunet, threshold=0.6)))
    compared = 0
    for path in sorted((data / "wider" / "train").rglob("*.webp"))[::200]:
        image = ff.read_image(path)
        peer = cv2.FaceDetectorYN.create(str(yunet), "", image.shape[1::-1], 0.6, 0.3)
        theirs = peer.detect(np.ascontiguousarray(image[:, :, ::-1]))[1]
        boxes, scores = detector.detect(image, min_size=1)
        np.testing.assert_allclose(scores, theirs[:, 14], atol=1e-3)
        np.testing.assert_allclose(
            boxes, np.hstack([theirs[:, :2], theirs[:, :2] + theirs[:, 2:4]]), atol=0.1
        )
        compared += len(boxes)
    assert compared > 20


def test_finds_a_face_that_fills_a_large_photo(yunet, photo):
    head = photo[40:200, 150:310]
    boxes, _ = ff.Detector(yunet).detect(Image.fromarray(head).resize((1280, 1280)))
    assert len(boxes) == 1
    assert iou(boxes / 8, ff.Detector(yunet).detect(head[:, :, 1])[0]) > 0.7


def test_a_model_of_fixed_input_size_works(yunet, photo, tmp_path):
    onnx = pytest.importorskip("onnx")
    model = onnx.load(yunet)
    for dimension, length in zip(
        model.graph.input[0].type.tensor_type.shape.dim, (1, 3, 320, 320), strict=True
    ):
        dimension.dim_value = length
    onnx.save(model, tmp_path / "fixed.onnx")
    boxes, _ = ff.Detector(tmp_path / "fixed.onnx").detect(photo[:400])
    assert iou(boxes, ff.Detector(yunet).detect(photo)[0]).max() > 0.8


def test_other_and_damaged_networks_are_refused(yunet, tmp_path):
    with pytest.raises(ValueError, match="expected a YuNet model"):
        ff.Detector(yunet.with_name("mobileface-v2.onnx"))
    (tmp_path / "cut.onnx").write_bytes(yunet.read_bytes()[:9000])
    with pytest.raises(ValueError, match=r"cut.onnx: not a usable ONNX model"):
        ff.Detector(tmp_path / "cut.onnx")
