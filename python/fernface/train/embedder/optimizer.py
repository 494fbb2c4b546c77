"""Muon (Jordan et al. 2024) for the hidden filters, and Adam for the rest."""

from collections.abc import Iterable

import torch

from fernface.train.embedder.precision import has_bfloat16

_MUON_RATE, _ADAM_RATE, _DECAY, _MOMENTUM = 0.01, 0.003, 0.04, 0.95
_WARM_UP, _COOL_DOWN = 0.01, 0.7


class Optimizer:
    """Its rates are tensors, so a captured CUDA graph follows the schedule."""

    def __init__(self, parameters: Iterable[torch.Tensor], hidden: list[torch.Tensor]) -> None:
        rest = [parameter for parameter in parameters if not any(parameter is other for other in hidden)]
        self._rate = torch.zeros((), device=hidden[0].device)
        self._adam_rate = self._rate.clone()
        on_gpu = self._rate.is_cuda
        self._adam = torch.optim.Adam(rest, self._adam_rate, (0.9, 0.99), capturable=on_gpu, foreach=on_gpu)
        # Filters of one shape are orthogonalised as one batch.
        shapes = dict.fromkeys(filters.shape for filters in hidden)
        self._groups = [[filters for filters in hidden if filters.shape == shape] for shape in shapes]
        self._momenta = [torch.zeros_like(torch.stack(group).flatten(2)) for group in self._groups]

    def schedule(self, done: float) -> None:
        """Set the rates for the share of training that is done."""
        share = min(1.0, 0.05 + done / _WARM_UP, (1 - done) / _COOL_DOWN)
        self._rate.fill_(_MUON_RATE * share)
        self._adam_rate.fill_(_ADAM_RATE * share)

    def step(self) -> None:
        self._adam.step()
        with torch.no_grad():
            for group, momentum in zip(self._groups, self._momenta, strict=True):
                gradients = torch.stack([filters.grad.flatten(1) for filters in group])
                momentum.lerp_(gradients, 1 - _MOMENTUM)
                updates = _orthogonalized(gradients.lerp(momentum, _MOMENTUM))
                for filters, update in zip(group, updates, strict=True):
                    filters -= self._rate * (update.view(filters.shape) + _DECAY * filters)


def _orthogonalized(matrices: torch.Tensor) -> torch.Tensor:
    """Newton-Schulz steps that push every singular value toward 1."""
    x = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    x = x.bfloat16() if has_bfloat16(x.device) else x
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x
