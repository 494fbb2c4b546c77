import json

import numpy as np
import pytest

import fernface as ff
from fernface.head import Template, fit, pose
from fernface.head.template import bundled, rotation
from fernface.layouts import IBUG_68, Layout, convert
from fernface.train.template.pitch_labels import mesh_pitches
from shapes import brightness_at, posed, spots


def as_faces(shapes, layout=IBUG_68):
    ones = np.ones(len(shapes), np.float32)
    return ff.Faces(np.ones((len(shapes), 4), np.float32), ones, np.float32(shapes), ones, layout)


def random_faces(count, seed=0):
    random = np.random.default_rng(seed)
    angles = random.normal(size=(count, 3)) * (15, 9, 10)
    shapes = np.array([posed(*row, coefficients=random.normal(size=25)) for row in angles])
    return shapes + random.normal(0, 0.5, shapes.shape), angles


def test_signs():
    front, right, up, clockwise = posed(), posed(yaw=20), posed(pitch=20), posed(roll=20)
    assert right[30, 0] > front[30, 0] + 10
    assert up[30, 1] < front[30, 1] - 10
    assert clockwise[45, 1] > clockwise[36, 1] + 10
    np.testing.assert_allclose(pose([right, up, clockwise]), 20 * np.eye(3), atol=4)


@pytest.mark.parametrize("angles", [(0, 0, 0), (40, 0, 0), (-55, 10, 20), (15, -20, -150)])
def test_the_templates_own_views(angles, on_every_level):
    for found in on_every_level(lambda: pose(posed(*angles, scale=37, centre=(9000, -40)))):
        np.testing.assert_allclose(found[0], angles, atol=0.15 * abs(angles[1]) + 1.5)


def test_varied_faces_in_any_layout():
    shapes, angles = random_faces(200)
    assert (np.abs(pose(shapes) - angles).mean(axis=0) < (2, 3, 1.2)).all()
    for size in (7, 5):
        assert (np.abs(pose(convert(shapes, size)) - angles).mean(axis=0) < (4, 6, 2)).all()


def test_mirroring_negates_yaw_and_roll():
    shapes, _ = random_faces(20)
    mirrored = shapes[:, list(IBUG_68.mirror)] * (-1, 1)
    np.testing.assert_allclose(pose(mirrored), pose(shapes) * (-1, 1, -1), atol=0.3)


def test_faces_hold_and_print_their_pose():
    faces = as_faces([posed(20, 0, 5), np.zeros((68, 2))])
    assert faces.pose.dtype == np.float32
    assert ff.Faces.empty().pose.shape == (0, 3)
    good, flat = json.loads(json.dumps(faces.to_records(), allow_nan=False))
    assert good["pose"] == pytest.approx([20, 0, 5], abs=1)
    assert flat["pose"] is None
    assert "pose" not in as_faces([posed()[:9]], Layout("nine", 9)).to_records()[0]


def test_lifted_points_keep_their_own_x_and_y():
    for shape in random_faces(10)[0]:
        head = fit(shape)
        np.testing.assert_allclose(head.project(head.marked)[:, :2], shape, atol=1e-3)
        assert head.points[:, 2].argmin() in (29, 30)


def test_depth_is_learned_from_flat_views(tmp_path):
    shapes, angles = random_faces(300)
    pitches = np.where(np.arange(300) % 10, angles[:, 1], np.nan)
    learned = ff.train.train_template(
        ff.datasets.LandmarkSet([tmp_path] * 300, shapes, IBUG_68), None, pitches
    )
    learned.save(tmp_path / "template.npz")
    depth = Template.load(tmp_path / "template.npz").mean[:, 2]
    assert np.corrcoef(depth, bundled().mean[:, 2])[0, 1] > 0.97
    with pytest.raises(ValueError, match="at least 200"):
        ff.train.train_template(ff.datasets.LandmarkSet([tmp_path] * 9, shapes[:9], IBUG_68))


def test_no_turn_changes_nothing(photo):
    image, points = ff.train.turned_view(photo, posed(10, 5, 20), 0)
    assert np.array_equal(image, photo)
    np.testing.assert_allclose(points, posed(10, 5, 20), atol=1e-3)


@pytest.mark.parametrize(("start", "yaw", "pitch"), [(0, 30, 0), (-10, -25, 10), (5, 10, -15)])
def test_turned_views_move_pixels_and_landmarks_alike(start, yaw, pitch):
    points, inner = posed(start, roll=15), [19, 24, 30, 37, 44, 51, 57]
    image, turned = ff.train.turned_view(spots(points[inner], sigma=3), points, yaw, pitch)
    assert brightness_at(image, turned[inner]).min() > 190
    np.testing.assert_allclose(pose(turned)[0], (start + yaw, pitch, 15), atol=4)


def test_the_far_jaw_lies_on_the_new_silhouette():
    face = ff.warp.face_mask(np.vstack([posed(), posed() - (0, 80)]), 500) * np.uint8(255)
    image, turned = ff.train.turned_view(face, posed(), 35)
    assert brightness_at(image, turned[11:16] - (3, 0)).min() > 200
    assert brightness_at(image, np.add(turned[11:16], (3, 0))).max() < 50


def test_random_views_have_no_holes_and_stay_in_range():
    random, white = np.random.default_rng(0), np.full((500, 500), 255, np.uint8)
    for shape in random_faces(15)[0]:
        image, turned = ff.train.random_turned_view(white, shape, random)
        assert image.min() == 255
        assert abs(pose(shape)[0, 0]) - 4 < abs(pose(turned)[0, 0]) < 59


def test_pitch_labels_come_from_the_meshes_rotation():
    pitches = np.array([-20, -5, 10, 15])
    turns = rotation(np.radians([10, -10, -10, 10]), np.radians(pitches), np.zeros(4))
    np.testing.assert_allclose(mesh_pitches(bundled().mean @ turns.swapaxes(1, 2) * 7 + 3), pitches, atol=0.5)
