import numpy as np
import pytest
from PIL import Image

import fernface as ff
from fernface._support.boxes import iou, tight_boxes
from fernface.image import walk_images
from tables import Table

OCCLUSION = Table(
    "area-occlusion",
    "London's front views that the area filters find, with parts of the face painted grey.",
    "Face",
)
AREA = Table("area-filters", "The area filters on unposed photos, and their speed.", "Measure")

# Landmarks whose box, grown by 0.15 eye distances, is painted grey.
BLANKED = {
    "whole": [],
    "with mouth and nose blanked": [*range(29, 36), *range(48, 68)],
    "with the left eye blanked": list(range(36, 42)),
    "with the right eye blanked": list(range(42, 48)),
}


@pytest.fixture(scope="module")
def finder():
    return ff.Detector("area-filters").backend


def pupils(shape):
    return np.array([shape[36:42].mean(axis=0), shape[42:48].mean(axis=0)])


def blank(image, shape, points):
    covered = image.copy()
    if points:
        margin = 0.15 * np.linalg.norm(np.diff(pupils(shape), axis=0))
        x0, y0, x1, y1 = (tight_boxes(shape[points]) + np.array([-1, -1, 1, 1]) * margin).round().astype(int)
        covered[y0 : y1 + 1, x0 : x1 + 1] = 128
    return covered


def index_of_face(faces, shape):
    hits = np.flatnonzero(iou(faces.boxes, tight_boxes(shape[None]))[:, 0] > 0.4)
    return hits[0] if len(hits) else None


def test_london_front_views(data, finder, report):
    found = {name: [] for name in BLANKED}
    for path in (path for path in walk_images(data / "london") if path.parent.name.endswith("_front")):
        image = ff.read_image(path)
        shape = ff.find_faces(image, min_size=120).landmarks[0]
        for name, points in BLANKED.items():
            found[name].append(
                index_of_face(finder.find_parts(blank(image, shape, points)), shape) is not None
            )
    for name, hits in found.items():
        report(OCCLUSION, name.capitalize(), {"Found, %": 100 * np.mean(hits)})


def test_eye_centres(data, finder, report):
    common = ff.datasets.read_landmarks(data / "300w/lfpw/testset", data / "300w/helen/testset")
    errors = []
    for path, shape in zip(common.paths, common.landmarks, strict=True):
        faces, truth = finder.find_parts(path), pupils(shape)
        if (index := index_of_face(faces, shape)) is not None:
            errors.append(
                np.linalg.norm(faces.parts[index, :2] - truth, axis=1).max()
                / np.linalg.norm(truth[0] - truth[1])
            )
    report(AREA, "300-W common faces found, %", {"Result": 100 * len(errors) / len(common)})
    close = 100 * np.mean(np.array(errors) <= 0.1)
    report(AREA, "Of those, both eye centres within 10% of the pupil distance, %", {"Result": close})


def test_speed_and_false_faces(data, finder, race, report):
    photos = ff.datasets.read_wider(data / "wider/test_bbx_gt.txt")[::2]
    images = [ff.read_image(photo.path) for photo in photos]
    frames = [np.array(Image.fromarray(image).resize((384, 256))) for image in images[::2]]
    seconds = race(lambda: [finder.find_parts(frame, threads=1) for frame in frames], rounds=3)
    report(AREA, "Frames a second at 384 x 256", {"Result": len(frames) / seconds["fernface"]})
    false = [
        (iou(finder.find_parts(image).boxes, photo.boxes) < 0.3).all(axis=1).sum()
        for image, photo in zip(images, photos, strict=True)
    ]
    report(AREA, "False boxes per WIDER photo", {"Result": np.mean(false)})
