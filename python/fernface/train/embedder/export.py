"""A trained student as ONNX."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx

from fernface.embedding.graph import INPUT, GraphWriter
from fernface.train.common.layers import as_numpy, fold_batch_norm
from fernface.train.embedder.crops import TEMPLATE
from fernface.train.embedder.student import INPUT_MEAN, INPUT_SPREAD, Convolution, Residual, Student


def to_onnx(student: Student) -> bytes:
    graph = GraphWriter()

    def convolve(source: str, layer: Convolution, input_spread: float = 1) -> str:
        filters = layer.filters
        weights, bias = map(as_numpy, fold_batch_norm(filters.weight / input_spread, layer.norm))
        result = graph.convolve(source, weights, bias, filters.stride[0], filters.padding[0], filters.groups)
        return graph.add("Relu", result) if layer.relu else result

    starts, ends = np.array([(part.start, part.stop) for part in (student.rows, student.columns)]).T
    window = graph.add("Slice", INPUT, starts, ends, np.array([2, 3]))
    x = convolve(graph.add("Sub", window, np.array(INPUT_MEAN)), student.layers[0], INPUT_SPREAD)
    for layer in student.layers[1:]:
        if isinstance(layer, Residual):
            branch = x
            for part in layer:
                branch = convolve(branch, part)
            x = graph.add("Add", x, branch)
        else:
            x = convolve(x, layer)
    graph.add("Flatten", graph.convolve(x, as_numpy(student.head.weight), as_numpy(student.head.bias), 1, 0))
    return graph.finish(student.size, len(student.head.bias), {})


def with_metadata(model: bytes, metadata: Mapping[str, Any]) -> bytes:
    """The model with the header by which `Embedder` knows it."""
    graph = onnx.load_from_string(model)
    onnx.helper.set_model_props(graph, {"fernface": json.dumps({**metadata, "template": TEMPLATE})})
    return graph.SerializeToString()
