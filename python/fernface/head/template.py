"""The sparse 3-D face: 68 points, how they vary, and how other layouts give them.

x runs right, y down and z away from the camera. The outer eye corners lie one unit apart.
"""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from fernface._core import pose as _native
from fernface._support.arrays import Float64
from fernface._support.files import StrPath
from fernface._support.modelfile import BUNDLED, ModelFile, blamed_on
from fernface.layouts import ARCFACE_5, IBUG_68, KEY_7, Layout, for_size
from fernface.layouts.conversion import conversion_weights

_KIND = "head-template"
_ARRAYS = ("mean", "modes", "slide", "lift", "noise", "spread", "neutral")


@dataclass(frozen=True, eq=False)
class Template:
    """A sparse 3-D morphable model of 68 points, as `train_template` learns it.

    x runs right, y down and z away from the camera. The outer eye corners lie one unit apart.

    Attributes
    ----------
    mean : ndarray of shape (68, 3)
        The mean shape, which is symmetric.
    modes : ndarray of shape (68, 3, K)
        The modes of identity and expression, per standard deviation.
    slide : ndarray of shape (68, 3)
        How a jaw point on the far side moves to the silhouette, per sine of the yaw.
    lift : ndarray of shape (68, 3)
        How any jaw point does, per sine of the pitch.
    noise : ndarray of shape (68,)
        The standard deviation of each point's residual.
    spread : ndarray of shape (2,)
        The prior standard deviations of yaw and pitch, in radians.
    neutral : ndarray of shape (68, 2)
        A frontal face with a neutral expression.
    completions : mapping of int to ndarray
        For each other standard layout's size P, the (68, P) weights that estimate the 68 points.
    metadata : mapping
        How it was trained.
    """

    mean: Float64
    modes: Float64
    slide: Float64
    lift: Float64
    noise: Float64
    spread: Float64
    neutral: Float64
    # For each other standard layout's size P, the (68, P) weights that estimate the 68 points.
    completions: Mapping[int, Float64] = field(default_factory=dict)
    metadata: Mapping[str, Any] = field(default_factory=dict)

    def fitter(self) -> _native.PoseFitter:
        """Prepare the template for fitting.

        Returns
        -------
        PoseFitter
            The core's solver for pose and mode weights.
        """
        return _native.PoseFitter(self.mean, self.modes, self.slide, self.lift, self.noise, self.spread)

    def jaw_shift(self, yaw: float, pitch: float) -> Float64:
        """Find how far the jaw's landmarks slide along the silhouette in a view.

        Parameters
        ----------
        yaw, pitch : float
            The view, in radians.

        Returns
        -------
        ndarray of shape (68, 3)
            The offset from each point of the face to where an annotator would mark it.
        """
        far = np.maximum(np.sin(yaw) * np.sign(self.mean[:, :1]), 0)
        return far * self.slide + np.sin(pitch) * self.lift

    def save(self, path: StrPath) -> None:
        """Write the template to a model file, in 32-bit floats.

        Parameters
        ----------
        path : str or path
            The file.

        Raises
        ------
        OSError
            If it cannot be written.
        """
        arrays = {name: getattr(self, name) for name in _ARRAYS}
        arrays |= {f"from_{size}": weights for size, weights in self.completions.items()}
        ModelFile(
            _KIND, {name: array.astype(np.float32) for name, array in arrays.items()}, self.metadata
        ).save(path)

    @classmethod
    def load(cls, path: StrPath) -> Template:
        """Read a template that `save` wrote.

        Parameters
        ----------
        path : str or path
            The file.

        Returns
        -------
        Template
            The template.

        Raises
        ------
        OSError
            If the file cannot be read.
        ValueError
            If it holds no template.
        """
        file = ModelFile.load(path)
        with blamed_on(path):
            arrays = {name: array.astype(np.float64) for name, array in file.arrays.items()}
            # Rounding has spoiled the sums of one, which let the weights ignore position.
            completions = {
                weights.shape[1]: weights / weights.sum(axis=1, keepdims=True)
                for name, weights in arrays.items()
                if name.startswith("from_")
            }
            return cls(
                **{name: arrays[name] for name in _ARRAYS}, completions=completions, metadata=file.metadata
            )


@functools.cache
def bundled() -> Template:
    return Template.load(BUNDLED / "head-template.npz")


@functools.cache
def bundled_fitter() -> _native.PoseFitter:
    return bundled().fitter()


def as_68(shapes: Float64, layout: Layout) -> Float64:
    """Shapes (..., P, 2) of any layout with eyes, nose tip and mouth corners, as 68 points."""
    return shapes if layout is IBUG_68 else _completion(layout) @ shapes


@functools.lru_cache(maxsize=32)
def _completion(layout: Layout) -> Float64:
    if layout.name == for_size(layout.size).name and layout.parts:
        return np.eye(68) if layout.size == 68 else bundled().completions[layout.size]
    known = KEY_7 if "eye_corners" in layout.parts else ARCFACE_5
    return bundled().completions[known.size] @ conversion_weights(layout, known)


def rotation(yaw: Float64 | float, pitch: Float64 | float, roll: Float64 | float = 0.0) -> Float64:
    """(..., 3, 3): Rz(roll) Ry(yaw) Rx(pitch), from radians."""
    cy, sy, cp, sp, cr, sr = (f(angle) for angle in (yaw, pitch, roll) for f in (np.cos, np.sin))
    rows = [
        [cr * cy, cr * sy * sp - sr * cp, -cr * sy * cp - sr * sp],
        [sr * cy, sr * sy * sp + cr * cp, cr * sp - sr * sy * cp],
        [sy, -cy * sp, cy * cp],
    ]
    return np.array(rows).T.swapaxes(-1, -2)
