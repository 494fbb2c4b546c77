import json
import pickle
from dataclasses import replace

import numpy as np
import pytest

import fernface as ff


@pytest.fixture(scope="module")
def faces(photo):
    return ff.find_faces(np.hstack([photo, photo[:, ::-1]]))


def test_every_index_gives_faces(faces):
    for index, count in [(0, 1), (-1, 1), (slice(None), 2), ([1, 0], 2), (faces.scores > 2, 0), ([], 0)]:
        assert faces[index].landmarks.shape == (count, 68, 2)
    assert [face.boxes.tolist() for face in faces] == [[box] for box in faces.boxes.tolist()]
    with pytest.raises(IndexError):
        faces[2]


def test_parts_have_names_that_survive_pickling(faces):
    copy = pickle.loads(pickle.dumps(faces))
    assert copy.landmarks[:, copy.layout.mouth].shape == (2, 20, 2)
    with pytest.raises(AttributeError, match="no part 'ear'"):
        _ = faces.layout.ear


def test_records_are_plain_json(faces):
    records = json.loads(json.dumps(faces.to_records()))
    np.testing.assert_allclose([record["landmarks"] for record in records], faces.landmarks, atol=0.006)


TAKING_LANDMARKS = {
    "convert": lambda photo, points: ff.layouts.convert(points, 5).ravel(),
    "delaunay": lambda photo, points: ff.geometry.delaunay(points),
    "similarity": lambda photo, points: (
        ff.geometry.similarity(points, np.indices((17, 4)).reshape(2, -1).T).matrix
    ),
    "spline": lambda photo, points: ff.geometry.ThinPlateSpline(points, points)([[1, 2]]),
    "turned_view": lambda photo, points: ff.train.turned_view(photo, points, 10)[1],
    "random_turned_view": lambda photo, points: ff.train.random_turned_view(
        photo, points, np.random.default_rng(0)
    )[1],
}


@pytest.mark.parametrize("name", TAKING_LANDMARKS)
def test_what_takes_landmarks_takes_faces(name, photo):
    face, call = ff.find_faces(photo), TAKING_LANDMARKS[name]
    np.testing.assert_array_equal(call(photo, face), call(photo, face.landmarks[0]))


def test_noisy_boxes_take_faces(faces):
    np.testing.assert_array_equal(ff.train.noisy_boxes(faces), ff.train.noisy_boxes(faces.landmarks))


def test_faces_or_a_fraction_in_the_wrong_place_is_named(photo, faces):
    with pytest.raises(ValueError, match=r"boxes: expected .* got Faces"):
        ff.Landmarker().predict(photo, faces)
    with pytest.raises(ValueError, match="starts: expected a whole number"):
        ff.Landmarker().predict(photo, faces.boxes, starts=2.0)
    with pytest.raises(ValueError, match="min_size: expected a number"):
        ff.find_faces(photo, faces)


def test_procrustes_takes_faces(faces):
    np.testing.assert_array_equal(
        ff.geometry.procrustes(faces).mean, ff.geometry.procrustes(faces.landmarks).mean
    )


@pytest.mark.parametrize("name", ["boxes", "scores", "landmarks", "confidence", "ids"])
def test_arrays_that_disagree_are_refused(faces, name):
    tracked = replace(faces, ids=np.arange(2))
    with pytest.raises(ValueError, match=f"{name}: expected shape"):
        replace(tracked, **{name: getattr(tracked, name)[..., :1]})


@pytest.mark.parametrize("threads", [2.0, 0, "2", np.inf, 2**40])
def test_a_wrong_number_of_threads_is_named(photo, threads):
    with pytest.raises(ValueError, match="threads: expected a whole number"):
        ff.find_faces(photo, threads=threads)
    with pytest.raises(ValueError, match="workers: expected a whole number"):
        next(ff.bulk.run(ff.bulk.Find(), [], workers=threads))


@pytest.mark.parametrize("layout", [ff.layouts.IBUG_68, ff.layouts.FACE_81, ff.layouts.HELEN_194])
def test_openings_are_height_over_width_at_any_roll(layout):
    points = np.zeros(layout.size, complex)
    for ring in (contour[:-1] for contour in layout.contours):
        for part, height in (("left_eye", 0.1), ("right_eye", 0.3), ("inner_lips", 0.8)):
            if ring[1] in layout.parts[part]:
                turns = np.linspace(0, 2 * np.pi, len(ring), endpoint=False)
                points[list(ring)] = np.cos(turns) + 1j * height * np.sign(np.sin(turns).round(6))
    points *= 40 * np.exp(0.7j)
    one = np.ones(1, np.float32)
    faces = ff.Faces(np.zeros((1, 4)), one, np.float32([np.c_[points.real, points.imag]]), one, layout)
    np.testing.assert_allclose([*faces.eye_opening[0], *faces.mouth_opening], [0.1, 0.3, 0.8], atol=1e-5)


def test_openings_are_in_records_if_the_layout_outlines_them(photo):
    faces = ff.find_faces(photo)
    (record,) = faces.to_records()
    assert 0.2 < min(record["eye_opening"]) <= max(record["eye_opening"]) < 0.4
    assert 0.05 < record["mouth_opening"] < 0.4
    five = ff.Faces(
        faces.boxes, faces.scores, ff.layouts.convert(faces, 5), faces.confidence, ff.layouts.ARCFACE_5
    )
    assert np.isnan(five.eye_opening).all()
    assert not {"eye_opening", "mouth_opening"} & five.to_records()[0].keys()
    assert ff.Faces.empty().eye_opening.shape == (0, 2)
