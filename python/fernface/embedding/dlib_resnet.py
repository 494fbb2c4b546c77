"""dlib's face recognition ResNet (King 2017): its .dat file, rewritten as ONNX.

The architecture is fixed, so only the weights are read: each follows the name of its layer.
"""

import importlib.util
import json
import math
import re
from pathlib import Path

import numpy as np

from fernface._support.arrays import Float32
from fernface.embedding.graph import INPUT, GraphWriter

_SIZE, _DIMENSIONS = 150, 128
_MEAN_COLOUR = (122.782, 117.001, 104.298)
# Channels and residual blocks; the first block of each later level halves the image.
_LEVELS = ((32, 3), (64, 4), (128, 3), (256, 3), (256, 1))


def installed_file() -> Path:
    # Importing the package would need pkg_resources, which setuptools has dropped.
    package = importlib.util.find_spec("face_recognition_models")
    if package is None or package.origin is None:
        raise ImportError(
            "the embedder 'dlib' needs the 'dlib' extra: pip install '.[dlib]' in fernface's folder, "
            "or give the path of dlib_face_recognition_resnet_model_v1.dat"
        )
    return Path(package.origin).parent / "models" / "dlib_face_recognition_resnet_model_v1.dat"


def is_dlib_network(data: bytes) -> bool:
    return b"loss_metric_" in data[:32]


def to_onnx(data: bytes) -> bytes:
    """A network from RGB crops in 0..255 to dlib's own vectors."""
    reader, graph = _Reader(data), GraphWriter()

    def convolve(source: str, shape: tuple[int, ...], stride: int, padding: int) -> str:
        return graph.convolve(source, *reader.convolution(shape), stride, padding)

    def grow(source: str, channels: int, side: int) -> str:
        """dlib adds tensors of different sizes as if the smaller ended in zeros."""
        pads = np.array([0, 0, 0, 0, 0, channels, side, side])
        return graph.add("Pad", source, pads) if channels or side else source

    # The first convolution has no padding, so the input's shift and scale fold into it.
    weights, bias = reader.convolution((32, 3, 7, 7))
    bias = bias - weights.sum(axis=(2, 3)) @ np.array(_MEAN_COLOUR) / 256
    x = graph.add("Relu", graph.convolve(INPUT, weights / 256, bias, 2, 0))
    x = graph.add("MaxPool", x, kernel_shape=[3, 3], strides=[2, 2])
    channels, side = 32, 35
    for level, (width, blocks) in enumerate(_LEVELS):
        for block in range(blocks):
            halves = level > 0 and block == 0
            y = graph.add("Relu", convolve(x, (width, channels, 3, 3), 1 + halves, 1 - halves))
            y = convolve(y, (width, width, 3, 3), 1, 1)
            if halves:
                x = graph.add("AveragePool", x, kernel_shape=[2, 2], strides=[2, 2])
                x, y = grow(x, width - channels, 0), grow(y, 0, 1 - side % 2)
                channels, side = width, side // 2
            x = graph.add("Relu", graph.add("Add", y, x))
    x = graph.add("Flatten", graph.add("GlobalAveragePool", x))
    graph.add("MatMul", x, reader.weights(b"fc_2", channels * _DIMENSIONS, skip=2).reshape(channels, -1))
    return graph.finish(_SIZE, _DIMENSIONS, {"fernface": json.dumps({"template": "dlib"})})


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    def convolution(self, shape: tuple[int, ...]) -> tuple[Float32, Float32]:
        """Filters and biases, with the affine layer that follows them folded in."""
        count = shape[0]
        values = self.weights(b"con_[0-9]", math.prod(shape) + count)
        gain, shift = self.weights(b"affine_", 2 * count).reshape(2, count)
        with np.errstate(over="ignore", invalid="ignore"):
            return values[:-count].reshape(shape) * gain[:, None, None, None], values[-count:] * gain + shift

    def weights(self, layer: bytes, count: int, skip: int = 0) -> Float32:
        """The tensor of the next such layer, which comes after `skip` integers."""
        found = re.compile(layer).search(self._data, self._at)
        if found is None:
            raise ValueError("it ends before the last layer of dlib's face recognition ResNet")
        self._at = found.end()
        header = [self._integer() for _ in range(skip + 5)]  # the tensor's version, then its four sides
        if math.prod(header[-4:]) != count or self._at + 4 * count > len(self._data):
            raise ValueError("its layers are not those of dlib's face recognition ResNet")
        values = np.frombuffer(self._data, "<f4", count, self._at)
        self._at += 4 * count
        return values

    def _integer(self) -> int:
        """A byte that holds the length, then that many bytes."""
        start = self._at + 1
        self._at = start + (int.from_bytes(self._data[self._at : start], "little") & 0x0F)
        return int.from_bytes(self._data[start : self._at], "little")
