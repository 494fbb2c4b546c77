"""Head pose, frontal views and meshes, and what each alignment does for recognition."""

import csv
import functools
import math
import os
from pathlib import Path

import cv2
import numpy as np
import pytest

import fernface as ff
from fernface._support.arrays import unit_rows
from fernface.alignment import METHODS
from fernface.describe import Sift, locate
from fernface.train.evaluation.scores import Verification
from tables import Table

POSE = Table(
    "head-pose",
    "Mean error of the head pose on GENKI, in degrees. An undetected face is fitted from the middle of "
    "its photo.",
    "Faces",
)
SPEED = Table("head-speed", "Time for one face.", "Step")
LONDON = Table(
    "alignment-london",
    "London's 204 neutral three-quarter views named among its 102 front views, by SIFT and cosine.",
    "Alignment",
    chart=("Rank 1, %",),
)
LFW = Table("alignment-lfw", "Verification accuracy on LFW after each alignment.", "Alignment")

ANGLES = ("yaw", "pitch", "roll")
# 1 takes all 6,000 pairs, in about four minutes.
LFW_STRIDE = int(os.environ.get("FERNFACE_LFW_STRIDE", "3"))


@pytest.fixture(scope="module")
def turned():
    """The sample photo's face, 200 px wide and turned by 25 degrees, so that the mirror fill runs."""
    photo = ff.warp.affine(Path(__file__).parent.parent / "examples/astronaut.jpg", np.eye(2, 3) * 2.2, 900)
    return ff.train.turned_view(photo, locate(photo).face.landmarks[0], 25)


def test_pose_on_genki(data, report):
    with (data / "genki/labels.csv").open() as file:
        rows = list(csv.DictReader(file))
    samples = [locate(data / "genki" / row["file"], guess=True) for row in rows]
    found = np.vstack([sample.face.pose for sample in samples])
    truth = np.degrees([[float(row[angle]) for angle in ANGLES] for row in rows])
    errors = found - truth * np.sign(np.sum((found - found.mean(axis=0)) * truth, axis=0))
    confidence = np.hstack([sample.face.confidence * (sample.face.scores > 0) for sample in samples])
    surest = np.argsort(-confidence, kind="stable")[: math.ceil(0.95 * len(rows))]
    for which, kept in [(f"The {len(surest)} surest", errors[surest]), (f"All {len(rows)}", errors)]:
        means = np.abs(kept - np.median(kept, axis=0)).mean(axis=0)
        report(POSE, which, dict(zip(map(str.capitalize, ANGLES), means, strict=True)))
    report(POSE, f"All {len(rows)}", {"Undetected": sum(not sample.face.scores[0] for sample in samples)})


@pytest.mark.parametrize("count", [1, 100])
def test_pose_speed(count, turned, race, report):
    shapes = np.stack([turned[1]] * count)
    seconds = race(lambda: ff.head.pose(shapes), 300)["fernface"]
    report(SPEED, f"Pose, {count} in a call, µs", {"Time": 1e6 * seconds / count})


def test_frontal_speed(turned, race, report):
    seconds = race(lambda: ff.align(*turned, "frontal"), 200)["fernface"]
    report(SPEED, "112 px frontal crop of a 200 px face, ms", {"Time": 1e3 * seconds})


def test_mesh_speed(turned, race, report):
    seconds = race(lambda: ff.mesh.reconstruct(*turned), 20)["fernface"]
    report(SPEED, "Mesh with three subdivisions, ms", {"Time": 1e3 * seconds})


def test_london_three_quarter_views(data, report):
    views = [
        sorted((data / "london" / f"neutral_{view}").iterdir())
        for view in ("front", "left_3quarter", "right_3quarter")
    ]
    paths = [views[0], views[1] + views[2]]
    gallery, probes = ([locate(path, guess=True) for path in group] for group in paths)
    known, asked = (np.array([path.name.split("_")[0] for path in group]) for group in paths)
    for method in METHODS:
        nearest = (Sift(method).transform(probes) @ Sift(method).transform(gallery).T).argmax(axis=1)
        report(LONDON, method, {"Rank 1, %": 100 * (known[nearest] == asked).mean()})


def crop_of(sample, method):
    """A 112 px crop and its landmarks. With no alignment, the square about the detector's box."""
    if method != "none":
        (crop,), (to_crop,) = ff.align(sample.image, sample.face, method, return_transforms=True)
        return crop, to_crop.landmarks if hasattr(to_crop, "landmarks") else to_crop(sample.face.landmarks[0])
    corners = sample.face.boxes[0].reshape(2, 2)
    scale = 112 / np.ptp(corners[:, 1])
    to_crop = ff.geometry.Similarity.from_parts(scale, 0, *(55.5 - scale * corners.mean(axis=0)))
    return ff.warp.affine(ff.image.as_rgb(sample.image), to_crop, 112), to_crop(sample.face.landmarks[0])


def test_lfw_by_alignment(data, report):
    lfw, embedder, sift = ff.datasets.read_pairs(data / "lfw"), ff.Embedder(), cv2.SIFT_create()
    methods, key_size = ("none", *METHODS), Sift().window * 112 / 6

    def root_sift(crop, points):
        return np.sqrt(
            sift.compute(crop, [cv2.KeyPoint(x, y, key_size, 0) for x, y in points.clip(0, 111).tolist()])[1]
        )

    # The embedder is told that each crop holds that method's usual face, so it aligns nothing itself.
    some = [locate(track[0], guess=True) for track in lfw.tracks[:50]]
    usual = [np.mean([crop_of(sample, method)[1] for sample in some], axis=0) for method in methods]

    @functools.lru_cache(maxsize=64)
    def describe(track):
        sample = locate(lfw.tracks[track][0], guess=True)
        crops = [crop_of(sample, method) for method in methods]
        described = unit_rows(np.array([root_sift(*crop).ravel() for crop in crops]))
        return described, np.vstack([embedder.embed(c, u) for (c, _), u in zip(crops, usual, strict=True)])

    chosen = slice(None, None, LFW_STRIDE)
    scores = np.array(
        [
            [(x * y).sum(axis=1) for x, y in zip(describe(a), describe(b), strict=True)]
            for a, b in lfw.pairs[chosen]
        ]
    )
    for name, by_method in zip(("SIFT", "Bundled embedder"), scores.transpose(1, 2, 0), strict=True):
        for method, cosines in zip(methods, by_method, strict=True):
            accuracy = Verification(cosines, lfw.same[chosen], lfw.folds[chosen]).fold_accuracies().mean()
            report(LFW, method, {"Pairs": len(cosines), f"{name}, %": accuracy})
