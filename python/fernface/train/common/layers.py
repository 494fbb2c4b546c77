"""Reading the weights out of trained PyTorch layers."""

import numpy as np
from torch import Tensor, nn

from fernface._support.arrays import Float32


def fold_batch_norm(weights: Tensor, norm: nn.BatchNorm2d) -> tuple[Tensor, Tensor]:
    """The weights and biases of one layer that does what `weights` and then `norm` do."""
    gain = norm.weight / (norm.running_var + norm.eps).sqrt()
    return weights * gain.view(-1, *[1] * (weights.ndim - 1)), norm.bias - norm.running_mean * gain


def as_numpy(tensor: Tensor) -> Float32:
    return np.ascontiguousarray(tensor.detach().float().cpu().numpy())
