import pickle

import numpy as np
import pytest

import fernface as ff
from fernface.alignment import ARCFACE_TEMPLATE, METHODS
from fernface.layouts import KEY_7, Layout, convert
from shapes import brightness_at, posed, spots

EACH_METHOD = pytest.mark.parametrize("method", METHODS)
INNER = [30, 36, 39, 42, 45, 48, 54]


@pytest.fixture(scope="module")
def face(photo):
    return ff.Landmarker().predict(photo, [[178, 62, 272, 180]])[0][0]


def aligned(image, points, method, size=112, **options):
    crops, transforms = ff.align(image, points, method, size, return_transforms=True, **options)
    return crops[0], transforms[0]


def test_similarity_lands_on_the_template():
    _, to_crop = aligned(np.zeros((9, 9), np.uint8), ARCFACE_TEMPLATE * 3 + 7, "similarity")
    np.testing.assert_allclose(to_crop(ARCFACE_TEMPLATE * 3 + 7), ARCFACE_TEMPLATE, atol=1e-4)


@EACH_METHOD
def test_transforms_follow_the_pixels_and_come_back(method):
    points = posed(yaw=-7, pitch=5, roll=25)
    marks = np.vstack([points[INNER], points[[31, 41, 3]].mean(axis=0)])
    crop, to_crop = aligned(spots(marks), points, method, 224)
    to_crop = pickle.loads(pickle.dumps(to_crop))
    assert brightness_at(crop, to_crop(marks)).min() > 190
    np.testing.assert_allclose(to_crop.inverse()(to_crop(marks)), marks, atol=1e-3)


@EACH_METHOD
def test_turning_the_photo_changes_nothing(method, photo, face):
    turned = np.column_stack([face[:, 1], 511 - face[:, 0]])
    difference = ff.align(np.rot90(photo), turned, method).astype(int) - ff.align(photo, face, method)
    assert np.abs(difference).mean() < 0.5


@EACH_METHOD
def test_batches_grey_and_levels(method, photo, face, on_every_level):
    faces = np.stack([face, posed(yaw=35)])
    first, *others = on_every_level(lambda: ff.align(photo, faces, method, 90).astype(int))
    assert first.shape == (2, 90, 90, 3)
    assert all(np.abs(other - first).mean() < 0.1 for other in others)
    assert np.array_equal(ff.align(photo[:, :, 0], faces, method, 90), others[-1][..., [0, 0, 0]])
    assert ff.align(photo, ff.Faces.empty(), method).shape == (0, 112, 112, 3)


@EACH_METHOD
@pytest.mark.parametrize("size", [5, 7])
def test_fewer_points_give_nearly_the_same_crop(method, size, photo, face):
    expected = aligned(photo, face, method)[1](face[INNER])
    assert np.abs(aligned(photo, convert(face, size), method)[1](face[INNER]) - expected).max() < 3


@EACH_METHOD
def test_a_users_own_layout(method, photo, face):
    parts = {name: [6 - point for point in points] for name, points in KEY_7.parts.items()}
    own = ff.align(photo, convert(face, 7)[::-1], method, layout=Layout("backwards", 7, parts))
    assert np.abs(own.astype(int) - ff.align(photo, convert(face, 7), method)).mean() < 0.1


@EACH_METHOD
def test_helens_layouts_give_nearly_the_same_crop(method, data):
    folder, image = data / "300w/helen", np.zeros((9, 9), np.uint8)
    annotation = min((folder / "annotation").glob("*.txt"))
    helen = np.loadtxt(annotation, delimiter=",", skiprows=1) - 1
    face = ff.datasets.read_pts(next(folder.glob(f"*/{annotation.read_text().split()[0]}.pts")))
    expected = aligned(image, face, method)[1](face[INNER])
    for points in (helen, convert(helen, 81)):
        assert np.abs(aligned(image, points, method)[1](face[INNER]) - expected).mean() < 3


@EACH_METHOD
def test_a_large_face_does_not_alias(method):
    board = (np.indices((1600, 1600)).sum(0) % 2 * 255).astype(np.uint8)
    crop = ff.align(board, posed(roll=10, scale=333, centre=(800, 800)), method)[0]
    assert np.abs(crop[50:90, 35:75] - 127.5).max() < 12


@EACH_METHOD
def test_bad_landmarks(method, photo):
    with pytest.raises(ValueError, match="face 1"):
        ff.align(photo, [posed(), np.ones((68, 2))], method)
    with pytest.raises(ValueError, match="finite"):
        ff.align(photo, posed() * np.nan, method)
    with pytest.raises(ValueError, match="no part 'left_eye'"):
        ff.align(photo, posed()[:30], method)


@EACH_METHOD
def test_random_points_give_a_crop_or_an_error(method, photo):
    random, crops = np.random.default_rng(0), 0
    for _ in range(80):
        points = posed(*random.uniform(-90, 90, 3)) + random.normal(size=(68, 2)) * 10 ** random.uniform(
            -1, 3
        )
        try:
            crops += len(
                ff.align(photo, points * 10 ** random.uniform(-4, 6), method, random.integers(1, 60))
            )
        except ValueError as error:
            assert "cannot align face 0" in str(error)  # noqa: PT017
    assert crops > 40


@pytest.mark.parametrize(
    "arguments", [{"method": "3d"}, {"size": 0}, {"size": (96, 112)}, {"border": "wrap"}]
)
def test_bad_options(photo, arguments):
    with pytest.raises(ValueError, match=next(iter(arguments))):
        ff.align(photo, posed(), **arguments)


def cross(points):
    return aligned(np.zeros((9, 9), np.uint8), points, "cross")[1]


@pytest.mark.parametrize("roll", [-170, -30, 0, 12, 90])
def test_the_cross_levels_and_centres_the_eyes(roll):
    found = cross(posed(roll=roll))
    assert (found.roll, found.cross_angle, found.yaw) == pytest.approx((roll, 90, 0), abs=1e-3)
    left, right = found(posed(roll=roll)[[36, 45]])
    np.testing.assert_allclose([left[0] + right[0], left[1]], [111, right[1]], atol=1e-3)


def test_the_cross_crop_follows_neither_a_smile_nor_the_nose():
    moved = posed().copy()
    moved[[48, 54, 30]] += [[-9, -3], [9, -3], [0, 8]]
    np.testing.assert_allclose(cross(moved)(posed()), cross(posed())(posed()), atol=1e-3)


@pytest.mark.parametrize(("mouth", "scatter", "roll"), [(16, 0, 4), (30, 0, 0), (30, 8, 15)])
def test_the_cross_angle_decides_which_line_is_trusted(mouth, scatter, roll):
    eyes = [[-50, -scatter], [-20, scatter], [20, scatter], [50, -scatter]]
    corner = 30 * np.array([np.cos(np.radians(mouth)), np.sin(np.radians(mouth))])
    found = cross(np.vstack([eyes, [0, 40], np.subtract([0, 75], corner), np.add([0, 75], corner)]))
    assert (found.cross_angle, found.roll) == pytest.approx((90 + mouth / 2, roll), abs=1e-3)


@pytest.mark.parametrize(("yaw", "step"), [(1, 0), (-2, -3), (3, 3), (6, 6), (-25, -6)])
def test_the_cross_corrects_yaw_in_steps(yaw, step):
    found = cross(posed(yaw))
    assert found.yaw == step
    if yaw == step:
        assert found(posed(yaw)[[36, 45]])[:, 0].mean() == pytest.approx(55.5, abs=0.3)


def test_tps_removes_expression_and_background():
    smiling = posed(coefficients=np.random.default_rng(0).normal(size=25))
    white = np.full((500, 500), 255, np.uint8)
    crop, to_crop = aligned(white, smiling, "tps")
    assert np.abs(to_crop(smiling) - aligned(white, posed(), "tps")[1].landmarks).mean() < 0.2
    assert np.array_equal(crop[..., 0], ff.warp.face_mask(to_crop.landmarks, 112) * 255)


@pytest.fixture
def even_light(monkeypatch):
    """In these synthetic pictures the light does not turn with the view."""
    monkeypatch.setattr("fernface.head.frontal._DIRECT_LIGHT", 0)


@pytest.mark.usefixtures("even_light")
@pytest.mark.parametrize("yaw", [-25, 35])
def test_frontal_undoes_a_turn(yaw, photo, face):
    image, turned = ff.train.turned_view(photo, face, yaw)

    def error(method):
        before, after = ff.align(photo, face, method)[0], ff.align(image, turned, method)[0]
        return np.abs(before.astype(int) - after)[40:105, 28:84].mean()

    assert error("frontal") < 0.7 * error("similarity")


@pytest.mark.usefixtures("even_light")
@pytest.mark.parametrize("yaw", [24, 32, 38])
def test_frontal_fills_the_hidden_side_without_a_seam(yaw):
    points = posed(yaw)
    shading = np.tile(np.linspace(60, 220, 500).astype(np.uint8), (500, 1))
    face_only = np.where(ff.warp.face_mask(np.vstack([points, points - (0, 60)]), 500), shading, 0)
    crop = ff.align(face_only.astype(np.uint8), points, "frontal")[0, 50:90, 26:86, 0].astype(int)
    assert crop.min() > 100
    assert np.abs(np.diff(crop, axis=1)).max() <= 6


@pytest.mark.parametrize("yaw", [-40, 25])
def test_frontal_moves_the_light_from_the_cheek_to_the_nose(yaw):
    grey = np.full((500, 500), 150, np.uint8)
    crop = ff.align(grey, posed(yaw), "frontal")[0, :, :: np.sign(yaw), 0]
    assert crop[75, 24] < 145 < 150 < crop[66, 55]
    assert (ff.align(grey, posed(5), "frontal") == 150).all()
