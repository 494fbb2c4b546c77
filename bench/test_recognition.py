"""Recognition from photo to decision, through fernface's own detector and landmarks."""

import csv
import io
import time
import zipfile

import numpy as np
import pytest

import fernface as ff
from fernface.describe import locate
from fernface.recognition.thresholds import DecisionRule
from fernface.train.calibration.training import stranger_faces

EMBEDDERS = {"bundled": "bundled embedder", "dlib": "dlib's weights"}
# FairFace's files with a number that this divides are kept out of training.
HELD_OUT = 4


@pytest.fixture(scope="module")
def embedders():
    return {label: ff.Embedder(name) for name, label in EMBEDDERS.items()}


def vectors_of(embedders, samples):
    """Each embedder's rows, with every face found only once."""
    rows = [[model.embed(image, face)[0] for model in embedders.values()] for image, face in samples]
    return dict(zip(embedders, np.array(rows).transpose(1, 0, 2), strict=True))


def test_lfw(data, embedders, report, tmp_path):
    pairs = ff.datasets.read_pairs(data / "lfw")
    samples = (locate(track[0], guess=True) for track in pairs.tracks)
    people = np.array([track[0].parent.name for track in pairs.tracks])
    _, first, counts = np.unique(people, return_index=True, return_counts=True)
    enrolled = first[np.random.default_rng(0).choice(np.flatnonzero(counts > 2), 100, replace=False)]
    known = np.isin(people, people[enrolled])
    probes = known & ~np.isin(np.arange(len(people)), enrolled)
    for label, rows in vectors_of(embedders, ((sample.image, sample.face) for sample in samples)).items():
        accuracy = ff.train.evaluate_verification(pairs, rows).summary()["accuracy"]
        report(f"LFW, ten folds, {label}, %", accuracy)
        left, right = rows[pairs.pairs.T]
        same = (left * right).sum(axis=1) >= DecisionRule().limit(embedders[label]).thresholds(left, right)
        report(
            f"LFW, verify by default, {label}: pairs of one person accepted, %", 100 * same[pairs.same].mean()
        )
        report(f"LFW, verify by default, {label}: pairs of two accepted, %", 100 * same[~pairs.same].mean())
        path = tmp_path / f"{embedders[label].name}.db"
        with ff.Gallery(path, embedders[label]) as gallery:
            gallery.add_vectors(people[enrolled].tolist(), rows[enrolled])
        for rate in (None, 0.1):
            with ff.Gallery(path, embedders[label], rate) as gallery:
                named = np.array([match.name or "" for match in gallery.search(rows)])
            setting = (
                f"LFW, 100 people enrolled from one photo, {label}, false-accept rate {rate or 'default'}"
            )
            report(f"{setting}: their other photos named, %", 100 * (named == people)[probes].mean())
            report(f"{setting}: strangers named, %", 100 * (named[~known] != "").mean())


def test_london(data, embedders, report, tmp_path):
    photos = ff.datasets.read_identities(data / "london", "london")
    neutral, smiling = (photos[photos.matching(f"{mood}_front")] for mood in ("neutral", "smiling"))
    for label, embedder in embedders.items():
        with ff.Gallery(tmp_path / f"{embedder.name}.db", embedder) as gallery:
            for path, person in zip(neutral.paths[::2], neutral.people[::2], strict=True):
                gallery.enroll(person, path)
            named = {
                person: {match.name for match in gallery.identify(path)} - {None}
                for path, person in zip(smiling.paths, smiling.people, strict=True)
            }
            right = [named.pop(person) == {person} for person in gallery.people()]
        setting = f"London, 51 enrolled from a neutral photo, {label}"
        report(f"{setting}: smiling photos named, %", 100 * np.mean(right))
        report(f"{setting}: of the other 51 people, accepted", sum(map(bool, named.values())))


def test_false_matches_by_group(data, embedders, report):
    with zipfile.ZipFile(data / "fairface.zip") as archive:
        labels = {
            row["file"]: row for row in csv.DictReader(io.StringIO(archive.read("labels.csv").decode()))
        }
    # Every other held-out file, to keep the run short.
    names, images, faces = zip(*stranger_faces(data / "fairface.zip", 2 * HELD_OUT), strict=True)
    groups = {"all": np.ones(len(names), bool)}
    for column in ("race", "gender"):
        values = np.array([labels[name][column] for name in names])
        groups.update({value: values == value for value in np.unique(values)})
    groups["under 10 years"] = np.array([labels[name]["age"] in ("0-2", "3-9") for name in names])
    for label, rows in vectors_of(embedders, zip(images, faces, strict=True)).items():
        calibration = embedders[label].calibration
        for group, members in groups.items():
            rate = (
                1000
                * (calibration.crowding.pair_distances(rows[members]) <= calibration.distance(1e-3)).mean()
            )
            report(
                f"False matches per 1,000 pairs within FairFace's group '{group}', {label}, set for 1", rate
            )


@pytest.mark.parametrize(
    ("label", "mirror"), [*((label, None) for label in EMBEDDERS.values()), (EMBEDDERS["dlib"], False)]
)
def test_speed(label, mirror, data, embedders, race, report):
    import dlib

    samples = [locate(path) for path in sorted((data / "london" / "neutral_front").iterdir())[:5]]
    theirs = dlib.face_recognition_model_v1(str(ff.Embedder("dlib").path))
    shapes = [
        dlib.full_object_detection(
            dlib.rectangle(*map(int, sample.face.boxes[0])),
            [dlib.point(round(x), round(y)) for x, y in sample.face.landmarks[0].tolist()],
        )
        for sample in samples
    ]
    # Ours makes more passes, so that both sides are timed with warm caches.
    passes, setting = 10, label if mirror is None else f"{label}, one pass as dlib makes"
    seconds = race(
        lambda: [
            embedders[label].embed(sample.image, sample.face, mirror=mirror) for sample in samples * passes
        ],
        dlib=lambda: list(
            map(theirs.compute_face_descriptor, (sample.image for sample in samples), shapes, strict=True)
        ),
    )
    ours, dlibs = seconds["fernface"] / passes / len(samples), seconds["dlib"] / len(samples)
    report(f"Crop and embed one face, {setting}, ms", 1e3 * ours)
    report(f"Crop and embed one face, {setting}, times as fast as dlib", dlibs / ours)
    if mirror is None:
        report(f"Model file, {label}, MB", embedders[label].path.stat().st_size / 1e6)


def test_search_a_million(race, report, tmp_path):
    rng = np.random.default_rng(0)
    vectors = rng.standard_normal((1_000_000, 128), np.float32)
    query = vectors[765_432] + 0.1 * rng.standard_normal(128, np.float32)
    with ff.Gallery(tmp_path / "million.db") as gallery:
        gallery.add_vectors(list(map(str, range(len(vectors)))), vectors)
    start = time.perf_counter()
    with ff.Gallery(tmp_path / "million.db") as gallery:
        assert gallery.search(query)[0].name == "765432"
        report("A million vectors: open the gallery and search once, s", time.perf_counter() - start)
        seconds = race(lambda: gallery.search(query), rounds=15, numpy=lambda: (vectors @ query).argmax())
        report("A million vectors: exact search, one query, ms", 1e3 * seconds["fernface"])
        report("A million vectors: a NumPy product and argmax, ms", 1e3 * seconds["numpy"])
        start = time.perf_counter()
        gallery.search(vectors[:100])
        report("A million vectors: exact search, per query of 100, ms", 10 * (time.perf_counter() - start))
    (tmp_path / "million.db").unlink()
