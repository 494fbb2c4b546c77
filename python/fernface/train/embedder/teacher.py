"""An ONNX embedder run by PyTorch, which exposes its feature maps and their gradients."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import onnx
import onnxruntime
import torch
from torch import Tensor
from torch.nn import functional

from fernface.embedding import PREPROCESSING, Embedder


def _window(attributes: dict[str, Any]) -> dict[str, Any]:
    return {"stride": attributes.get("strides", 1), "padding": attributes.get("pads", [0, 0])[:2]}


def _convolve(a: dict[str, Any], *inputs: Any) -> Tensor:
    return functional.conv2d(*inputs, **_window(a), dilation=a.get("dilations", 1), groups=a.get("group", 1))


def _gemm(a: dict[str, Any], x: Any, weights: Any, bias: Any = 0) -> Tensor:
    return a.get("alpha", 1) * x @ (weights.T if a.get("transB") else weights) + a.get("beta", 1) * bias


def _normalize(a: dict[str, Any], x: Any, gain: Any, shift: Any, mean: Any, variance: Any) -> Tensor:
    return functional.batch_norm(x, mean, variance, gain, shift, eps=a.get("epsilon", 1e-5))


def _pad(a: dict[str, Any], x: Any, pads: list[int]) -> Tensor:
    return functional.pad(x, [pads[axis + end] for axis in (3, 2, 1) for end in (0, 4)])


# Each takes a node's attributes, then its inputs.
_OPERATORS: dict[str, Callable[..., Tensor]] = {
    "Add": lambda a, x, y: x + y,
    "AveragePool": lambda a, x: functional.avg_pool2d(x, a["kernel_shape"], **_window(a)),
    "BatchNormalization": _normalize,
    "Clip": lambda a, x, *bounds: x.clamp(*(bounds or (a.get("min"), a.get("max")))),
    "Concat": lambda a, *parts: torch.cat(parts, a["axis"]),
    "Conv": _convolve,
    "Div": lambda a, x, y: x / y,
    "Flatten": lambda a, x: x.flatten(1),
    "Gemm": _gemm,
    "GlobalAveragePool": lambda a, x: x.mean((2, 3), keepdim=True),
    "HardSigmoid": lambda a, x: (a.get("alpha", 0.2) * x + a.get("beta", 0.5)).clamp(0, 1),
    "Identity": lambda a, x: x,
    "LeakyRelu": lambda a, x: functional.leaky_relu(x, a.get("alpha", 0.01)),
    "MatMul": lambda a, x, y: x @ y,
    "MaxPool": lambda a, x: functional.max_pool2d(x, a["kernel_shape"], **_window(a)),
    "Mul": lambda a, x, y: x * y,
    "PRelu": lambda a, x, slopes: functional.prelu(x, slopes.flatten()),
    "Pad": _pad,
    "Relu": lambda a, x: x.relu(),
    "Reshape": lambda a, x, shape: x.reshape(len(x), *shape[1:]),
    "Sigmoid": lambda a, x: x.sigmoid(),
    "Sub": lambda a, x, y: x - y,
    "Transpose": lambda a, x: x.permute(a["perm"]),
}


class Teacher:
    """From (N, 3, size, size) RGB in 0..255 to the embedder's own vectors, and its feature maps by name.

    `samples` are such views, on the training device. A graph that does not give onnxruntime's vectors for
    them, such as a quantised one, is left to onnxruntime, and has no feature maps.
    """

    def __init__(self, embedder: Embedder, samples: Tensor) -> None:
        self._embedder = embedder
        self._bgr, self._mean, self._scale = PREPROCESSING[embedder.preprocessing]
        self._type = torch.float16 if samples.is_cuda else torch.float32
        graph = _simplified(embedder.network.model)
        self._input, self._output = embedder.network.inputs[0].name, graph.output[0].name
        self._constants = {
            tensor.name: self._constant(tensor, samples.device) for tensor in graph.initializer
        }
        self._nodes = [
            (
                node.op_type,
                {item.name: onnx.helper.get_attribute_value(item) for item in node.attribute},
                [name for name in node.input if name],
                node.output[0],
            )
            for node in graph.node
        ]
        self.in_torch = self._matches_onnxruntime(samples.round())

    def __call__(self, views: Tensor, names: Sequence[str] = ()) -> tuple[Tensor, list[Tensor]]:
        if not self.in_torch:
            return self._by_onnxruntime(views), []
        values = self._values(views)
        return values[self._output].flatten(1).float(), [values[name] for name in names]

    def choose_hints(self, sample: Tensor, taps: Sequence[tuple[int, float]]) -> list[str]:
        """A feature map for each stride and share of that stage, then the last feature map.

        Within a stage, the residual sums carry all that the network knows, so they are preferred.
        """
        values = self._values(sample) if self.in_torch else {}
        maps = [
            (name, values[name].shape[2], kind == "Add" and not self._constants.keys() & set(inputs))
            for kind, _, inputs, name in self._nodes
            if name in values
            and values[name].ndim == 4
            and values[name].shape[2] == values[name].shape[3] > 1
        ]
        if not maps:
            return []
        chosen = []
        for stride, share in taps:
            side = min((side for _, side, _ in maps), key=lambda side: abs(side - sample.shape[2] / stride))
            stage = [(name, is_sum) for name, other, is_sum in maps if other == side]
            names = [name for name, is_sum in stage if is_sum] or [name for name, _ in stage]
            chosen.append(names[max(0, round(share * len(names)) - 1)])
        return [*chosen, maps[-1][0]]

    def _values(self, views: Tensor) -> dict[str, Any]:
        views = (((views.flip(1) if self._bgr else views) - self._mean) * self._scale).to(self._type)
        views = views.contiguous(memory_format=torch.channels_last)
        values = {
            **self._constants,
            self._input: views if self._embedder.channels_first else views.movedim(1, 3),
        }
        for kind, attributes, inputs, output in self._nodes:
            values[output] = _OPERATORS[kind](attributes, *[values[name] for name in inputs])
        return values

    def _constant(self, tensor: Any, device: torch.device) -> Any:
        values = onnx.numpy_helper.to_array(tensor)
        if values.dtype.kind != "f":
            return values.tolist()
        constant = torch.tensor(values, dtype=self._type, device=device)
        return constant.contiguous(memory_format=torch.channels_last) if values.ndim == 4 else constant

    def _by_onnxruntime(self, views: Tensor) -> Tensor:
        crops = views.round().byte().permute(0, 2, 3, 1).cpu().numpy()
        vectors = self._embedder.embed_crops(crops, normalize=False, threads=torch.get_num_threads())
        return torch.from_numpy(vectors).to(views.device)

    def _matches_onnxruntime(self, views: Tensor) -> bool:
        expected = self._by_onnxruntime(views)
        try:
            error = self._values(views)[self._output].flatten(1) - expected
        except RuntimeError, TypeError, KeyError:  # only the usual forms of the usual operators are known
            return False
        return bool(error.norm() <= 0.1 * (expected - expected.mean(0)).norm())


def _simplified(model: bytes) -> Any:
    """The graph with its constants computed and its batch normalisation folded, in standard operators."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.log_severity_level = 4
    with tempfile.TemporaryDirectory() as folder:
        options.optimized_model_filepath = str(Path(folder, "teacher.onnx"))
        onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        return onnx.load(options.optimized_model_filepath).graph
