"""The network that is trained: depthwise-separable residual blocks, in three stages."""

from itertools import pairwise

import torch
from torch import Tensor, nn

INPUT_MEAN, INPUT_SPREAD = 120.0, 64.0
# The part of a crop that the network reads, as shares of its side. The rest is hair and background.
WINDOW_LEFT, WINDOW_TOP, WINDOW_SIDE = 1 / 14, 1 / 7, 6 / 7
# The channels and the residual blocks at 1/4, 1/8 and 1/16 of the window's side.
_STAGES = ((48, 2), (96, 8), (224, 6))
_EXPANSION, _NECK = 2, 64
# Where hints are taken, as a stride and the share of that stage's blocks that come first. One more is
# taken at the last feature map.
TAPS = ((4, 1.0), (8, 0.5), (8, 1.0), (16, 1.0))


class Convolution(nn.Module):
    """A convolution, batch normalisation and, if asked, a ReLU."""

    def __init__(
        self,
        inputs: int,
        outputs: int,
        kernel: int = 1,
        stride: int = 1,
        *,
        groups: int = 1,
        relu: bool = False,
    ) -> None:
        super().__init__()
        self.filters = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, groups=groups, bias=False)
        self.norm, self.relu = nn.BatchNorm2d(outputs), relu

    def forward(self, x: Tensor) -> Tensor:
        x = self.norm(self.filters(x))
        return x.relu() if self.relu else x


class Residual(nn.Sequential):
    """A depthwise 3 x 3, then a two-layer perceptron at each position, added to the input."""

    def __init__(self, channels: int) -> None:
        super().__init__(
            Convolution(channels, channels, 3, groups=channels),
            Convolution(channels, _EXPANSION * channels, relu=True),
            Convolution(_EXPANSION * channels, channels),
        )
        nn.init.constant_(self[-1].norm.weight, 0.2)

    def forward(self, x: Tensor) -> Tensor:
        return x + super().forward(x)


class Student(nn.Module):
    """From (N, 3, size, size) RGB in 0..255 to (N, dimensions), and the feature maps at `TAPS`."""

    def __init__(self, dimensions: int, width: float, size: int) -> None:
        super().__init__()
        self.size = size
        left, top, side = (round(share * size) for share in (WINDOW_LEFT, WINDOW_TOP, WINDOW_SIDE))
        self.rows, self.columns = slice(top, top + side), slice(left, left + side)
        widths = [max(8, 8 * round(channels * width / 8)) for channels, _ in _STAGES]
        entries = [
            [Convolution(3, widths[0], 7, 4, relu=True)],
            *(_halving(*pair) for pair in pairwise(widths)),
        ]
        self.layers = nn.ModuleList()
        self.taps: dict[int, int] = {}  # the channels after each layer that is tapped
        for level, (entry, channels, (_, blocks)) in enumerate(zip(entries, widths, _STAGES, strict=True)):
            self.layers.extend(entry)
            for share in (share for stride, share in TAPS if stride == 4 << level):
                self.taps[len(self.layers) + round(share * blocks) - 1] = channels
            self.layers.extend(Residual(channels) for _ in range(blocks))
        self.layers.extend(
            [Convolution(widths[-1], 2 * widths[-1], relu=True), Convolution(2 * widths[-1], _NECK)]
        )
        self.taps[len(self.layers) - 1] = _NECK
        self.head = nn.Conv2d(_NECK, dimensions, -(-side // 16))

    def forward(self, crops: Tensor) -> tuple[Tensor, list[Tensor]]:
        x = (crops[:, :, self.rows, self.columns] - INPUT_MEAN) / INPUT_SPREAD
        x, maps = x.contiguous(memory_format=torch.channels_last), []
        for index, layer in enumerate(self.layers):
            x = layer(x)
            if index in self.taps:
                maps.append(x)
        return nn.functional.linear(x.flatten(1), self.head.weight.flatten(1), self.head.bias).float(), maps


def _halving(inputs: int, outputs: int) -> list[Convolution]:
    wide = _EXPANSION * outputs
    return [
        Convolution(inputs, wide, relu=True),
        Convolution(wide, wide, 3, 2, groups=wide, relu=True),
        Convolution(wide, outputs),
    ]
