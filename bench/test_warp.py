"""Warps and triangulation against OpenCV, scikit-image and SciPy."""

from pathlib import Path

import cv2
import numpy as np
import pytest
from scipy.interpolate import RBFInterpolator
from scipy.spatial import Delaunay
from skimage import transform

import fernface as ff
from fernface.describe import locate
from tables import Table

PEERS = Table(
    "warp-peers",
    "Warps of a 640 x 480 RGB image by 68 points, and triangulations, against other libraries.",
    "Job",
    chart=("Times as fast",),
)
CROPS = Table("warp-crops", "Milliseconds for a 112 px crop, by the face's width.", "Alignment")
ACCURACY = Table("warp-accuracy", "How exact the warps are.", "Measure")

PHOTO = Path(__file__).parent.parent / "examples" / "astronaut.jpg"


@pytest.fixture(scope="module")
def portrait():
    sample = locate(PHOTO)
    return sample.image, sample.face.landmarks[0].astype(float)


@pytest.fixture(scope="module")
def frame(portrait):
    """640 x 480 with a face 250 px wide, its landmarks, and those of the face turned by 12 degrees."""
    photo, face = portrait
    scale = 250 / np.ptp(face[:, 0])
    enlarge = ff.geometry.Similarity.from_parts(scale, 0, *((320, 260) - scale * face.mean(axis=0)))
    image = ff.warp.affine(photo, enlarge, (640, 480), border="edge")
    return image, enlarge(face), ff.train.turned_view(image, enlarge(face), 12)[1].astype(float)


def report_race(report, name, seconds):
    (_, ours), (peer, theirs) = seconds.items()
    report(
        PEERS,
        name,
        {"fernface, ms": 1e3 * ours, "Peer": peer, "Peer, ms": 1e3 * theirs, "Times as fast": theirs / ours},
    )


def test_thin_plate(frame, race, report):
    image, source, target = frame

    def opencv():
        spline = cv2.createThinPlateSplineShapeTransformer()
        matches = [cv2.DMatch(i, i, 0) for i in range(68)]
        spline.estimateTransformation(np.float32([target]), np.float32([source]), matches)
        return spline.warpImage(image)

    seconds = race(lambda: ff.warp.thin_plate(image, source, target), OpenCV=opencv)
    report_race(report, "Thin-plate warp", seconds)
    pixels = np.indices((640, 480)).T
    exact = RBFInterpolator(target, source)(pixels.reshape(-1, 2)).reshape(pixels.shape)
    error = np.linalg.norm(ff.geometry.ThinPlateSpline(target, source, 0).grid(640, 480) - exact, axis=-1)
    report(
        ACCURACY, "Thin-plate warp, furthest sample from SciPy's exact spline, px", {"Result": error.max()}
    )


def test_piecewise_affine(frame, race, report):
    image, source, target = frame
    # With the corners, scikit-image too fills the whole frame.
    corners = [[0, 0], [639, 0], [0, 479], [639, 479]]
    source, target = np.vstack([source, corners]), np.vstack([target, corners])

    def scikit_image():
        return transform.warp(image, transform.estimate_transform("piecewise-affine", target, source))

    seconds = race(lambda: ff.warp.piecewise_affine(image, source, target), **{"scikit-image": scikit_image})
    report_race(report, "Piecewise affine warp", seconds)


@pytest.mark.parametrize(("count", "rounds"), [(68, 300), (100_000, 3)])
def test_delaunay(count, rounds, portrait, race, report):
    points = portrait[1] if count == 68 else np.random.default_rng(0).random((count, 2))
    seconds = race(lambda: ff.geometry.delaunay(points), rounds, SciPy=lambda: Delaunay(points))
    report_race(report, f"Delaunay, {count:,} points", seconds)


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("method", ["similarity", "cross", "tps"])
def test_crop(method, large, portrait, frame, race, report):
    image, face = frame[:2] if large else portrait
    seconds = race(lambda: ff.align(image, face, method), 300)
    report(CROPS, method, {f"{np.ptp(face[:, 0]):.0f} px": 1e3 * seconds["fernface"]})


def test_roll_left_by_the_cross_warp(data, report):
    """The eye line of the upright photo is carried through the turn and the warp, and should end level."""
    random, left, missed = np.random.default_rng(0), [], 0
    for path in sorted((data / "london/neutral_front").iterdir()):
        upright = locate(path, guess=True)
        eyes = ff.layouts.convert(upright.face.landmarks[0], 5)[:2]
        middle = complex(*upright.image.shape[1::-1]) / 2
        for angle in random.uniform(-30, 30, 3):
            factor = np.exp(1j * np.radians(angle))
            shift = middle - factor * middle
            turn = ff.geometry.Similarity.from_parts(factor.real, factor.imag, shift.real, shift.imag)
            turned = locate(ff.warp.affine(upright.image, turn, border="edge"), guess=True)
            missed += turned.face.scores[0] == 0
            _, (to_crop,) = ff.align(turned.image, turned.face, "cross", return_transforms=True)
            left.append(np.angle(np.diff(to_crop(turn(eyes)) @ [1, 1j])[0], deg=True))
    roll = np.abs(left).mean()
    report(
        ACCURACY,
        "Mean roll left by the cross warp, London turned up to 30 degrees, degrees",
        {"Result": roll},
    )
    report(
        ACCURACY,
        f"Of those {len(left)} photos, undetected and fitted from the middle",
        {"Result": int(missed)},
    )
