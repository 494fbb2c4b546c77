"""A trained student as ONNX."""

import json
from collections.abc import Mapping
from typing import Any

from fernface.embedding.graph import INPUT, GraphWriter
from fernface.train.embedder.crops import TEMPLATE
from fernface.train.embedder.student import INPUT_MEAN, INPUT_SPREAD, Convolution, Residual, Student, as_numpy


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
    return graph.finish(student.size, student.head.out_channels, {"fernface": header})
