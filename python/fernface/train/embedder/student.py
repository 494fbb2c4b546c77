"""The network that is trained: plain 3 x 3 residual blocks, which run fastest as 8-bit integers."""

import numpy as np
import torch
from torch import nn

from fernface.arrays import Float32

INPUT_MEAN, INPUT_SPREAD = 120.0, 64.0
_STEM = 16
# Each level halves the image, then has this many channels and residual blocks.
_LEVELS = ((48, 1), (96, 2), (192, 2), (256, 1))


class Convolution(nn.Module):
    def __init__(self, inputs: int, outputs: int, kernel: int = 3, stride: int = 1, padding: int = 1) -> None:
        super().__init__()
        self.filters = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
        self.norm = nn.BatchNorm2d(outputs)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return self.norm(self.filters(x))

    def folded(self) -> tuple[Float32, Float32]:
        """Weights and biases with the normalisation folded in."""
        gain = self.norm.weight / (self.norm.running_var + self.norm.eps).sqrt()
        weights = self.filters.weight * gain[:, None, None, None]
        return as_numpy(weights), as_numpy(self.norm.bias - self.norm.running_mean * gain)


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.first, self.second = Convolution(channels, channels), Convolution(channels, channels)
        nn.init.constant_(self.second.norm.weight, 0.3)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return x + self.second(self.first(x).relu())


class Student(nn.Module):
    """From (N, 3, size, size) RGB in 0..255 to (N, dimensions). A ReLU follows each of `layers`."""

    def __init__(self, dimensions: int, width: float, size: int) -> None:
        super().__init__()
        self.size, channels, side = size, _STEM, (size - 3) // 2
        # Without padding, the input's shift can be folded into the first layer.
        self.layers = nn.ModuleList([Convolution(3, channels, kernel=5, stride=2, padding=0)])
        for level, blocks in _LEVELS:
            inputs, channels = channels, max(8, 8 * round(level * width / 8))
            side = (side + 1) // 2
            self.layers.append(Convolution(inputs, channels, stride=2))
            self.layers.extend(Residual(channels) for _ in range(blocks))
        self.head = nn.Conv2d(channels, dimensions, side)

    def forward(self, crops: torch.Tensor) -> torch.Tensor:
        x = (crops - INPUT_MEAN) / INPUT_SPREAD
        for layer in self.layers:
            x = layer(x).relu()
        return self.head(x).flatten(1).float()


def as_numpy(tensor: torch.Tensor) -> Float32:
    return np.ascontiguousarray(tensor.detach().float().cpu().numpy())
