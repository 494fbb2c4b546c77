from fractions import Fraction

import numpy as np
import pytest
from scipy.spatial import ConvexHull, Delaunay

from fernface.geometry import delaunay


def as_set(triangles):
    return set(map(tuple, np.sort(triangles, axis=1).tolist()))


def assert_delaunay(points):
    """Checks, in exact arithmetic, that the triangles tile a convex region and their circles are empty."""
    triangles = delaunay(points).tolist()
    exact = [tuple(map(Fraction, point)) for point in points.tolist()]
    scale = max(value.denominator for point in exact for value in point)
    exact = np.array([[int(value * scale) for value in point] for point in exact], object)
    assert set(np.ravel(triangles)) == set(np.unique(points + 0.0, axis=0, return_index=True)[1])

    def cross(a, b):
        return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]

    edges = [(triangle[i - 1], triangle[i]) for triangle in triangles for i in range(3)]
    assert len(set(edges)) == len(edges)
    for start, end in set(edges) - {edge[::-1] for edge in edges}:
        assert (cross(exact[end] - exact[start], exact - exact[start]) >= 0).all()
    for triangle in triangles:
        a, b, c = (exact[corner] - exact for corner in triangle)
        assert cross(b - a, c - a)[0] > 0
        lifted = sum((u * u).sum(axis=1) * cross(v, w) for u, v, w in [(a, b, c), (b, c, a), (c, a, b)])
        assert (lifted <= 0).all()


@pytest.mark.parametrize("count", [3, 4, 10, 68, 5000])
def test_agrees_with_scipy_in_general_position(count):
    points = np.random.default_rng(count).normal(size=(count, 2))
    assert as_set(delaunay(points)) == as_set(Delaunay(points).simplices)


def awkward_sets(random):
    grid = np.indices((7, 8)).reshape(2, -1).T.astype(float)
    angles = np.arange(40) * np.pi / 20
    line = np.outer(random.integers(-20, 20, 30), [0.1, 0.3])
    return {
        "grid": grid,
        "far grid": grid * 0.1 + 1e9,
        "duplicates": random.integers(0, 5, (80, 2)).astype(float),
        "circle": np.column_stack([np.cos(angles), np.sin(angles)]),
        "line and one": np.vstack([line, [[5, 0]]]),
        "last bits": np.vstack([0.5 + random.integers(0, 6, (40, 2)) * 2.0**-53, [[12, 12], [24, 24]]]),
        "huge": random.normal(size=(20, 2)) * 1e300,
        "tiny": random.normal(size=(20, 2)) * 1e-310,
        "many scales": random.normal(size=(30, 2)) * 10.0 ** random.integers(-40, 40, (30, 1)),
    }


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", awkward_sets(np.random.default_rng(0)))
def test_circles_are_empty(kind, seed):
    random = np.random.default_rng(seed)
    assert_delaunay(random.permutation(awkward_sets(random)[kind]))


def test_a_large_pixel_grid_is_tiled():
    points = np.indices((150, 200)).reshape(2, -1).T
    a, b, c = (points[delaunay(points)] @ [1, 1j]).T
    areas = ((b - a).conj() * (c - a)).imag / 2
    assert (areas == 0.5).all()
    assert areas.sum() == pytest.approx(ConvexHull(points).volume)


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ([[0, 0], [1, 1]], "3 to"),
        ([[0, 0], [1, 1], [2, 2], [3, 3]], "one line"),
        ([[4, 4]] * 5, "one line"),
        ([[0, 0], [1, 0], [np.nan, 1]], "finite"),
        ([[0, 0, 0]] * 3, "shape"),
    ],
)
def test_bad_points(points, message):
    with pytest.raises(ValueError, match=message):
        delaunay(points)
