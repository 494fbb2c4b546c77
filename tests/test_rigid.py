import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fernface as ff


def moved(points, scale, degrees, shift):
    z = (points[..., 0] + 1j * points[..., 1]) * scale * np.exp(1j * np.radians(degrees)) + shift
    return np.stack([z.real, z.imag], axis=-1)


@settings(derandomize=True, deadline=None)
@given(st.integers(2, 99), st.floats(0.01, 100), st.floats(-179, 179), st.complex_numbers(max_magnitude=1e6))
def test_similarity_recovers_a_known_map(count, scale, degrees, shift):
    source = np.random.default_rng(count).normal(size=(count, 2))
    target = moved(source, scale, degrees, shift)
    fit = ff.geometry.similarity(source, target)
    assert (fit.scale, fit.angle) == pytest.approx((scale, degrees), rel=1e-5, abs=1e-4)
    np.testing.assert_allclose(fit.inverse()(target), source, atol=1e-5)


def test_similarity_is_the_least_squares_fit():
    source, target = np.random.default_rng(0).normal(size=(2, 30, 2))
    design = np.column_stack([source @ [1, 1j], np.ones(30)])
    best = design @ np.linalg.lstsq(design, target @ [1, 1j], rcond=None)[0]
    np.testing.assert_allclose(ff.geometry.similarity(source, target)(source) @ [1, 1j], best)


def test_procrustes_takes_out_position_size_and_roll():
    random = np.random.default_rng(1)
    shape = random.normal(size=(12, 2))
    shapes = [
        moved(shape + random.normal(0, 0.01, shape.shape), s, a, 9j * s)
        for s, a in [(1, -30), (5, 0), (0.2, 30)]
    ]
    mean, aligned = ff.geometry.procrustes(shapes)
    assert np.abs(aligned - mean).max() < 0.04
    np.testing.assert_allclose([*mean.mean(axis=0), np.square(mean).sum(axis=1).mean()], [0, 0, 1], atol=1e-9)
    assert ff.geometry.similarity(shape, mean).angle == pytest.approx(0, abs=1)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ([[1, 1]] * 3, "coincide"),
        ([[0, 0], [1, np.nan], [2, 2]], "finite"),
        ([[0, 0], [1, 1]], "expected shape"),
    ],
)
def test_bad_points_are_refused(source, message):
    with pytest.raises(ValueError, match=message):
        ff.geometry.similarity(source, [[0, 0], [1, 0], [0, 1]])


def test_procrustes_names_a_collapsed_shape():
    with pytest.raises(ValueError, match="shape 1 coincide"):
        ff.geometry.procrustes([[[0, 0], [1, 0]], [[2, 2], [2, 2]]])
