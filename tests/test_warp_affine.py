import numpy as np
import pytest
from scipy.ndimage import map_coordinates

import fernface as ff


def turn(degrees, scale=1.0, shift=(0, 0)):
    c, s = scale * np.cos(np.radians(degrees)), scale * np.sin(np.radians(degrees))
    return np.array([[c, -s, shift[0]], [s, c, shift[1]]])


def test_identity_keeps_every_pixel(photo):
    assert np.array_equal(ff.warp.affine(photo, turn(0)), photo)
    assert np.array_equal(ff.warp.affine(photo[:, :, 1], turn(0)), photo[:, :, 1])


@pytest.mark.parametrize(("border", "mode"), [("black", "grid-constant"), ("edge", "nearest")])
@pytest.mark.parametrize("seed", range(6))
def test_matches_bilinear_interpolation(seed, border, mode, on_every_level):
    random = np.random.default_rng(seed)
    image = random.integers(0, 256, (*random.integers(1, 60, 2), 3), np.uint8)
    matrix = turn(random.uniform(0, 360), random.uniform(1, 3), random.uniform(0, 60, 2))
    width, height = random.integers(1, 300, 2)
    grid = np.stack(np.meshgrid(np.arange(width), np.arange(height)), -1)
    x, y = np.moveaxis(ff.geometry.Similarity(matrix).inverse()(grid), -1, 0)
    expected = np.dstack([map_coordinates(image[:, :, c], [y, x], float, 1, mode) for c in range(3)])
    for source, wanted in [(image, expected), (image[:, :, 0], expected[:, :, 0])]:
        for warped in on_every_level(
            lambda s=source: ff.warp.affine(s, matrix, (width, height), border=border)
        ):
            assert np.abs(warped - wanted).max() <= 2


@pytest.mark.parametrize("scale", [1, 0.6, 0.2])
def test_strides_do_not_matter(photo, scale):
    for view in (photo[:, :, ::-1], photo[::-1, ::-2], np.asfortranarray(photo), photo[5:, 9:, 2].T):
        matrix = turn(20, scale)
        assert np.array_equal(ff.warp.affine(view, matrix, 90), ff.warp.affine(view.copy(), matrix, 90))


@pytest.mark.parametrize("shrink", [2, 2.4, 2.7, 3.3, 5.1, 9, 17.3])
def test_shrinking_does_not_alias(shrink):
    board = (np.indices((1200, 1200)).sum(0) % 2 * 255).astype(np.uint8)
    small = ff.warp.affine(board, turn(7, 1 / shrink, (0, -12)), 40)
    assert np.abs(small - 127.5).max() < 12


@pytest.mark.parametrize("shrink", [1.5, 3, 7.7])
def test_shrinking_moves_nothing(shrink):
    ramp = np.tile(np.arange(256, dtype=np.uint8), (256, 1))
    small = ff.warp.affine(ramp, turn(0, 1 / shrink, (-3, -3)), 20)
    assert np.abs(small - (np.arange(20) + 3) * shrink).max() <= 1.1


@pytest.mark.parametrize("matrix", [turn(9, 1e-30), turn(9, 1e30), turn(0, 1, (1e300, -1e300))])
def test_extreme_maps_are_safe(photo, matrix):
    assert ff.warp.affine(photo, matrix, (7, 5)).shape == (5, 7, 3)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"matrix": np.zeros((2, 3))}, "invertible"),
        ({"matrix": np.eye(2)}, "matrix: expected shape"),
        ({"size": 0}, "size"),
        ({"size": 1.5}, "size"),
        ({"size": 10**6}, "size"),
        ({"border": "wrap"}, "border"),
    ],
)
def test_bad_arguments(photo, arguments, message):
    with pytest.raises(ValueError, match=message):
        ff.warp.affine(photo, **{"matrix": turn(0), **arguments})


@pytest.mark.parametrize("border", ["black", "edge"])
@pytest.mark.parametrize("shape", [(2, 2), (2, 2, 3), (1, 9, 3), (9, 1, 3), (37, 41), (37, 41, 3)])
def test_an_image_read_in_place_gives_what_a_copied_one_does(shape, border, on_every_level):
    image = np.random.default_rng(0).integers(256, size=shape, dtype=np.uint8)
    matrix = [[1.5, 0.25, 3.25], [-0.25, 1.5, 14.5]]
    for warped in on_every_level(lambda: ff.warp.affine(image, matrix, 80, border=border)):
        np.testing.assert_allclose(
            warped, ff.warp.affine(np.asfortranarray(image), matrix, 80, border=border), atol=2
        )
