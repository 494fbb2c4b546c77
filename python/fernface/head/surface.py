"""A dense surface through the template's 68 points, and on round the head."""

import functools
from dataclasses import dataclass

import numpy as np

from fernface._support.arrays import Bools, Float64, Ints
from fernface.geometry import ThinPlateSpline, delaunay
from fernface.geometry.triangulation import vertex_normals
from fernface.head.template import bundled

_SPACING = 0.11
_CENTRE = np.array([0.0, -0.15])
# No landmark lies on the forehead, so it is set by hand: an arch of this height and depth, whose inner
# rings come forward by this much, and three points above the brows.
_CROWN_Y, _CROWN_Z, _CROWN_ROUNDING = -1.65, 0.3, -0.3
_FOREHEAD = np.array([(0.0, -1.05, -0.13), (-0.4, -1.0, -0.06), (0.4, -1.0, -0.06)])
# Rings of vertices inside the outline: each one's scale, and its depth from the outline's (0) to the
# cheek's (1).
_RIM = ((0.955, 0.6), (0.88, 1.0))
# The inner one is placed so that it is the learned silhouette at this yaw.
_RIM_YAW = np.radians(35)
# Rings outside it: each one's scale, and its depth from the outline's (0) to the ears' (1).
_SURROUNDINGS = ((1.12, 0.35), (1.4, 0.7), (2.3, 1.0))


@dataclass(frozen=True, eq=False)
class Surface:
    vertices: Float64  # (V, 3); the first 68 are the template's points
    triangles: Ints
    weights: Float64  # (V, 68): how each vertex follows the landmarks
    on_head: Bools  # (V,); the rest stand for neck, hair and background

    @functools.cached_property
    def normals(self) -> Float64:
        """(V, 3), out of the face."""
        return -vertex_normals(self.vertices, self.triangles)

    def through(self, points: Float64) -> Float64:
        """The vertices, bent to pass through 68 points in two or three dimensions."""
        rest = self.vertices[:, : points.shape[1]]
        return rest + self.weights @ (points - rest[:68])


@functools.cache
def surface() -> Surface:
    template = bundled()
    mean = template.mean
    angles = np.linspace(0, np.pi, 13)[1:-1]
    ear = mean[16]
    rise = np.sin(angles)
    arch = np.column_stack(
        [
            ear[0] * np.cos(angles),
            ear[1] + (_CROWN_Y - ear[1]) * rise,
            ear[2] + (_CROWN_Z - ear[2]) * rise**0.5,
        ]
    )
    outline = np.vstack([mean[:17], arch])
    slid, x = template.slide[:17] * np.sin(_RIM_YAW), mean[:17, 0]
    cheek = slid[:, 2] - (np.sign(x) * slid[:, 0] + (1 - _RIM[-1][0]) * np.abs(x)) / np.tan(_RIM_YAW)
    rounding = np.concatenate([cheek, np.full(len(arch), _CROWN_ROUNDING)])

    def ring(scale: float, depth: Float64) -> Float64:
        return np.column_stack([_CENTRE + scale * (outline[:, :2] - _CENTRE), depth])

    rim = [ring(scale, outline[:, 2] + share * rounding) for scale, share in _RIM]
    around = [
        ring(scale, outline[:, 2] + share * (ear[2] + 0.1 - outline[:, 2])) for scale, share in _SURROUNDINGS
    ]
    known = np.vstack([mean[17:], _nose_sides(mean), _FOREHEAD, rim[-1]])
    head = np.vstack([mean, arch, *rim, known[51 : -len(outline)], _interior_points(known, rim[-1])])
    vertices = np.vstack([head, *around])
    weights = _landmark_weights(vertices[:, :2], around[-1][::2, :2])
    return Surface(vertices, delaunay(vertices[:, :2]), weights, np.arange(len(vertices)) < len(head))


def reach(outline: Float64, centre: Float64, points: Float64) -> Float64:
    """Each point's distance from the centre, as a fraction of the closed outline's in its direction."""
    edge, offsets = (outline[:, :2] - centre) @ [1, 1j], (points[:, :2] - centre) @ [1, 1j]
    return np.abs(offsets) / np.interp(np.angle(offsets), np.angle(edge), np.abs(edge), period=2 * np.pi)


def _nose_sides(mean: Float64) -> Float64:
    """Where the nose meets the cheeks, and points that round its ridge and tip; else it would be a tent."""
    foot = (
        np.array([[0.55], [0.15]]) * (mean[39] - mean[31]) + mean[31] + [[-0.02, 0, 0.02], [-0.07, 0, 0.05]]
    )
    ridge = mean[[28, 29, 30, 30]] + [
        [-0.06, 0, 0.05],
        [-0.07, 0, 0.05],
        [-0.085, 0, 0.045],
        [-0.05, 0.06, 0.04],
    ]
    side = np.vstack([foot, ridge])
    return np.vstack([side, side * [-1, 1, 1]])


def _interior_points(known: Float64, rim: Float64) -> Float64:
    steps = np.arange(-16, 17) * _SPACING
    grid = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    clear = np.linalg.norm(grid[:, None] - known[:, :2], axis=-1).min(axis=1) > 0.6 * _SPACING
    grid = grid[clear & (reach(rim, _CENTRE, grid) < 0.95)]
    return np.column_stack([grid, ThinPlateSpline(known[:, :2], known[:, [2, 2]], 1e-3)(grid)[:, 0]])


def _landmark_weights(places: Float64, anchors: Float64) -> Float64:
    """A spline per landmark that is 1 there, and 0 at the others and far from the face."""
    knots = np.vstack([places[:68], anchors])
    spline, impulses = ThinPlateSpline(knots, knots, 2e-3).native, np.eye(len(knots))
    weights = np.hstack([spline.with_target(impulses[:, i : i + 2]).apply(places) for i in range(0, 68, 2)])
    weights[:68] = np.eye(68)
    return weights
