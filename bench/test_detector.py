"""The default detector, against dlib's HOG and YuNet."""

import csv
import io
import zipfile

import cv2
import dlib
import numpy as np
import pytest
from PIL import Image

import faces_300w
import fernface as ff
from fernface._core.nms import nms
from fernface._support.boxes import iou, tight_boxes
from fernface.image import walk_images
from fernface.train.detector.photos import is_for_training
from tables import Table

WIDER = Table(
    "detector-wider",
    "Faces found on WIDER's test photos, and the time that it takes.",
    "Detector",
    chart=("Recall, %", "Time per image, ms"),
)
PORTRAITS = Table("detector-portraits", "The default detector on portraits.", "Photos")
GROUPS = Table(
    "detector-groups",
    "FairFace's held-out crops in which the default detector finds the face, by group.",
    "Group",
)
HARD = Table(
    "detector-conditions",
    "300-W's common faces, altered: the share found, and the median landmark error on those, in percent "
    "of the outer eye distance.",
    "Faces",
    chart=("Found, %", "Landmark error, %"),
)
LARGE = Table(
    "detector-large",
    "`find_faces` with default settings on WIDER photos that are enlarged and given noise.",
    "Size",
)


@pytest.fixture(scope="module")
def detector():
    return ff.Detector()


def recall_cells(scores, digits):
    return {
        "Recall, %": f"{100 * scores.recall():.1f}",
        "False boxes an image": f"{scores.false_per_image():.{digits}f}",
    }


def test_wider(data, detector, race, report):
    labelled = ff.datasets.read_wider(data / "wider/test_bbx_gt.txt")
    images = [ff.read_image(photo.path) for photo in labelled]
    # One pass of YuNet on onnxruntime, which runs it faster than OpenCV does.
    hog, yunet = dlib.get_frontal_face_detector(), ff.Detector(data.parent / "models/yunet.onnx").backend

    def with_hog(image):
        boxes, scores, _ = hog.run(image, 1)
        return np.reshape([[r.left(), r.top(), r.right(), r.bottom()] for r in boxes], (-1, 4)), np.array(
            scores
        )

    def with_yunet(image, zoom):
        small = cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        boxes, scores = yunet._candidates(small, 1, 0.75)
        kept = nms(boxes, scores, 0.3)
        return boxes[kept] / zoom, scores[kept]

    finders = {
        "fernface": lambda image: detector.detect(image, min_size=40, threads=1),
        "dlib's HOG, upsampled once": with_hog,
        "YuNet": lambda image: with_yunet(image, 1),
        "YuNet at half size": lambda image: with_yunet(image, 0.5),
    }
    for name, find in finders.items():
        scores = ff.train.DetectionScores.between(list(map(find, images)), labelled, 40)
        report(WIDER, name, recall_cells(scores, 3))
    runs = {name: lambda find=find: list(map(find, images[::5])) for name, find in finders.items()}
    seconds = race(runs.pop("fernface"), rounds=3, **runs)
    for name, spent in seconds.items():
        report(WIDER, name, {"Time per image, ms": f"{1e3 * spent / len(images[::5]):.2f}"})
        if name != "fernface":
            report(WIDER, name, {"Times fernface's": f"{spent / seconds['fernface']:.1f}"})


def holds_centre(boxes, image):
    centre = np.array(image.shape[1::-1]) / 2
    return bool(((boxes[:, :2] < centre) & (centre < boxes[:, 2:])).all(axis=1).any())


def central_recall(detector, images):
    return float(100 * np.mean([holds_centre(detector.detect(image)[0], image) for image in images]))


def test_portraits(data, detector, report):
    found = central_recall(detector, map(ff.read_image, walk_images(data / "lfw")))
    report(PORTRAITS, "LFW: the central face is found", {"Share, %": found})
    london = list(walk_images(data / "london"))
    images = (ff.read_image(path) for path in london if "profile" not in path.parent.name)
    report(
        PORTRAITS,
        "London, front and three-quarter views: found",
        {"Share, %": central_recall(detector, images)},
    )
    # The middle of a profile photo is the ear, which a good box need not hold.
    counts = [len(detector.detect(path)[0]) for path in london if "profile" in path.parent.name]
    report(PORTRAITS, "London, profiles: exactly one box", {"Share, %": 100 * np.mean(np.equal(counts, 1))})


def test_fairface(data, detector, report):
    groups = {}
    with zipfile.ZipFile(data / "fairface.zip") as archive:
        for row in csv.DictReader(io.StringIO(archive.read("labels.csv").decode())):
            if not is_for_training(row["file"]):
                groups.setdefault(row["race"], []).append(
                    ff.read_image(io.BytesIO(archive.read(row["file"])))
                )
    recalls = {group: central_recall(detector, crops) for group, crops in sorted(groups.items())}
    for group, recall in recalls.items():
        report(GROUPS, group, {"Crops": len(groups[group]), "Found, %": recall})
    report(GROUPS, "Highest less lowest", {"Found, %": np.ptp(list(recalls.values()))})


def rolled(degrees):
    def roll(image, shape):
        matrix = cv2.getRotationMatrix2D(shape.mean(axis=0).tolist(), degrees, 1)
        turned = cv2.warpAffine(image, matrix, image.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        return turned, shape @ matrix[:, :2].T + matrix[:, 2]

    return roll


def cut_by_border(image, shape):
    left = max(0, int(np.interp(0.25, [0, 1], tight_boxes(shape)[::2])))
    return image[:, left:], shape - [left, 0]


def filling_the_frame(image, shape):
    x0, y0, x1, y1 = tight_boxes(shape).clip(0).astype(int)
    y0 = max(0, y0 - (y1 - y0) // 6)
    return image[y0:y1, x0:x1], shape - [x0, y0]


def masked(image, shape):
    return cv2.fillPoly(image.copy(), [shape[[*range(2, 15), 28]].astype(np.int32)], (170, 200, 230)), shape


def dimmed(image, shape):
    return np.random.default_rng(0).normal(image / 8, 1.5).clip(0, 255).astype(np.uint8), shape


CONDITIONS = {
    "as they are": lambda image, shape: (image, shape),
    "rolled 45 degrees left": rolled(45),
    "rolled 45 degrees right": rolled(-45),
    "a quarter cut by the border": cut_by_border,
    "filling the frame": filling_the_frame,
    "under a drawn mask": masked,
    "at an eighth of the light, with noise": dimmed,
}


@pytest.mark.parametrize("condition", CONDITIONS)
def test_hard_conditions(data, condition, report):
    truth, errors = faces_300w.read(data, faces_300w.COMMON)[::2], []
    for image, shape in map(
        CONDITIONS[condition], faces_300w.images(data, faces_300w.COMMON)[::2], truth.landmarks, strict=True
    ):
        faces = ff.find_faces(image)
        fits = iou(faces.boxes, tight_boxes(shape[None]))[:, 0]
        if fits.max(initial=0) > 0.3:
            found = faces[int(fits.argmax())].landmarks
            errors.append(
                ff.train.LandmarkErrors.between(found, shape[None], truth.layout).percent["eye_corners"]
            )
    cells = {
        "Found, %": f"{100 * len(errors) / len(truth):.1f}",
        "Landmark error, %": f"{np.median(errors):.2f}",
    }
    report(HARD, condition.capitalize(), cells)


def test_twelve_megapixels(data, race, report):
    """Each test photo is enlarged to 12 megapixels and given a sensor's noise."""
    labelled, detections, scaled = ff.datasets.read_wider(data / "wider/test_bbx_gt.txt")[::7], [], []
    noise = np.random.default_rng(0).integers(0, 7, 37_000_000, dtype=np.uint8)
    for photo in labelled:
        picture = Image.open(photo.path).convert("RGB")
        zoom = (12e6 / picture.width / picture.height) ** 0.5
        image = cv2.resize(np.asarray(picture), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
        image = cv2.add(image, noise[: image.size].reshape(image.shape))
        faces = ff.find_faces(image)
        detections.append((faces.boxes / zoom, faces.scores))
        scaled.append(image if len(scaled) < 8 else scaled[0])
    scores = ff.train.DetectionScores.between(detections, labelled, 40)
    seconds = race(lambda: [ff.find_faces(image, threads=1) for image in scaled[:8]])
    report(
        LARGE,
        "12 megapixels",
        {**recall_cells(scores, 2), "Time per image, ms": 1e3 * seconds["fernface"] / 8},
    )
