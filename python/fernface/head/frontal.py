"""The frontal view of a fitted head, with hidden parts filled from the mirror side."""

import functools
import math
from dataclasses import dataclass

import numpy as np

from fernface._core import render as _render
from fernface._core import warp as _warp
from fernface._support.arrays import Float32, Float64, UInt8
from fernface.geometry import Transform
from fernface.geometry.transform import Inverse, on_rows
from fernface.head.fitting import FLIP, MIRROR, Head
from fernface.head.surface import surface
from fernface.layouts.points import LandmarksLike

# The mirror side comes into use between these yaws.
_MIRRORED_YAWS = math.radians(8), math.radians(18)
# Between these it replaces the whole far half, where an error of a pixel would be stretched to several.
_HALVED_YAWS = math.radians(28), math.radians(36)
# A patch seen at less than this fraction of its frontal width is replaced, and one above the second is kept.
_SEEN_WIDTHS = 0.4, 0.7
_SEEN_EYE = 0.6, 0.65  # the same for the far eye
# The fraction of the light that comes from the camera's direction; the rest is ambient.
_DIRECT_LIGHT = 0.35
# On a strongly turned face the nose is the silhouette, so the midline is sampled this far short of it.
_RIDGE_MARGIN = 0.025
_GREYS = np.arange(256, dtype=np.uint8)[None]
_CHEEK = 0.55  # beyond this x, a hidden cell also hides all cells further out
_CELLS = 28  # what to replace, and its lighting, are worked out on a grid of this side


@dataclass(frozen=True, eq=False)
class FrontalView:
    """Carries points of an image into its frontal view, and landmarks to their places even if hidden."""

    head: Head
    seen: Float64  # (V, 3): the surface in the image, with depth
    frontal: Float64  # (V, 2): and in the view
    scale: float  # pixels of the view per unit of the template

    @property
    def landmarks(self) -> Float64:
        """The 68 points in the view."""
        return self.frontal[:68]

    def __call__(self, points: LandmarksLike) -> Float64:
        return on_rows(self._into, points)

    def inverse(self) -> Transform:
        return Inverse(self._back, self)

    def _into(self, points: Float64) -> Float64:
        moved = _render.source_at(self.frontal, self.seen, surface().triangles, points)
        return _snap_landmarks(points, moved, self.head.landmarks, self.landmarks)

    def _back(self, points: Float64) -> Float64:
        moved = _render.source_at(self.seen[:, :2], _flat(self.frontal), surface().triangles, points)
        return _snap_landmarks(points, moved, self.landmarks, self.head.landmarks)


def mirror_weight(head: Head) -> float:
    """0 for a face that shows both sides well, 1 for one that must be taken as symmetric."""
    return _ramp(abs(head.yaw), *_MIRRORED_YAWS)


def _ramp(value: float, low: float, high: float) -> float:
    return min(max((value - low) / (high - low), 0.0), 1.0)


def frontal_shape(head: Head) -> Float64:
    """(68, 3): the head's points, made symmetric to the degree that the mirror side is used."""
    return head.points + mirror_weight(head) / 2 * (head.points[MIRROR] * FLIP - head.points)


def draw_frontal(
    pixels: UInt8, head: Head, shape: Float64, scale: float, top: float, repeat_edge: bool, out: UInt8
) -> FrontalView:
    """Fills the square `out` with the head in its `frontal_shape`. y = 0 comes to lie on the row `top`."""
    mesh, size = surface(), len(out)
    dense = mesh.through(head.points)
    margin = math.copysign(_RIDGE_MARGIN, head.yaw) * _ramp(abs(head.yaw), *_HALVED_YAWS)
    dense -= np.outer(np.exp(-((mesh.vertices[:, 0] / 0.15) ** 2)), margin * head.view[0])
    seen = head.project(dense)
    frontal = mesh.through(shape[:, :2]) * scale + ((size - 1) / 2, top)
    out.fill(0)
    step = head.to_image.scale / scale
    _render.draw(pixels, seen[:, :2], _flat(frontal), mesh.triangles, step, repeat_edge, out)
    view = FrontalView(head, seen, frontal, scale)
    if mirror_weight(head) > 0:
        _relight(out, view)
    if abs(head.yaw) >= _HALVED_YAWS[1]:
        near_first = out[:, :: 1 if head.yaw > 0 else -1]
        near_first[:, (size + 1) // 2 :] = near_first[:, : size // 2][:, ::-1]
    elif mirror_weight(head) > 0:
        _fill_from_mirror(out, _occlusion_weights(view, size) * mirror_weight(head), scale * _CELLS / size)
    return view


def _relight(out: UInt8, view: FrontalView) -> None:
    """Moves the Lambertian shading from the photo's viewpoint to the frontal one."""
    yaw, (sideways, _, backwards) = view.head.yaw, surface().normals.T
    direct = _DIRECT_LIGHT * mirror_weight(view.head)
    before = np.maximum(-sideways * math.sin(yaw) - backwards * math.cos(yaw), 0)
    gains = (1 - direct - direct * backwards) / (1 - direct + direct * before)
    gain = np.full(out.shape[:2], 128, np.uint8)
    _render.draw(_GREYS, np.outer(gains, (128, 0)), _flat(view.frontal), surface().triangles, 1, True, gain)
    _warp.brighten(gain, out)


def _flat(points: Float64) -> Float64:
    return np.column_stack([points, np.zeros(len(points))])


def _snap_landmarks(points: Float64, moved: Float64, before: Float64, after: Float64) -> Float64:
    """Points that are landmarks go to those landmarks' places, even where the surface hides them."""
    rows, landmarks = np.nonzero(np.abs(np.subtract.outer(points @ [1, 1j], before @ [1, 1j])) < 1e-3)
    moved[rows] = after[landmarks]
    return moved


def _occlusion_weights(view: FrontalView, size: int) -> Float32:
    """(cells, cells) in 0..1: how far each cell of the far side is hidden or seen edge-on."""
    head, zoom = view.head, _CELLS / size
    level = head.to_image.inverse()(view.seen[:, :2]) * (view.scale * zoom)
    across = _render.maps(
        level, _flat((view.frontal + 0.5) * zoom - 0.5), surface().triangles, _CELLS, _CELLS
    )[0]
    outwards = 1 if head.yaw > 0 else -1
    # Going outwards from the midline, a cell is visible only where it projects beyond all earlier ones.
    horizon = np.maximum.accumulate(outwards * across[:, ::outwards], axis=1)
    middle, (hidden, kept) = _CELLS // 2, _SEEN_WIDTHS
    far = np.clip((kept - horizon[:, middle:] + horizon[:, middle - 1 : -1]) / (kept - hidden), 0, 1)
    cheek = int(_CHEEK * view.scale * zoom)
    far[:, cheek:] = np.maximum.accumulate(far[:, cheek:], axis=1)
    weight = np.zeros((_CELLS, _CELLS), np.float32)
    blur = _blur(1.0)
    # Doubled after the blur, so that the feathered edge lies wholly on pixels that were seen.
    weight[:, middle:] = np.minimum(2 * blur @ far @ blur[middle:, middle:].T, 1)
    _decide_eye(weight, view, level, zoom)
    weight[:, middle:] += _ramp(abs(head.yaw), *_HALVED_YAWS) * (1 - weight[:, middle:])
    return weight[:, ::outwards]


def _decide_eye(weight: Float32, view: FrontalView, level: Float64, zoom: float) -> None:
    """An eye is kept or replaced whole: a blend of two gazes would show two irises."""
    first, last = (42, 45) if view.head.yaw > 0 else (36, 39)
    (left, y), (right, _) = ((view.frontal[[42, 45]] + 0.5) * zoom - 0.5).tolist()
    width = max(right - left, 1e-3)
    replaced = 1 - _ramp((level[last, 0] - level[first, 0]) / width, *_SEEN_EYE)
    cells = np.arange(_CELLS)
    distance = np.hypot((cells - (left + right) / 2) / 0.8, (cells[:, None] - y) / 0.55) / width
    weight += np.clip(2.5 - 2.5 * distance, 0, 1) * (replaced - weight)


def _fill_from_mirror(out: UInt8, weight: Float32, scale: float) -> None:
    """The mirrored pixels take the lighting of their new surroundings, so no seam shows."""
    zoom = _CELLS / len(out)
    colours = _resized(out, _CELLS, zoom).reshape(_CELLS, _CELLS, -1).transpose(2, 0, 1).astype(np.float32)
    # Only the middle of the face is sure to be skin, even if the outline was misplaced.
    on_face = np.abs(np.arange(_CELLS) - (_CELLS - 1) / 2) < 0.7 * _CHEEK * scale
    trust, blur = ((1 - weight) * (1 - weight[:, ::-1])) ** 4 * on_face, _blur(2.5)
    # The constant lets the gain return to 1 far from any pair of pixels that were both seen.
    light = blur @ (colours * trust) @ blur.T + 2
    gain = np.clip(128.5 * light / light[..., ::-1], 64, 255).astype(np.uint8).transpose(1, 2, 0)
    _warp.blend_with_mirror(
        _resized((weight * 255.9).astype(np.uint8), len(out), 1 / zoom),
        _resized(gain if out.ndim == 3 else gain[..., 0], len(out), 1 / zoom),
        out,
    )


def _resized(image: UInt8, side: int, zoom: float) -> UInt8:
    out, shift = np.empty((side, side, *image.shape[2:]), np.uint8), (zoom - 1) / 2
    _warp.affine(image, np.array([[zoom, 0, shift], [0, zoom, shift]]), True, out)
    return out


@functools.cache
def _blur(sigma: float) -> Float32:
    cells = np.arange(_CELLS)
    weights = np.exp(-0.5 * (np.subtract.outer(cells, cells) / sigma) ** 2)
    return (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
