import pickle

import numpy as np
import pytest
from scipy.interpolate import RBFInterpolator

from fernface.geometry import ThinPlateSpline
from shapes import posed


def pairs(seed, count=30):
    random = np.random.default_rng(seed)
    source = random.uniform(0, 300, (count, 2))
    return source, source + random.normal(0, 4, source.shape)


def pixels(width, height):
    return np.stack(np.meshgrid(np.arange(width), np.arange(height)), axis=-1)


@pytest.mark.parametrize("smoothing", [0, 0.1])
def test_agrees_with_scipy(smoothing, on_every_level):
    source, target = pairs(1)
    radius = np.sqrt(source.var(axis=0).sum())
    # SciPy's kernel is half of ours.
    theirs = RBFInterpolator(source / radius, target, smoothing=smoothing / 2)
    asked = np.random.default_rng(0).uniform(-100, 400, (200, 2))
    for moved in on_every_level(lambda: ThinPlateSpline(source, target, smoothing)(asked)):
        np.testing.assert_allclose(moved, theirs(asked / radius), atol=1e-7)


def test_interpolates_and_pickles():
    source, target = pairs(2)
    spline = pickle.loads(pickle.dumps(ThinPlateSpline(source, target)))
    np.testing.assert_allclose(spline(source), target, atol=1e-7)
    assert spline(source[0]).shape == (2,)
    assert spline(np.empty((0, 2))).shape == (0, 2)


def test_bending_energy_is_the_integral():
    source = np.array([[-1, 0], [1, 0], [0, 1], [0, -1]]) * 3.0
    target = source + np.array([[0, 1], [0, 1], [0, -1], [0, -1]])
    spline, step = ThinPlateSpline(source, target), 0.1
    height = spline((pixels(1000, 1000) - 499.5) * step)[..., 1]
    xx, yy, xy = np.diff(height, 2, 1), np.diff(height, 2, 0), np.diff(np.diff(height, 1, 0), 1, 1)
    integral = ((xx**2).sum() + 2 * (xy**2).sum() + (yy**2).sum()) / step**2
    assert spline.bending_energy == pytest.approx(integral, rel=0.02)
    assert ThinPlateSpline(source, target, 1).bending_energy < spline.bending_energy
    assert ThinPlateSpline(source, source @ [[1, 2], [0, 3]] + 5).bending_energy < 1e-20


@pytest.mark.parametrize("gap", [0, 1e-9, 1e-3, 0.1, 0.5])
def test_closed_lips_stay_tame(gap):
    closed, opened = posed(), posed()
    closed[65:68] = np.add(closed[63:60:-1], (0, gap))
    opened[[55, 56, 57, 58, 59, 65, 66, 67], 1] += 12
    spline, grid = ThinPlateSpline(closed, opened), pixels(500, 500)[150:350:2, 150:350:2]
    assert np.abs(spline(grid) - grid).max() < 22
    np.testing.assert_allclose(spline(closed[:60]), opened[:60], atol=1e-5)
    assert np.abs(spline.grid(500, 500)[150:350:2, 150:350:2] - spline(grid)).max() < 0.1


@pytest.mark.parametrize("seed", range(8))
def test_the_grid_is_within_a_tenth_of_a_pixel(seed, on_every_level):
    random = np.random.default_rng(seed)
    source = (
        posed(scale=random.uniform(15, 130), centre=(100, 80)) if seed % 2 else pairs(seed, 3 + 30 * seed)[0]
    )
    spline = ThinPlateSpline(source, source + random.normal(0, random.uniform(1, 10), source.shape))
    width, height = random.integers(100, 220, 2)
    exact = spline(pixels(width, height))
    for grid in on_every_level(lambda: spline.grid(width, height)):
        assert np.linalg.norm(grid - exact, axis=-1).max() < 0.1


def test_inverse():
    spline = ThinPlateSpline(posed(), posed(yaw=15, roll=20, scale=60))
    points = np.random.default_rng(0).uniform(150, 350, (100, 2))
    np.testing.assert_allclose(spline.inverse()(spline(points)), points, atol=1e-4)
    assert spline.inverse().inverse() is spline


@pytest.mark.parametrize(
    ("source", "smoothing", "message"),
    [
        (np.eye(2), 0, "at least 3"),
        (np.ones((5, 2)), 0, "one line"),
        (np.arange(10).reshape(5, 2), 0, "one line"),
        (np.full((5, 2), np.inf), 0, "finite"),
        (pairs(0)[0] * 1e200, 0, "within"),
        (pairs(0, 5000)[0], 0, "at most 4096"),
        (pairs(0)[0], -1, "smoothing"),
        (pairs(0)[0], np.nan, "smoothing"),
    ],
)
def test_bad_input(source, smoothing, message):
    with pytest.raises(ValueError, match=message):
        ThinPlateSpline(source, source, smoothing)
