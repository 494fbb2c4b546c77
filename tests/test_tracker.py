import numpy as np
import pytest
from PIL import Image, ImageOps

import fernface as ff


@pytest.fixture(scope="module")
def head(photo):
    return Image.fromarray(photo[20:220, 144:304])


def frame_with(*placings):
    frame = Image.new("RGB", (640, 400), (120, 120, 120))
    for picture, x in placings:
        frame.paste(picture, (round(x), 100))
    return np.asarray(frame)


def test_a_still_face_barely_moves_under_noise(head):
    random, tracker, raw = np.random.default_rng(0), ff.Tracker(), ff.Tracker(smooth=False)
    frames = [random.normal(frame_with((head, 200)), 4).clip(0, 255).astype(np.uint8) for _ in range(25)]
    smooth, rough = (
        np.abs(np.diff([t.update(f).landmarks[0] for f in frames], axis=0)).mean() for t in (tracker, raw)
    )
    assert smooth < rough / 3


def test_hard_faces_do_not_drift_from_their_first_fit(data):
    faces, landmarker = ff.datasets.read_landmarks(data / "300w/ibug"), ff.Landmarker()
    first, last = [], []
    for path, box in zip(faces.paths, ff.train.noisy_boxes(faces.landmarks), strict=True):
        image = ff.read_image(path)
        shapes = landmarker.predict(image, box)[0]
        first.append(shapes[0])
        for _ in range(15):
            shapes = landmarker.follow(image, shapes)[0]
        last.append(shapes[0])
    before, after = (
        ff.train.LandmarkErrors.between(np.array(fits), faces.landmarks, faces.layout).percent["eye_corners"]
        for fits in (first, last)
    )
    # The first fit has the true box to go by. Repeating `refine` gives about 1.3.
    assert np.median(after / before) < 1.05


def test_a_moving_face_is_followed_without_lag(head):
    tracker = ff.Tracker()
    start = tracker.update(frame_with((head, 0))).landmarks[0]
    for x in [*range(8, 200, 8), 420, 420]:
        faces = tracker.update(frame_with((head, x)))
        assert faces.ids.tolist() == [0]
        assert np.abs((faces.landmarks[0] - start).mean(axis=0) - [x, 0]).max() < 1


def test_roll_is_followed_through_a_full_turn(head):
    tracker, picture = ff.Tracker(), Image.fromarray(frame_with((head, 240)))
    start = tracker.update(picture).landmarks[0]
    for degrees in range(8, 361, 8):
        faces = tracker.update(picture.rotate(-degrees, Image.Resampling.BILINEAR))
        assert faces.ids.tolist() == [0]
        assert abs((ff.geometry.similarity(start, faces.landmarks[0]).angle - degrees + 180) % 360 - 180) < 3


@pytest.mark.parametrize(("seconds", "expected"), [(0.5, 0), (3, 1)])
def test_an_id_survives_a_short_loss_only(head, seconds, expected):
    tracker = ff.Tracker()
    tracker.update(frame_with((head, 200)), time=0)
    empty = tracker.update(frame_with(), time=0.04)
    assert (len(empty), empty.ids.tolist(), empty.landmarks.shape) == (0, [], (0, 68, 2))
    results = [tracker.update(frame_with((head, 230)), time=seconds + step / 30) for step in range(3)]
    assert results[-1].ids.tolist() == [expected]


def test_ids_survive_a_crossing(head):
    other, tracker = ImageOps.mirror(head), ff.Tracker()
    results = [tracker.update(frame_with((other, 480 - x), (head, x))) for x in range(40, 441, 10)]
    first, last = (faces.ids[faces.boxes[:, 0].argsort()].tolist() for faces in (results[0], results[-1]))
    assert (sorted(first), last) == ([0, 1], first[::-1])


@pytest.mark.parametrize("detector", ["ferns", "viola-jones"])
@pytest.mark.parametrize("waited", [1, 3, 6])
def test_a_new_face_is_picked_up_within_three_frames(head, detector, waited):
    tracker = ff.Tracker(detector=ff.Detector(detector))
    for _ in range(waited):
        tracker.update(frame_with((head, 40)))
    assert [tracker.update(frame_with((head, 40), (head, 400))) for _ in range(3)][-1].ids.tolist() == [0, 1]


def test_a_face_too_faint_to_stir_the_scene_is_picked_up_within_eight_frames(head):
    faint = frame_with((head, 40)) // 8
    empty = np.full_like(faint, 15)
    for waited in range(1, 9):
        tracker = ff.Tracker()
        results = [tracker.update(frame) for frame in [empty] * waited + [faint] * 8]
        assert results[-1].ids.tolist() == [0]


@pytest.mark.parametrize("jump", [10, 25, 40, 55, 80])
def test_a_jump_leaves_no_second_face_behind(head, jump):
    tracker = ff.Tracker()
    start = [tracker.update(frame_with((head, 200))) for _ in range(5)][-1].landmarks
    for _ in range(4):
        faces = tracker.update(frame_with((head, 200 + jump)))
        assert faces.ids.tolist() == [0]
        assert np.abs(faces.landmarks - start - [jump, 0]).mean() < 1


def test_another_frame_size_starts_afresh(head, photo):
    tracker = ff.Tracker()
    assert [tracker.update(frame).ids.tolist() for frame in (frame_with((head, 40)), photo)] == [[0], [1]]
    with pytest.raises(ValueError, match="time: expected"):
        tracker.update(photo, time=float("nan"))
