import json
import pickle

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
