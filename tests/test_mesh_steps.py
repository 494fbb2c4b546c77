import numpy as np
import pytest
from scipy.spatial import ConvexHull, KDTree

from fernface.geometry import delaunay
from fernface.mesh import (
    Mesh,
    ball_pivot,
    boundary_loops,
    estimate_normals,
    geodesic_distances,
    grow_region,
    subdivide,
    thin,
)


def sphere(count=1500):
    height = 1 - (2 * np.arange(count) + 1) / count
    ring = np.sqrt(1 - height**2) * np.exp(1j * np.pi * (3 - 5**0.5) * np.arange(count))
    return np.column_stack([ring.real, ring.imag, height])


def plane(side=21, jitter=0.0):
    flat = np.indices((side, side)).reshape(2, -1).T.astype(float)
    inner = ((flat > 0) & (flat < side - 1)).all(axis=1, keepdims=True)
    flat += inner * np.random.default_rng(0).uniform(-jitter, jitter, flat.shape)
    return np.pad(flat, ((0, 0), (0, 1))), delaunay(flat)


def torus():
    """Points and normals, with radii of 3 and 1."""
    around, tube = np.indices((60, 24)).reshape(2, -1) * 2 * np.pi / [[60], [24]]
    centres = np.column_stack([np.cos(around), np.sin(around), 0 * around])
    normals = centres * np.cos(tube)[:, None] + np.outer(np.sin(tube), [0, 0, 1])
    return 3 * centres + normals, normals


def area(vertices, triangles):
    a, b, c = vertices[triangles.T]
    return np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2


def euler(triangles):
    """Also checks that the mesh is a manifold with one winding."""
    edges = [(triangle[i - 1], triangle[i]) for triangle in triangles.tolist() for i in range(3)]
    assert len(set(edges)) == len(edges)
    return len(np.unique(triangles)) - len(set(map(frozenset, edges))) + len(triangles)


def test_pivoting_closes_a_sphere_as_its_hull():
    points = sphere()
    triangles = ball_pivot(points)
    assert euler(triangles) == 2
    assert area(points, triangles) == pytest.approx(ConvexHull(points).area)
    assert (np.sum(Mesh(points, triangles).normals * points, axis=1) > 0.99).all()


@pytest.mark.parametrize("seed", range(4))
def test_pivoting_closes_a_torus_in_any_order(seed):
    order = np.random.default_rng(seed).permutation(60 * 24)
    points, normals = (values[order] for values in torus())
    triangles = ball_pivot(points, normals if seed else None)
    assert (euler(triangles), len(triangles)) == (0, 2 * len(points))
    assert area(points, triangles) == pytest.approx(4 * np.pi**2 * 3, rel=0.01)


@pytest.mark.parametrize("seed", range(6))
def test_pivoting_tiles_a_pixel_grid_with_duplicates_and_holes(seed):
    random = np.random.default_rng(seed)
    points = plane()[0]
    gone = (points[:, :2] % 20 > 0).all(axis=1) & (random.random(len(points)) < 0.05 * seed)
    points = random.permutation(np.vstack([points[~gone], points[:30]])) + 1e4 * seed
    triangles = ball_pivot(points, np.tile([0, 0, 1], (len(points), 1)))
    assert euler(triangles) == 1
    assert area(points, triangles) == pytest.approx(400)


def test_a_small_ball_leaves_holes_that_a_large_one_fills():
    points = plane()[0]
    points = points[np.linalg.norm(points - (10, 10, 0), axis=1) > 2.5]
    assert len(boundary_loops(ball_pivot(points, radii=[1]))) == 2
    assert len(boundary_loops(ball_pivot(points, radii=[1, 4]))) == 1


def test_estimated_normals_point_outward():
    points, normals = torus()
    both = np.vstack([points, sphere() + 20]), np.vstack([normals, sphere()])
    assert (np.sum(estimate_normals(both[0]) * both[1], axis=1) > 0.97).all()


def test_butterfly_rounds_a_coarse_sphere():
    points = sphere(60)
    vertices, triangles = subdivide(points, ball_pivot(points), 3)
    assert np.array_equal(vertices[:60], points)
    assert (len(triangles), euler(triangles)) == (116 * 64, 2)
    assert np.abs(np.linalg.norm(vertices, axis=1) - 1).max() < 0.025  # flat triangles miss by 0.05


def test_butterfly_reproduces_cubics_on_a_regular_grid():
    x, y = np.indices((9, 9)).reshape(2, -1)
    corners = np.flatnonzero((x < 8) & (y < 8))[:, None]
    triangles = np.vstack([corners + np.array([0, 9, 10]), corners + np.array([0, 10, 1])])
    x, y, z = subdivide(np.column_stack([x, y, x**3 - 2 * x * y**2 + y]), triangles)[0].T
    inside = (np.abs(x - 4) <= 3) & (np.abs(y - 4) <= 3)
    along_rim = (y == 0) & (np.abs(x - 4) <= 3)
    np.testing.assert_allclose(z[inside | along_rim], (x**3 - 2 * x * y**2 + y)[inside | along_rim])


@pytest.mark.parametrize(
    ("points", "radius"),
    [
        (np.vstack([np.eye(3), -np.eye(3)]), 0.625 * 2**0.5),
        ([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]], 4 / 3),
    ],
)
def test_butterfly_at_valences_four_and_three(points, radius):
    # SciPy winds its triangles either way.
    vertices, _ = subdivide(points, ConvexHull(points).simplices)
    np.testing.assert_allclose(np.linalg.norm(vertices[len(points) :], axis=1), radius)


def test_butterfly_keeps_a_plane_flat():
    vertices, triangles = plane(8, 0.3)
    vertices[:, 2] = vertices[:, :2] @ [2, -1] + 5
    finer, triangles = subdivide(vertices, triangles, 2)
    np.testing.assert_allclose(finer[:, 2], finer[:, :2] @ [2, -1] + 5, atol=1e-12)
    assert euler(triangles) == 1


@pytest.mark.parametrize("jitter", [0, 0.3])
def test_geodesics_on_a_plane_are_straight(jitter):
    vertices, triangles = plane(jitter=jitter)
    straight = np.linalg.norm(vertices - vertices[100], axis=1)
    np.testing.assert_allclose(geodesic_distances(vertices, triangles, 100), straight, rtol=0.005)


def test_geodesics_on_a_sphere_are_arcs():
    points = sphere()
    found = geodesic_distances(points, ConvexHull(points).simplices, 700)
    np.testing.assert_allclose(found, np.arccos((points @ points[700]).clip(-1, 1)), rtol=0.025, atol=1e-6)


def test_a_region_of_a_torus_does_not_jump_its_hole():
    points, normals = torus()
    inner = int(np.argmin(np.linalg.norm(points - (2, 0, 0), axis=1)))
    vertices, _ = grow_region(points, ball_pivot(points, normals), inner, 4.5)
    # The far side is 4 away through the air, and 2 pi along the inner rim.
    assert np.linalg.norm(vertices - (-2, 0, 0), axis=1).min() > 1
    assert np.linalg.norm(vertices - (4, 0, 0), axis=1).min() < 1e-9


def test_a_region_of_a_sphere_is_a_cap():
    points = sphere(6000)
    vertices, triangles = grow_region(points, ConvexHull(points).simplices, 0, 1.0)
    assert area(vertices, triangles) == pytest.approx(2 * np.pi * (1 - np.cos(1)), rel=0.06)


def test_thinning_keeps_early_points_apart_and_covers_the_rest():
    points = np.random.default_rng(0).normal(size=(3000, 3))
    kept = thin(points, 0.4)
    tree = KDTree(points[kept])
    assert kept[0] == 0
    assert tree.query(points[kept], 2)[0][:, 1].min() > 0.4
    assert tree.query(points)[0].max() <= 0.4


@pytest.mark.parametrize("seed", range(40))
def test_triangle_soups_and_random_clouds_are_safe(seed):
    random = np.random.default_rng(seed)
    count = random.integers(6, 40)
    points = random.normal(size=(count, 3)).round(seed % 3)
    triangles = np.array([random.permutation(count)[:3] for _ in range(random.integers(1, 60))])
    vertices, finer = subdivide(points, triangles, 2)
    assert np.isfinite(vertices).all()
    assert len(finer) == 16 * len(triangles)
    distances = geodesic_distances(points, triangles, triangles[0, 0])
    assert np.isfinite(distances[triangles[0]]).all()
    assert all(len(set(loop)) == len(loop) for loop in boundary_loops(triangles))
    assert euler(ball_pivot(points, random.normal(size=points.shape))) <= count


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (lambda: subdivide(np.eye(3), [[0, 1, 3]]), "indices below 3"),
        (lambda: subdivide(np.eye(3), [[0, 1, 2**32]]), "indices below 3"),
        (lambda: subdivide(np.eye(3), [[0, 1, 1]]), "repeats a vertex"),
        (lambda: subdivide(np.eye(3), [[0, 1, 1.5]]), "whole numbers"),
        (lambda: subdivide(np.eye(3), [[0, 1, 2]], 13), "rounds"),
        (lambda: geodesic_distances(np.eye(3), [[0, 1, 2]], 3), "seed"),
        (lambda: grow_region(np.eye(3), [[0, 1, 2]], 0, -1), "distance"),
        (lambda: ball_pivot(np.ones((5, 3))), "3 different"),
        (lambda: ball_pivot(np.eye(3), radii=[0]), "radii"),
        (lambda: ball_pivot(np.eye(3), np.eye(3)[:2]), "normals"),
        (lambda: thin(np.eye(3), 1e-30), "distance"),
    ],
)
def test_bad_input(step, message):
    with pytest.raises(ValueError, match=message):
        step()
