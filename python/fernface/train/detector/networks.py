"""The proposal net and the refinement net in PyTorch, and their post-training quantisation."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn import functional

from fernface._core.fern_detector import CELL_CHANNELS, CELL_ZERO, MAX_ACTIVATION
from fernface._support.arrays import UInt8
from fernface.train.common.layers import fold_batch_norm
from fernface.train.common.precision import has_bfloat16
from fernface.train.detector.crops import Jitter
from fernface.train.detector.scan import Arrays

_OUTPUTS = 16  # the core's channel block; the first six are used
_INPUT_STEP = 1 / 32


class Architecture(NamedTuple):
    side: int  # of the crop, in pixels
    span: float  # the same in face heights
    layers: tuple[tuple[int, int, int, int], ...]  # kernel, stride, padding, channels
    jitter: Jitter


PROPOSAL_NET = Architecture(
    32,
    1.7,
    ((2, 1, 0, 32), (3, 2, 1, 64), (3, 1, 0, 64), (2, 1, 0, 64)),
    Jitter(0.075, 0.155, 0.15, wide_rolls=0.3, loose=0.12),
)
REFINEMENT_NET = Architecture(
    64,
    1.9,
    ((2, 1, 0, 32), (3, 2, 0, 64), (3, 1, 0, 96), (3, 1, 0, 128), (3, 1, 0, 128)),
    Jitter(0.055, 0.1, 0.17, wide_rolls=0.04, loose=0.25),
)


class Network(torch.nn.Module):
    """Weights are kept as matrices, which Muon needs, in the order that the core reads."""

    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        self.architecture = architecture
        channels = [CELL_CHANNELS, *(layer[3] for layer in architecture.layers)]
        sizes = [
            (layer[3], layer[0] ** 2 * given)
            for layer, given in zip(architecture.layers, channels, strict=False)
        ]
        self.weights = torch.nn.ParameterList(torch.randn(size) / math.sqrt(size[1]) for size in sizes)
        self.norms = torch.nn.ModuleList(torch.nn.BatchNorm2d(count) for count in channels[1:])
        self.head = torch.nn.Linear(channels[-1], _OUTPUTS)
        torch.nn.init.zeros_(self.head.weight)

    def forward(self, crops: UInt8) -> Any:
        *_, last = self._activations(crops)
        return self.head(last.flatten(1).float())

    def _activations(self, crops: UInt8) -> Iterator[Any]:
        kind = torch.bfloat16 if has_bfloat16(self.head.weight.device) else torch.float32
        x = torch.from_numpy(crops).to(kind).sub_(CELL_ZERO).mul_(_INPUT_STEP).permute(0, 3, 1, 2)
        for (kernel, stride, padding, count), weight, norm in zip(
            self.architecture.layers, self.weights, self.norms, strict=True
        ):
            if kernel == x.shape[2] and not padding:  # much quicker as a product
                x = functional.linear(x.permute(0, 2, 3, 1).flatten(1), weight.to(kind))[..., None, None]
            else:
                filters = weight.to(kind).view(count, kernel, kernel, -1).permute(0, 3, 1, 2)
                x = functional.conv2d(x, filters, None, stride, padding)
            x = norm(x.contiguous(memory_format=torch.channels_last)).relu_()
            yield x

    def quantised(self, crops: UInt8) -> Arrays:
        """The arrays that the core runs. Each channel's range is the one that it has on `crops`."""
        self.eval().requires_grad_(False)
        layers = [fold_batch_norm(*layer) for layer in zip(self.weights, self.norms, strict=True)]
        layers.append((self.head.weight, self.head.bias))
        peaks = [x.float().amax((0, 2, 3)) for x in self._activations(crops)]
        steps = [peak.clamp(min=0.05) / MAX_ACTIVATION for peak in peaks]
        steps = [torch.full((CELL_CHANNELS,), _INPUT_STEP), *steps, torch.ones(_OUTPUTS)]
        arrays: Arrays = {
            "side": np.array([self.architecture.side], np.int32),
            "span": np.array([self.architecture.span], np.float32),
            "layers": np.array([*(layer[:3] for layer in self.architecture.layers), (1, 1, 0)], np.int32),
        }
        for index, (weight, bias) in enumerate(layers):
            given, made = steps[index : index + 2]
            weight = weight * given.repeat(weight.shape[1] // len(given))
            unit = weight.abs().amax(1).clamp(min=1e-6) / 127
            whole = (weight / unit[:, None]).round()
            # The core rounds activations down, so half a step makes that the nearest.
            bias = (bias + (made / 2 if index < len(peaks) else 0)) / unit
            bias -= CELL_ZERO * whole.sum(1) if index == 0 else 0
            arrays[f"weights{index}"] = (
                whole.view(len(whole), -1, 4).transpose(0, 1).char().contiguous().numpy()
            )
            arrays[f"biases{index}"] = bias.round().int().numpy()
            arrays[f"scales{index}"] = (unit / made).numpy()
        return arrays
