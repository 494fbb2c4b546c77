"""A trained student as an 8-bit ONNX file."""

import json
import logging
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from onnxruntime import quantization

from fernface.arrays import Float32
from fernface.embedding.graph import INPUT, GraphWriter
from fernface.train.embedder.crops import TEMPLATE
from fernface.train.embedder.student import (
    INPUT_MEAN,
    INPUT_SIZE,
    INPUT_SPREAD,
    Convolution,
    Residual,
    Student,
    as_numpy,
)  # fmt: skip


def to_onnx(student: Student, metadata: Mapping[str, Any]) -> bytes:
    graph = GraphWriter("train", "training an embedder")

    def convolve(source: str, layer: Convolution) -> str:
        weights, bias = layer.folded()
        if source == INPUT:
            weights = weights / INPUT_SPREAD
            bias = bias - INPUT_MEAN * weights.sum(axis=(1, 2, 3))
        return graph.convolve(source, weights, bias, layer.filters.stride[0], layer.filters.padding[0])

    x = INPUT
    for layer in student.layers:
        if isinstance(layer, Residual):
            x = graph.add("Add", convolve(graph.add("Relu", convolve(x, layer.first)), layer.second), x)
        else:
            x = convolve(x, layer)
        x = graph.add("Relu", x)
    graph.add("Flatten", graph.convolve(x, as_numpy(student.head.weight), as_numpy(student.head.bias), 1, 0))
    header = json.dumps({**metadata, "template": TEMPLATE})
    return graph.finish(INPUT_SIZE, student.head.out_channels, {"fernface": header})


class _Samples(quantization.CalibrationDataReader):
    def __init__(self, views: Float32) -> None:
        self._batches = iter(np.array_split(views, max(1, len(views) // 16)))

    def get_next(self) -> dict[str, Float32] | None:
        batch = next(self._batches, None)
        return None if batch is None else {INPUT: batch}


def quantized(model: bytes, views: Float32) -> bytes:
    """`model` in integers, with each layer's range measured on `views`."""
    # The quantiser advises, through the root logger, on steps that this graph does not need.
    muted = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with tempfile.TemporaryDirectory() as folder:
            source, target = Path(folder, "float.onnx"), Path(folder, "integer.onnx")
            source.write_bytes(model)
            quantization.quantize_static(
                source,
                target,
                _Samples(views),
                quant_format=quantization.QuantFormat.QOperator,
                activation_type=quantization.QuantType.QUInt8,
                per_channel=True,
                reduce_range=True,  # 7-bit weights: sums of 8-bit ones saturate on x86 without VNNI
            )
            return target.read_bytes()
    finally:
        logging.disable(muted)
