"""Writing small convolutional networks as ONNX."""

import importlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from fernface._support.arrays import Floats

INPUT, OUTPUT = "crops", "vectors"


class GraphWriter:
    """Each method adds a node and returns the name of its result."""

    def __init__(self) -> None:
        self._onnx = importlib.import_module("onnx")  # slow, and most programs never need it
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def add(self, operator: str, *inputs: str | np.ndarray[Any, Any], **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        name = f"{operator.lower()}{len(self._nodes)}"
        self._nodes.append(self._onnx.helper.make_node(operator, names, [name], name, **attributes))
        return name

    def convolve(
        self, source: str, weights: Floats, bias: Floats, stride: int, padding: int, groups: int = 1
    ) -> str:
        return self.add("Conv", source, weights, bias, strides=[stride] * 2, pads=[padding] * 4, group=groups)

    def finish(self, size: int, dimensions: int, metadata: Mapping[str, str]) -> bytes:
        """The model from (N, 3, size, size) crops to the last node's (N, dimensions)."""
        helper = self._onnx.helper
        self._nodes[-1].output[0] = OUTPUT
        graph = helper.make_graph(
            self._nodes, "embedder", [self._port(INPUT, [3, size, size])], [self._port(OUTPUT, [dimensions])],
            self._constants,
        )  # fmt: skip
        # Versions that every supported onnxruntime reads.
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
        helper.set_model_props(model, dict(metadata))
        return model.SerializeToString()

    def _port(self, name: str, shape: Sequence[int]) -> Any:
        return self._onnx.helper.make_tensor_value_info(name, self._onnx.TensorProto.FLOAT, ["N", *shape])

    def _constant(self, values: np.ndarray[Any, Any]) -> str:
        name = f"constant{len(self._constants)}"
        values = values.astype(np.float32 if values.dtype.kind == "f" else np.int64)
        self._constants.append(self._onnx.numpy_helper.from_array(values, name))
        return name
