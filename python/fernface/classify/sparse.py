"""Sparse representation over the whole gallery."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from fernface._support.arrays import Float64, Floats
from fernface.classify.algebra import principal_axes
from fernface.classify.base import PerPersonClassifier

# ADMM's penalty as a multiple of alpha, and its over-relaxation: they set how soon it converges.
_PENALTY, _RELAXATION = 10.0, 1.8
_MANY_ATOMS = 128  # with this many or more, the solver runs in float32 for speed


class SRC(PerPersonClassifier):
    """Sparse representation classification (Wright et al. 2009).

    A lasso reconstructs the probe from everyone's photos, and the person with the smallest residual wins.

    Parameters
    ----------
    alpha : float, default 0.01
        The weight of the L1 penalty.
    occlusion : bool, default False
        Whether the dictionary also has an atom for each pixel, to absorb occlusions.
    iterations : int, default 60
        Steps of the ADMM solver.
    """

    _limits: ClassVar = {"alpha": (float, 1e-6), "iterations": (int, 1)}

    def __init__(self, alpha: float = 0.01, occlusion: bool = False, iterations: int = 60) -> None:
        self.alpha = alpha
        self.occlusion = occlusion
        self.iterations = iterations

    def _join(self, models: Sequence[Float64]) -> None:
        super()._join(models)
        pixels = np.eye(self._rows.shape[1]) if self.occlusion else self._rows[:0]
        self._atoms = np.vstack([self._rows, pixels])
        # (AA' + pI)^-1 is (I - S'S) / p with these rows S, of which there are at most as many as features.
        axes, energies = principal_axes(self._atoms.T)
        self._solver = axes * np.sqrt(energies / (energies + _PENALTY * self.alpha))[:, None]

    def _scores(self, probes: Float64) -> Float64:
        codes = self._codes(probes).astype(np.float64)
        photos = len(self._rows)
        cleaned = probes - codes[:, photos:] if self.occlusion else probes
        # |y - Xa|² = y.y - a.(2 Xy - XX'a), person by person
        gains = 2 * cleaned @ self._rows.T
        for start, end in zip(self._starts, [*self._starts[1:], photos], strict=True):
            gains[:, start:end] -= codes[:, start:end] @ (self._rows[start:end] @ self._rows[start:end].T)
        explained = np.add.reduceat(gains * codes[:, :photos], self._starts, axis=1)
        return explained - (cleaned**2).sum(axis=1, keepdims=True)

    def _codes(self, probes: Float64) -> Floats:
        """The lasso for all probes at once, by ADMM (Boyd et al. 2011): a matrix product a step."""
        precision: Any = np.float64 if len(self._atoms) < _MANY_ATOMS else np.float32
        pull = probes @ self._atoms.T / (_PENALTY * self.alpha)
        fit = (pull - pull @ self._solver.T @ self._solver).astype(precision)
        solver = self._solver.astype(precision)
        factors = [solver.T @ solver] if solver.shape[1] < 2 * len(solver) else [solver.T, solver]
        bound = 1 / _PENALTY
        state = np.zeros_like(fit)  # the codes plus the scaled dual, which is the part within the bound
        for _ in range(self.iterations):
            dual = state.clip(-bound, bound)
            step = state - 2 * dual
            for factor in factors:
                step = step @ factor
            step += dual
            step -= fit
            step *= _RELAXATION
            state -= step
        return state - state.clip(-bound, bound)
