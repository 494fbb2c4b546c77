"""An embedder that labels every batch on the training device: by PyTorch on a GPU, else by onnxruntime."""

import contextlib
import copy
import functools
from collections.abc import Callable
from typing import Any

import onnx
import torch
from torch import nn
from torch.nn import functional

from fernface.embedding import PREPROCESSING, Embedder
from fernface.network import Network
from fernface.train.embedder.quantize import quantized


def _window(attributes: dict[str, Any]) -> dict[str, Any]:
    return {"stride": attributes.get("strides", 1), "padding": attributes.get("pads", [0, 0])[:2]}


def _convolve(a: dict[str, Any], *inputs: Any) -> torch.Tensor:
    return functional.conv2d(*inputs, **_window(a), dilation=a.get("dilations", 1), groups=a.get("group", 1))


def _gemm(a: dict[str, Any], x: Any, weights: Any, bias: Any = 0) -> torch.Tensor:
    return a.get("alpha", 1) * x @ (weights.T if a.get("transB") else weights) + a.get("beta", 1) * bias


def _normalize(a: dict[str, Any], x: Any, gain: Any, shift: Any, mean: Any, variance: Any) -> torch.Tensor:
    return functional.batch_norm(x, mean, variance, gain, shift, eps=a.get("epsilon", 1e-5))


def _pad(a: dict[str, Any], x: Any, pads: list[int]) -> torch.Tensor:
    return functional.pad(x, [pads[axis + end] for axis in (3, 2, 1) for end in (0, 4)])


# Each takes a node's attributes, then its inputs.
_OPERATORS: dict[str, Callable[..., torch.Tensor]] = {
    "Add": lambda a, x, y: x + y,
    "AveragePool": lambda a, x: functional.avg_pool2d(x, a["kernel_shape"], **_window(a)),
    "BatchNormalization": _normalize,
    "Clip": lambda a, x, *bounds: x.clamp(*(bounds or (a.get("min"), a.get("max")))),
    "Conv": _convolve,
    "Div": lambda a, x, y: x / y,
    "Dropout": lambda a, x, *ratio: x,
    "Flatten": lambda a, x: x.flatten(1),
    "Gemm": _gemm,
    "GlobalAveragePool": lambda a, x: x.mean((2, 3), keepdim=True),
    "Identity": lambda a, x: x,
    "MatMul": lambda a, x, y: x @ y,
    "MaxPool": lambda a, x: functional.max_pool2d(x, a["kernel_shape"], **_window(a)),
    "Mul": lambda a, x, y: x * y,
    "PRelu": lambda a, x, slopes: functional.prelu(x, slopes.flatten()),
    "Pad": _pad,
    "Relu": lambda a, x: x.relu(),
    "Reshape": lambda a, x, shape: x.reshape(len(x), *shape[1:]),
    "Sigmoid": lambda a, x: x.sigmoid(),
    "Sub": lambda a, x, y: x - y,
}


class Teacher(nn.Module):
    """From (N, 3, size, size) RGB in 0..255 to vectors of unit length."""

    def __init__(self, embedder: Embedder, device: torch.device) -> None:
        super().__init__()
        graph = onnx.load_from_string(embedder.network.model).graph
        if unknown := sorted({node.op_type for node in graph.node} - set(_OPERATORS)):
            raise ValueError(
                f"teacher: {embedder.name} uses operators that training cannot run on a GPU: {unknown}"
            )
        self._type = torch.float16 if device.type == "cuda" else torch.float32
        self._bgr, self._mean, self._scale = PREPROCESSING[embedder.preprocessing]
        self._input, self._output = embedder.network.inputs[0].name, graph.output[0].name
        self._constants = {tensor.name: self._constant(tensor, device) for tensor in graph.initializer}
        self._nodes = [
            (
                _OPERATORS[node.op_type],
                {item.name: onnx.helper.get_attribute_value(item) for item in node.attribute},
                [name for name in node.input if name],
                node.output[0],
            )
            for node in graph.node
        ]

    def _constant(self, tensor: Any, device: torch.device) -> Any:
        values = onnx.numpy_helper.to_array(tensor)
        if values.dtype.kind != "f":
            return values.tolist()
        constant = torch.tensor(values, dtype=self._type, device=device)
        return constant.contiguous(memory_format=torch.channels_last) if values.ndim == 4 else constant

    def forward(self, crops: torch.Tensor) -> torch.Tensor:
        crops = ((crops.flip(1) if self._bgr else crops) - self._mean) * self._scale
        values = dict(self._constants)
        values[self._input] = crops.to(self._type).contiguous(memory_format=torch.channels_last)
        for operator, attributes, inputs, output in self._nodes:
            values[output] = operator(attributes, *[values[name] for name in inputs])
        return functional.normalize(values[self._output].flatten(1).float())


def runner(embedder: Embedder, views: torch.Tensor) -> Callable[[torch.Tensor], torch.Tensor]:
    """The quickest way to run `embedder` on the device of these sample views, checked on them."""
    expected = _by_onnxruntime(embedder, views)

    def agrees(run: Callable[[torch.Tensor], torch.Tensor]) -> bool:
        spread = (expected - expected.mean(0)).norm(dim=1).mean()
        return bool((run(views).cpu() - expected).norm(dim=1).mean() <= 0.15 * spread)

    if views.is_cuda:
        teacher = Teacher(embedder, views.device)
        with contextlib.suppress(RuntimeError, TypeError, KeyError):
            if agrees(teacher):  # it knows only the usual forms of each operator
                return teacher
        raise ValueError(f"teacher: {embedder.name} uses options of ONNX that training cannot run on a GPU")
    exact = functools.partial(_by_onnxruntime, embedder)
    if not embedder.is_dlib:  # other graphs may not survive quantising
        return exact
    integers = copy.copy(embedder)
    integers.network = Network(quantized(embedder.network.model, views.numpy()), embedder.name)
    quick = functools.partial(_by_onnxruntime, integers)
    return quick if agrees(quick) else exact


def _by_onnxruntime(embedder: Embedder, views: torch.Tensor) -> torch.Tensor:
    crops = (views + 0.5).byte().permute(0, 2, 3, 1).cpu().numpy()
    return torch.from_numpy(embedder.embed_crops(crops, threads=torch.get_num_threads()))
