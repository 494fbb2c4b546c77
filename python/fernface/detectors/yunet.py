"""YuNet (Wu, Peng and Yu 2023) from an ONNX file of OpenCV's model zoo."""

import numpy as np

from fernface._core.nms import nms
from fernface._support.arrays import Float32, UInt8
from fernface._support.network import Network
from fernface.image import as_rgb

_STRIDES = (8, 16, 32)
_OUTPUTS = [f"{head}_{stride}" for stride in _STRIDES for head in ("cls", "obj", "bbox")]
_THRESHOLD = 0.7
_MAX_IOU = 0.3
# The image is shrunk until the smallest face asked for has this height.
_WORKING_SIZE = 40
# The network was trained on faces up to about 300 pixels. Larger ones are sought in a smaller copy.
_LARGEST_SIZE = 320
_ZOOM_OUT = 4


class YuNet:
    """The back end for a YuNet file. It runs on one thread."""

    def __init__(self, model: bytes, name: str = "model") -> None:
        self._network = Network(model, name)
        inputs, outputs = self._network.inputs, {port.name for port in self._network.outputs}
        if len(inputs) != 1 or len(inputs[0].shape) != 4 or not outputs.issuperset(_OUTPUTS):
            raise ValueError(
                f"{name}: expected a YuNet model of 2023 or later, with the outputs cls_8, obj_8, bbox_8 "
                f"and so on; got {', '.join(sorted(outputs)[:4])}"
            )
        self._input = inputs[0]

    def detect(
        self, pixels: UInt8, min_size: float, threshold: float | None, threads: int
    ) -> tuple[Float32, Float32]:
        threshold = _THRESHOLD if threshold is None else threshold
        height, width = pixels.shape[:2]
        fixed_height, fixed_width = self._input.shape[2:]
        scale = min(
            _WORKING_SIZE / max(min_size, _WORKING_SIZE),
            (fixed_height or height) / height,
            (fixed_width or width) / width,
        )
        boxes, scores = self._candidates(pixels, scale, threshold)
        while min(height, width) * scale > _LARGEST_SIZE:
            scale /= _ZOOM_OUT
            more_boxes, more_scores = self._candidates(pixels, scale, threshold)
            large = (more_boxes[:, 3] - more_boxes[:, 1]) * scale * _ZOOM_OUT > 0.8 * _LARGEST_SIZE
            boxes, scores = np.vstack([boxes, more_boxes[large]]), np.hstack([scores, more_scores[large]])
        kept = nms(boxes, scores, _MAX_IOU)
        kept = kept[boxes[kept, 3] - boxes[kept, 1] >= 0.8 * min_size]
        return boxes[kept], scores[kept]

    def _candidates(self, pixels: UInt8, scale: float, threshold: float) -> tuple[Float32, Float32]:
        small = _shrink(pixels, scale)
        height, width = small.shape[:2]
        padded = [
            fixed or -(-length // 32) * 32
            for fixed, length in zip(self._input.shape[2:], (height, width), strict=True)
        ]
        blob = np.zeros((1, 3, *padded), np.float32)
        blob[0, ::-1, :height, :width] = small.transpose(2, 0, 1)
        outputs = iter(self._network.run({self._input.name: blob}, _OUTPUTS))
        boxes, scores = [], []
        for stride, face, objectness, shape in zip(_STRIDES, outputs, outputs, outputs, strict=False):
            count = (padded[0] // stride) * (padded[1] // stride)
            if (face.size, objectness.size, shape.size) != (count, count, 4 * count):
                raise ValueError(f"{self._network.name}: its outputs do not have the sizes of YuNet's")
            score = np.sqrt(face.clip(0, 1) * objectness.clip(0, 1)).ravel()
            cells = np.flatnonzero(score >= threshold)
            rows, columns = np.divmod(cells, padded[1] // stride)
            shape = shape.reshape(-1, 4)[cells]
            centres, halves = np.column_stack([columns, rows]) + shape[:, :2], np.exp(shape[:, 2:]) / 2
            boxes.append(np.hstack([centres - halves, centres + halves]) * stride)
            scores.append(score[cells])
        zoom = np.tile([pixels.shape[1] / width, pixels.shape[0] / height], 2)
        return (np.vstack(boxes) * zoom).astype(np.float32), np.hstack(scores).astype(np.float32)


def _shrink(pixels: UInt8, scale: float) -> UInt8:
    if scale == 1:
        return as_rgb(pixels)
    from PIL import Image

    size = max(1, round(pixels.shape[1] * scale)), max(1, round(pixels.shape[0] * scale))
    return as_rgb(Image.fromarray(pixels).resize(size, Image.Resampling.BILINEAR, reducing_gap=1))
