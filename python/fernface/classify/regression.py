"""Classifiers that reconstruct a probe from each person's photos and compare the residuals."""

import math
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from fernface._support.arrays import Float64, unit_rows
from fernface.classify.algebra import discriminant_axes, principal_axes
from fernface.classify.base import PerPersonClassifier, stacked


class LRC(PerPersonClassifier):
    """Linear regression classification (Naseem et al. 2010): the person with the nearest subspace wins.

    Examples
    --------
    >>> import fernface as ff
    >>> model = ff.classify.LRC().fit([[1, 0, 0], [0, 1, 0], [0, 0, 1]], ["Ada", "Ada", "Grace"])
    >>> model.predict([[1, 1, 0.5]]).tolist()
    ['Ada']
    """

    def _project(self, samples: Float64) -> Float64:
        return samples

    def _model(self, samples: Float64) -> Float64:
        return _basis(self._project(samples))

    def _scores(self, probes: Float64) -> Float64:
        return -_residuals(self._project(probes), self._rows, self._starts)


class IPCR(LRC):
    """Improved principal component regression (Huang and Yang 2012).

    This is LRC without the first principal components, which mostly hold the lighting.

    Parameters
    ----------
    n_dropped : int, default 3
        The components to drop, up to a third of the number of photos or of features.
    """

    _limits: ClassVar = {"n_dropped": (int, 0)}

    def __init__(self, n_dropped: int = 3) -> None:
        self.n_dropped = n_dropped

    def _learn_shared(self, groups: Sequence[Float64]) -> None:
        nuisance = self._nuisance(groups)
        # Few features or photos must not lose most of their axes.
        self.dropped_ = principal_axes(nuisance)[0][: min(self.n_dropped, min(nuisance.shape) // 3)]

    def _nuisance(self, groups: Sequence[Float64]) -> Float64:
        samples = np.vstack(groups)
        return samples - samples.mean(axis=0)

    def _project(self, samples: Float64) -> Float64:
        return samples - samples @ self.dropped_.T @ self.dropped_

    def _model(self, samples: Float64) -> Float64:
        return _basis(self._project(samples), len(self.dropped_))


class URC(IPCR):
    """Unitary regression classification (Huang and Yang 2013).

    This is LRC without the axes of greatest within-class reconstruction error. It needs two photos of at
    least one person.

    Parameters
    ----------
    n_dropped : int, default 20
        The axes to drop, up to a third of the number of features or of such people's photos.
    """

    def __init__(self, n_dropped: int = 20) -> None:
        self.n_dropped = n_dropped

    def _nuisance(self, groups: Sequence[Float64]) -> Float64:
        return _own_residuals(groups)


class LDRC(LRC):
    """Linear discriminant regression classification (Huang and Yang 2013).

    This is LRC on the axes with the highest ratio of between-class to within-class reconstruction error. It
    needs two photos of at least one person.

    Parameters
    ----------
    n_components : int, optional
        The most axes to keep. By default all.
    ridge : float, default 0.3
        Regularisation of the within-class scatter, in units of its mean eigenvalue.
    """

    _limits: ClassVar = {"n_components": (int, 1), "ridge": (float, 0)}

    def __init__(self, n_components: int | None = None, ridge: float = 0.3) -> None:
        self.n_components = n_components
        self.ridge = ridge

    def _learn_shared(self, groups: Sequence[Float64]) -> None:
        # Outside the gallery's span both scatters are zero.
        span, energies = principal_axes(np.vstack(groups))
        groups = [group @ span.T for group in groups]
        own = _own_residuals(groups)
        # The sum over people of (I - P) S (I - P), with P a person's projector and S diagonal here.
        bases = [_basis(group) for group in groups]
        rows = np.vstack(bases)
        mixed = rows.T @ rows * energies
        inner = np.vstack([(basis * energies) @ basis.T @ basis for basis in bases])
        others = len(groups) * np.diag(energies) - mixed - mixed.T + rows.T @ inner
        self.components_ = discriminant_axes(others, own.T @ own, self.ridge, self.n_components) @ span

    def _project(self, samples: Float64) -> Float64:
        return samples @ self.components_.T


class MLRC(PerPersonClassifier):
    """Modular LRC (Naseem et al. 2010): LRC on each block of the image, so that occluded ones do not count.

    Parameters
    ----------
    blocks : (int, int), default (4, 2)
        The rows and columns of blocks.
    shape : (int, int), optional
        The image's (height, width) in pixels. By default square if it can be, and else one column.
    vote : bool, default False
        Whether the majority of blocks decides. Otherwise the block with the smallest residual does.
    """

    def __init__(
        self, blocks: tuple[int, int] = (4, 2), shape: tuple[int, int] | None = None, vote: bool = False
    ) -> None:
        self.blocks = blocks
        self.shape = shape
        self.vote = vote

    def _learn_shared(self, groups: Sequence[Float64]) -> None:
        features = groups[0].shape[1]
        side = math.isqrt(features)
        shape = self.shape or ((side, side) if side**2 == features else (features, 1))
        if np.shape(shape) != (2,) or math.prod(shape) != features:
            raise ValueError(f"shape: expected a (height, width) of {features} pixels, got {shape}")
        if np.shape(self.blocks) != (2,) or min(self.blocks) < 1:
            raise ValueError(f"blocks: expected (rows, columns) of 1 or more, got {self.blocks}")
        rows, columns = (max(1, min(n, length // 2)) for n, length in zip(self.blocks, shape, strict=True))
        bands = np.array_split(np.arange(features).reshape(shape), rows)
        self._pixels = [block.ravel() for band in bands for block in np.array_split(band, columns, axis=1)]

    def _model(self, samples: Float64) -> list[Float64]:
        return [_basis(samples[:, pixels]) for pixels in self._pixels]

    def _join(self, models: Sequence[Any]) -> None:
        self._blocks = [stacked(bases) for bases in zip(*models, strict=True)]

    def _scores(self, probes: Float64) -> Float64:
        least = np.ones((len(probes), len(self.classes_)))
        votes = np.zeros_like(least)
        for pixels, (rows, starts) in zip(self._pixels, self._blocks, strict=True):
            block = unit_rows(probes[:, pixels])
            # Anyone's photos reconstruct a flat block, such as a black border, so it is left out.
            textured = np.flatnonzero(np.ptp(block, axis=1) > 0.05 / math.sqrt(len(pixels)))
            residuals = _residuals(block[textured], rows, starts)
            least[textured] = np.minimum(least[textured], residuals)
            votes[textured, residuals.argmin(axis=1)] += 1
        return votes - least / 2 if self.vote else -least


def _basis(samples: Float64, dropped: int = 0) -> Float64:
    """An orthonormal basis, kept one axis short of the whole space, which would fit every probe."""
    return principal_axes(samples)[0][: max(1, samples.shape[1] - dropped - 1)]


def _residuals(probes: Float64, rows: Float64, starts: Any) -> Float64:
    """The squared distance from each probe to each person's span."""
    return (probes**2).sum(axis=1, keepdims=True) - np.add.reduceat((probes @ rows.T) ** 2, starts, axis=1)


def _own_residuals(groups: Sequence[Float64]) -> Float64:
    """Each photo's leave-one-out residual against the same person's other photos."""
    residuals = []
    for group in groups:
        if len(group) > 1:
            inverse = np.linalg.inv(group @ group.T + 1e-8 * np.eye(len(group)))
            residuals.append(inverse @ group / inverse.diagonal()[:, None])
    if not residuals:
        raise ValueError("expected two photos of at least one person, got 1 sample of each")
    return np.vstack(residuals)
