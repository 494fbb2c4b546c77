"""The thin-plate spline (Bookstein 1989)."""

from typing import Any

import numpy as np

from fernface._core import geometry as _native
from fernface._core import warp as _warp
from fernface._support.arrays import Float32, Float64
from fernface._support.scalars import real_number, whole_number
from fernface.geometry.transform import Inverse, Transform, on_rows
from fernface.layouts.points import LandmarksLike, as_points

_NEWTON_STEPS = 40


def as_smoothing(smoothing: float | None) -> float | None:
    """The type that the core takes, which checks the range itself."""
    return None if smoothing is None else real_number(smoothing, "smoothing", finite=False)


class ThinPlateSpline:
    """The map of least bending energy between two sets of points (Bookstein 1989).

    Call it on points of shape (..., 2), or on a `Faces`.

    Parameters
    ----------
    source, target : array_like of shape (P, 2), or Faces
        Corresponding control points.
    smoothing : float, optional
        Regularisation, independent of the points' units: 0 interpolates, 0.01 ignores landmark noise, and
        100 is nearly affine. By default the spline interpolates, except at points that nearly coincide and
        have distant targets, as closed lips do: those land between their targets.

    Raises
    ------
    ValueError
        If the sets differ in length, the source spans no area, or `smoothing` is negative.

    Examples
    --------
    >>> import fernface as ff
    >>> square = [[0, 0], [10, 0], [0, 10], [10, 10]]
    >>> spline = ff.geometry.ThinPlateSpline([*square, [5, 5]], [*square, [6, 5]], smoothing=0)
    >>> spline([5, 5]).round(3).tolist()
    [6.0, 5.0]
    """

    def __init__(self, source: LandmarksLike, target: LandmarksLike, smoothing: float | None = None) -> None:
        self.source = as_points(source, "source").copy()
        self.target = as_points(target, "target", len(self.source)).copy()
        self.smoothing = as_smoothing(smoothing)
        self.native = _native.ThinPlateSpline(self.source, self.target, self.smoothing)

    def __call__(self, points: LandmarksLike) -> Float64:
        return on_rows(self.native.apply, points)

    def __reduce__(self) -> tuple[Any, ...]:
        return ThinPlateSpline, (self.source, self.target, self.smoothing)

    @property
    def bending_energy(self) -> float:
        """The integral of fxx² + 2 fxy² + fyy² over the plane, for x and y together."""
        return self.native.bending_energy()

    def grid(self, width: int, height: int) -> Float32:
        """Evaluate the map at every pixel, to within 0.1 px and much faster than a call.

        Parameters
        ----------
        width, height : int
            The grid's size in pixels.

        Returns
        -------
        ndarray of float32, shape (height, width, 2)
            The (x, y) to which each pixel maps.

        Raises
        ------
        ValueError
            If a side is not a whole number of 1 or more.
        """
        width, height = whole_number(width, "width"), whole_number(height, "height")
        if min(width, height) < 1:
            raise ValueError(f"expected a width and a height of 1 or more, got {width} x {height}")
        return _warp.spline_positions(self.native, width, height)

    def inverse(self) -> Transform:
        """Invert the map numerically.

        Returns
        -------
        Transform
            The map back. Where the spline folds, it gives one of the points that land there.
        """
        return Inverse(self._undo, self)

    def _undo(self, points: Float64) -> Float64:
        """Damped Newton steps, from the spline that is fitted the other way."""
        forward = self.native.apply
        found = _native.ThinPlateSpline(forward(self.source), self.source, None).apply(points)
        delta, tolerance = 1e-5 * np.ptp(self.source, axis=0).max(), 1e-8 * np.ptp(self.target, axis=0).max()
        residual, damping = forward(found) - points, np.ones((len(points), 1))
        for _ in range(_NEWTON_STEPS):
            rows = np.flatnonzero(np.hypot(*residual.T) > tolerance)
            if not len(rows):
                break
            at, here = found[rows], residual[rows] + points[rows]
            (a, c), (b, d) = ((forward(at + step) - here).T / delta for step in delta * np.eye(2))
            x, y = residual[rows].T
            with np.errstate(all="ignore"):
                trial = at - damping[rows] * (np.array([d * x - b * y, a * y - c * x]) / (a * d - b * c)).T
                trial_residual = forward(trial) - points[rows]
                better = np.hypot(*trial_residual.T) < np.hypot(x, y)
            found[rows[better]], residual[rows[better]] = trial[better], trial_residual[better]
            damping[rows, 0] = np.where(better, 1, damping[rows, 0] / 3)
        return found
