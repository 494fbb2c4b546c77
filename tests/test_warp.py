import numpy as np
import pytest
from scipy.interpolate import LinearNDInterpolator
from scipy.ndimage import map_coordinates
from scipy.spatial import Delaunay

import fernface as ff
from shapes import brightness_at, posed, spots

WARPS = pytest.mark.parametrize("warp", [ff.warp.thin_plate, ff.warp.piecewise_affine])
GRID = np.stack(np.meshgrid(np.arange(512), np.arange(512)), axis=-1)


def sampled(image, positions):
    x, y = np.moveaxis(positions, -1, 0)
    return np.dstack(
        [map_coordinates(plane, [y, x], float, 1, "nearest") for plane in image.transpose(2, 0, 1)]
    )


@WARPS
def test_what_lay_at_source_lies_at_target(warp):
    source, target = posed(), posed(yaw=12, roll=10, scale=120)
    assert brightness_at(warp(spots(source), source, target), target).min() > 200


@WARPS
def test_unmoved_points_keep_the_image(warp, photo):
    assert np.array_equal(warp(photo, posed(), posed()), photo)


@WARPS
def test_grey_strides_sizes_and_levels_agree(warp, photo, on_every_level):
    source, target = posed(), posed(yaw=12, centre=(90, 70), scale=45)
    first, *others = on_every_level(lambda: warp(photo, source, target, (181, 150)).astype(int))
    assert first.shape == (150, 181, 3)
    assert all(np.abs(other - first).max() <= 2 for other in others)
    assert np.array_equal(warp(photo[:, :, 1], source, target, (181, 150)), others[-1][:, :, 1])
    assert np.array_equal(warp(photo[:, :, ::-1], source, target, (181, 150)), others[-1][:, :, ::-1])


def test_thin_plate_samples_the_spline(photo):
    source, target = posed(), posed(yaw=10, scale=115)
    expected = sampled(photo, ff.geometry.ThinPlateSpline(target, source)(GRID))
    assert np.abs(ff.warp.thin_plate(photo, source, target, border="edge") - expected).max() < 6


def test_piecewise_affine_interpolates_linearly(photo):
    random = np.random.default_rng(0)
    target = random.uniform(-30, 540, (40, 2))
    source = 0.8 * target + 50 + random.normal(0, 4, target.shape)
    positions = LinearNDInterpolator(target, source)(GRID)
    inside = np.isfinite(positions[..., 0])
    warped = ff.warp.piecewise_affine(photo, source, target, extend=False)
    assert np.abs(warped - sampled(photo, np.nan_to_num(positions)))[inside].max() <= 2
    assert not warped[~inside].any()


@pytest.mark.parametrize("seed", range(5))
def test_piecewise_affine_leaves_no_gaps_on_whole_pixels(seed):
    target = np.random.default_rng(seed).integers(0, 40, (60, 2))
    white = np.full((40, 40), 255, np.uint8)
    assert ff.warp.piecewise_affine(white, target[::-1], target, border="edge").min() == 255


def test_closing_the_lips_hides_the_teeth():
    opened, closed = posed(), posed()
    closed[65:68] = closed[63:60:-1]
    opened[[55, 56, 57, 58, 59, 65, 66, 67], 1] += 12
    teeth = ff.warp.face_mask(opened[[61, 63, 65, 67]], 500) * np.uint8(255)
    assert (ff.warp.piecewise_affine(teeth, opened, closed) > 128).sum() < 0.15 * (teeth > 0).sum()


@WARPS
def test_shrinking_does_not_alias(warp):
    board = (np.indices((1500, 1500)).sum(0) % 2 * 255).astype(np.uint8)
    small = warp(board, posed(scale=370, centre=(750, 750)), posed(yaw=5, scale=40, centre=(40, 40)), 80)
    assert np.abs(small - 127.5).max() < 12


@WARPS
def test_wild_points_are_safe(warp, photo):
    random = np.random.default_rng(0)
    for _ in range(60):
        source, target = random.normal(size=(2, 9, 2)) * 10.0 ** random.uniform(-6, 10, (2, 1, 1))
        height, width = random.integers(1, 70, 2)
        assert warp(photo[:height, :width], source, target).shape == (height, width, 3)


@WARPS
@pytest.mark.parametrize(
    ("source", "target", "message"),
    [
        (posed()[:2], posed()[:2], "source: expected at least 3"),
        (posed(), posed()[:60], "target: expected 68"),
        (posed(), posed() * [1, 0], "target: .* one line"),
        (posed() * np.nan, posed(), "source: expected finite"),
    ],
)
def test_bad_points(warp, photo, source, target, message):
    with pytest.raises(ValueError, match=message):
        warp(photo, source, target)


def test_face_mask_is_the_hull_of_each_face():
    faces = np.stack([posed(yaw=20, scale=70, centre=(100, 100)), posed(centre=(450, 300))]).astype(
        np.float32
    )
    expected = np.any([Delaunay(face).find_simplex(GRID[:400]) >= 0 for face in faces], axis=0)
    assert np.array_equal(ff.warp.face_mask(faces, (512, 400)), expected)


@pytest.mark.parametrize("method", ["tps", "affine"])
def test_morph_meets_in_between(method):
    start, end = posed(), posed(yaw=10, scale=115, centre=(230, 260))
    first, second = spots(start), spots(end)
    frames = [ff.warp.morph(first, start, second, end, weight, method=method) for weight in (0, 0.3, 1)]
    assert np.array_equal(frames[0], first)
    assert np.array_equal(frames[2], second)
    assert brightness_at(frames[1], 0.7 * start + 0.3 * end).min() > 200


def test_morph_blends_colours_across_sizes():
    dark, light = np.full((500, 400), 40, np.uint8), np.full((90, 90, 3), 240, np.uint8)
    blend = ff.warp.morph(dark, posed(), light, posed(scale=20, centre=(45, 45)), 0.25)
    assert blend.shape == (500, 400, 3)
    assert (blend == 90).all()
    with pytest.raises(ValueError, match="weight"):
        ff.warp.morph(dark, posed(), dark, posed(), 2)
