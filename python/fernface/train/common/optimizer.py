"""Muon (Jordan et al. 2024) for the hidden filters, and Adam for the rest."""

from collections.abc import Iterable

import torch

from fernface.train.common.precision import has_bfloat16

_MOMENTUM = 0.95


class Optimizer:
    """`hidden` are those of `parameters` that Muon moves and `decay` shrinks: matrices or filter banks.

    The rates rise over the first `warm_up` share of training and fall to zero over the last `cool_down`.
    They are zero until `schedule` is called.
    """

    def __init__(
        self,
        parameters: Iterable[torch.Tensor],
        hidden: list[torch.Tensor],
        *,
        muon_rate: float = 0.01,
        adam_rate: float = 0.003,
        decay: float = 0.04,
        warm_up: float = 0.01,
        cool_down: float = 0.7,
    ) -> None:
        self._peak_rates, self._decay = (muon_rate, adam_rate), decay
        self._warm_up, self._cool_down = warm_up, cool_down
        rest = [parameter for parameter in parameters if not any(parameter is other for other in hidden)]
        self._rate = torch.zeros((), device=hidden[0].device)
        self._adam_rate = self._rate.clone()
        self._adam = torch.optim.Adam(rest, self._adam_rate, (0.9, 0.99), fused=self._rate.is_cuda)
        # Filters of one shape are orthogonalised as one batch.
        shapes = dict.fromkeys(filters.shape for filters in hidden)
        self._groups = [[filters for filters in hidden if filters.shape == shape] for shape in shapes]
        self._momenta = [torch.zeros_like(torch.stack(group).flatten(2)) for group in self._groups]

    def schedule(self, done: float) -> None:
        """Set the rates for the share of training that is done."""
        share = min(1.0, 0.05 + done / self._warm_up, (1 - done) / self._cool_down)
        self._rate.fill_(self._peak_rates[0] * share)
        self._adam_rate.fill_(self._peak_rates[1] * share)

    def step(self) -> None:
        self._adam.step()
        with torch.no_grad():
            for group, momentum in zip(self._groups, self._momenta, strict=True):
                gradients = torch.stack([filters.grad.flatten(1) for filters in group])
                momentum.lerp_(gradients, 1 - _MOMENTUM)
                updates = _orthogonalized(gradients.lerp(momentum, _MOMENTUM))
                weights = torch.stack(group)
                weights -= self._rate * (updates.reshape(weights.shape) + self._decay * weights)
                torch._foreach_copy_(group, weights.unbind())


def _orthogonalized(matrices: torch.Tensor) -> torch.Tensor:
    """Newton-Schulz steps that push every singular value toward 1."""
    if matrices.shape[1] > matrices.shape[2]:  # the smaller Gram matrix is cheaper
        return _orthogonalized(matrices.mT).mT
    x = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    x = x.bfloat16() if has_bfloat16(x.device) else x
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x
