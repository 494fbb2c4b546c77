"""Point clouds, meshes, shapes and boxes on their way into the C++ core."""

from contextlib import suppress

import numpy as np

import fernface as ff
from fuzz.common import FACE, HEAD, Target, assert_finite

_SCALES = (1, 1, 1 / 8, 1e-4, 1e-30, 30, 1e4, 1e9, 1e30)


def point_target(columns, seed, *uses):
    """Two bytes choose a use and a scale. The rest are coordinates on a grid, which makes many ties."""

    def run(data):
        grid = np.frombuffer(data[2:], np.int8)
        points = grid[: len(grid) // columns * columns].reshape(-1, columns).astype(np.float64)
        with suppress(ValueError):
            assert_finite(
                uses[sum(data[:1]) % len(uses)](points * _SCALES[sum(data[1:2]) % len(_SCALES)], grid)
            )
            return True
        return False

    body = np.asarray(seed).astype(np.int8).tobytes()
    return lambda _: Target([bytes([index, 0]) + body for index in range(len(uses))], run)


def triangles_in(points, grid):
    return grid[: len(points) * 3].reshape(-1, 3) % max(len(points), 1)


def as_shape(points):
    return np.resize(points, (68, 2))


def follow(points, _):
    tracker = ff.Tracker()
    return np.concatenate(
        [tracker.update(HEAD, time).landmarks.ravel() for time in [0, *points[:3, 0].cumsum()]]
    )


TARGETS = {
    "clouds": point_target(
        3,
        [(x, y, (x * x + y * y) // 4) for x in range(-2, 3) for y in range(-2, 2)],
        lambda points, _: ff.mesh.ball_pivot(points),
        lambda points, grid: ff.mesh.ball_pivot(points, points[::-1], grid[:2] + 3.0),
        lambda points, grid: ff.mesh.thin(points, float(grid[:1].sum()) + 3),
        lambda points, grid: ff.mesh.subdivide(points, triangles_in(points, grid))[0],
        lambda points, _: ff.mesh.subdivide(points, ff.geometry.delaunay(points[:, :2]))[0],
        lambda points, grid: ff.mesh.grow_region(points, triangles_in(points, grid), 0, 50)[0],
        lambda points, grid: len(ff.mesh.boundary_loops(triangles_in(points, grid))),
    ),
    "warps": point_target(
        2,
        FACE.landmarks[0, ::6],
        lambda points, _: ff.geometry.ThinPlateSpline(points, points[::-1])(points),
        lambda points, _: ff.geometry.similarity(points, points[::-1])(points),
        lambda points, _: ff.warp.thin_plate(HEAD, points, np.resize(FACE.landmarks[0, ::3], points.shape)),
        lambda points, _: ff.warp.thin_plate(HEAD, np.resize(FACE.landmarks[0, ::3], points.shape), points),
        lambda points, _: ff.warp.piecewise_affine(HEAD, points, points[::-1]),
        lambda points, _: ff.warp.affine(HEAD, points[:3].T / 32),
        lambda points, _: ff.warp.face_mask(points, (40, 40)),
    ),
    "shapes": point_target(
        2,
        FACE.landmarks[0],
        lambda points, _: ff.align(HEAD, as_shape(points), "similarity", 24),
        lambda points, _: ff.align(HEAD, as_shape(points), "cross", 24),
        lambda points, _: ff.align(HEAD, as_shape(points), "tps", 24),
        lambda points, _: ff.align(HEAD, as_shape(points), "frontal", 24),
        lambda points, _: ff.mesh.reconstruct(HEAD, as_shape(points), 0).vertices,
        lambda points, _: ff.Landmarker().refine(HEAD, as_shape(points))[0],
        lambda points, _: ff.Landmarker().predict(HEAD, points[:2].ravel(), roll=points[2:3, 0])[0],
        follow,
    ),
}
