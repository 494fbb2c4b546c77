"""Recognition from photo to decision, through fernface's own detector and landmarks.

FERNFACE_MORE_DATA names the folder of the larger sets that the embedder's card lists.
"""

import csv
import io
import itertools
import os
import time
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter

import fernface as ff
from fernface.datasets.photos import is_held_out, read_photos
from fernface.describe import locate
from fernface.pipeline import main_face
from fernface.recognition.flaws import LEAST_QUALITY
from fernface.recognition.thresholds import DecisionRule
from fernface.train.calibration.views import with_flaw
from tables import Table

ACCURACY = Table(
    "recognition-accuracy",
    "How well the vectors tell people apart, at the best threshold. Named: 100 people are enrolled from one "
    "photo each, and their other photos are named at the one cosine that passes 1% of strangers.",
    "Embedder",
    chart=("LFW named, %", "CelebA named, %"),
)
DEFAULTS = Table(
    "recognition-defaults",
    "With default settings: 100 LFW people enrolled from one photo each, and `verify` on LFW's pairs.",
    "Embedder",
)
STRANGERS = Table(
    "recognition-strangers",
    "Strangers who get a name with default settings, in percent; 1 is promised.",
    "Who is enrolled, and who the strangers are",
)
QUALITY = Table(
    "recognition-quality",
    "Pairs of one person that `verify` rejects on CelebA, with and without the fifth of lowest quality.",
    "Embedder",
)
SPEED = Table("recognition-speed", "Cropping and embedding one face, on one thread.", "Embedder")
SEARCH = Table(
    "recognition-search",
    "Galleries of bare vectors of the bundled embedder: a million, unless a row says otherwise.",
    "Step",
)

TEACHER, DLIB = "The teacher", "dlib's weights"
DRAWS = 20


@pytest.fixture(scope="module")
def more_data():
    if not os.environ.get("FERNFACE_MORE_DATA"):
        pytest.exit("set FERNFACE_MORE_DATA to the folder of the larger data sets")
    return Path(os.environ["FERNFACE_MORE_DATA"])


@pytest.fixture(scope="module")
def models(data):
    teacher = ff.Embedder(data.parent / "models" / "espressif-mbf.onnx", preprocessing="rgb-signed")
    return {
        "Bundled": ff.Embedder(),
        "Small": ff.Embedder("small"),
        DLIB: ff.Embedder("dlib"),
        TEACHER: teacher,
    }


@pytest.fixture(scope="module")
def embedders(models, data, more_data):
    """The teacher is calibrated as the card says of the others."""
    larger = ("fairface", "utkface", "celeba/train", "congress/guide", "scut", "all-age")
    sources = [data / "fairface.zip", *(more_data / name for name in larger)]
    sources += [data / "300w/helen/trainset", more_data / "wider-train", data / "cfp/train"]
    models[TEACHER].calibration = ff.train.calibrate(models[TEACHER], sources, faces=5000)
    return models


class People:
    """Each embedder's vector of the main face of (person, image) pairs. A photo without one is left out."""

    def __init__(self, embedders, photos, guess=False):
        people, rows = [], {label: [] for label in embedders}
        for person, image in photos:
            face = (
                locate(image, guess=True).face if guess else main_face(ff.find_faces(image, threads=1), image)
            )
            if len(face):
                people.append(person)
                for label, embedder in embedders.items():
                    rows[label].append(embedder.embed(image, face)[0])
        self.people, self.vectors = (
            np.array(people),
            {label: np.array(found) for label, found in rows.items()},
        )

    def draws(self, count, least_photos=1, among=True):
        """The rows to enrol, one photo each of `count` people, again and again."""
        random, rows = np.random.default_rng(0), np.flatnonzero(np.broadcast_to(among, self.people.shape))
        for _ in range(max(DRAWS, 100 // count)):
            order = random.permutation(rows)
            _, first, photos = np.unique(self.people[order], return_index=True, return_counts=True)
            yield order[random.choice(first[photos >= least_photos], count, replace=False)]


@pytest.fixture
def names(tmp_path):
    """The names that a default gallery of these people gives these vectors; "" for none."""

    def search(embedder, people, enrolled, probes):
        (tmp_path / "people.db").unlink(missing_ok=True)
        with ff.Gallery(tmp_path / "people.db", embedder) as gallery:
            gallery.add_vectors(list(people), enrolled)
            return np.array([match.name or "" for match in gallery.search(probes)])

    return search


def named_at_one_percent(faces, label):
    shares, vectors = [], faces.vectors[label]
    for enrolled in faces.draws(100, least_photos=3):
        scores, known = vectors @ vectors[enrolled].T, np.isin(faces.people, faces.people[enrolled])
        right = faces.people[enrolled][scores.argmax(axis=1)] == faces.people
        named = right & (scores.max(axis=1) > np.quantile(scores.max(axis=1)[~known], 0.99))
        known[enrolled] = False
        shares.append(named[known].mean())
    return 100 * np.mean(shares)


def accepted(embedder, left, right):
    return (left * right).sum(axis=1) >= DecisionRule().threshold(embedder).needed(left, right)


def strangers_named(names, embedder, faces, label, count, among=True):
    shares, vectors = [], faces.vectors[label]
    for enrolled in faces.draws(count, among=among):
        strangers = ~np.isin(faces.people, faces.people[enrolled]) & among
        shares.append(
            (names(embedder, faces.people[enrolled], vectors[enrolled], vectors[strangers]) != "").mean()
        )
    return 100 * np.mean(shares)


def test_lfw(data, embedders, names, report):
    pairs = ff.datasets.read_pairs(data / "lfw")
    faces = People(
        embedders, ((track[0].parent.name, ff.read_image(track[0])) for track in pairs.tracks), guess=True
    )
    for label, embedder in embedders.items():
        vectors, shares = faces.vectors[label], []
        accuracy = ff.train.evaluate_verification(pairs, vectors).summary()["accuracy"]
        report(
            ACCURACY,
            label,
            {"LFW, ten folds, %": accuracy, "LFW named, %": named_at_one_percent(faces, label)},
        )
        for enrolled in faces.draws(100, least_photos=3):
            given = names(embedder, faces.people[enrolled], vectors[enrolled], vectors)
            known = np.isin(faces.people, faces.people[enrolled])
            strangers, known[enrolled] = ~known, False
            shares.append([(given == faces.people)[known].mean(), (given != "")[strangers].mean()])
        same = accepted(embedder, *vectors[pairs.pairs.T])
        columns = "Other photos named", "Strangers named", "Pairs of one accepted", "Pairs of two accepted"
        figures = *np.mean(shares, axis=0), same[pairs.same].mean(), same[~pairs.same].mean()
        report(
            DEFAULTS,
            label,
            {f"{name}, %": f"{100 * x:.2f}" for name, x in zip(columns, figures, strict=True)},
        )
        refused = embedder.calibration.quality(vectors) < LEAST_QUALITY
        report(DEFAULTS, label, {"Photos too poor to enrol, %": f"{100 * refused.mean():.2f}"})
        for count in (1, 10, 100, 1000):
            share = strangers_named(names, embedder, faces, label, count)
            report(STRANGERS, f"LFW, {count:,} enrolled", {label: f"{share:.2f}"})


def test_celeba(more_data, embedders, report):
    photos = read_photos(more_data / "celeba" / "test")
    faces = People(embedders, ((name.partition("/")[0], image) for name, image in photos))
    left, right = np.nonzero(np.triu(faces.people[:, None] == faces.people, 1))
    for label, embedder in embedders.items():
        vectors = faces.vectors[label]
        report(ACCURACY, label, {"CelebA named, %": named_at_one_percent(faces, label)})
        rejected, quality = (
            ~accepted(embedder, vectors[left], vectors[right]),
            embedder.calibration.quality(vectors),
        )
        kept = quality > np.quantile(quality, 0.2)
        before, after = 100 * rejected.mean(), 100 * rejected[kept[left] & kept[right]].mean()
        report(
            QUALITY,
            label,
            {"All faces, %": before, "Four fifths, %": after, "Ratio": f"{after / before:.2f}"},
        )


def test_fairface_groups(data, embedders, names, report):
    with zipfile.ZipFile(data / "fairface.zip") as archive:
        labels = {
            row["file"]: row for row in csv.DictReader(io.StringIO(archive.read("labels.csv").decode()))
        }
    # Half of the files that no network was trained on.
    faces = People(embedders, read_photos(data / "fairface.zip", lambda name: is_held_out(name, 8)))
    race, age = (np.array([labels[name][column] for name in faces.people]) for column in ("race", "age"))
    groups = {**{name: race == name for name in np.unique(race)}, "under 10": np.isin(age, ("0-2", "3-9"))}
    # FairFace shows some people more than once, and does not say which.
    teacher, dlib = (faces.vectors[label] @ faces.vectors[label].T for label in (TEACHER, DLIB))
    repeated = np.triu((teacher > 0.5) & (dlib > 0.93), 1).any(axis=0)
    for label, embedder in embedders.items():
        for group, members in groups.items():
            share = strangers_named(names, embedder, faces, label, 100, members & ~repeated)
            report(STRANGERS, f"FairFace, {group.replace('_', ' ')}, 100 enrolled", {label: f"{share:.2f}"})
        worst = max(
            strangers_named(names, embedder, faces, label, 100, members) for members in groups.values()
        )
        report(STRANGERS, "FairFace, the worst group, with its repeated people", {label: f"{worst:.2f}"})


def london(data, view):
    return [(path.name[:3], ff.read_image(path)) for path in sorted((data / "london" / view).iterdir())]


def test_studios(data, embedders, names, report):
    orl = ((name.partition("/")[0], image) for name, image in read_photos(data / "orl"))
    fronts = london(data, "neutral_front") + london(data, "smiling_front")
    for studio, photos, half in (("ORL", orl, 20), ("London", fronts, 51)):
        faces = People(embedders, photos)
        for (label, embedder), count in itertools.product(embedders.items(), (1, half)):
            share = strangers_named(names, embedder, faces, label, count)
            report(STRANGERS, f"One studio, {studio}, {count} enrolled", {label: f"{share:.2f}"})


def spoiled(flaw, image, random):
    if flaw == "blurred":
        return np.asarray(Image.fromarray(image).filter(ImageFilter.GaussianBlur(7)))
    if flaw == "dark":
        return (0.1 * image + random.normal(0, 4, image.shape)).clip(0, 255).astype(np.uint8)
    # The same mask for all.
    return with_flaw(image, ff.find_faces(image).landmarks[0], flaw, 0.5, np.random.default_rng(1))


@pytest.mark.parametrize("flaw", ["profile", "blurred", "dark", "masked"])
def test_flaws(flaw, data, embedders, names, report):
    """Each person is enrolled from a good photo and a poor one, unless that is refused."""
    random, good = np.random.default_rng(0), People(embedders, london(data, "neutral_front"))

    def poor_photos(mood):
        if flaw == "profile":
            return london(data, f"{mood}_left_profile")
        return [(person, spoiled(flaw, image, random)) for person, image in london(data, f"{mood}_front")]

    poor, probes = (People(embedders, poor_photos(mood)) for mood in ("neutral", "smiling"))
    for (label, embedder), count in itertools.product(embedders.items(), (5, 51)):
        usable, shares = embedder.calibration.quality(poor.vectors[label]) >= LEAST_QUALITY, []
        for enrolled in good.draws(count):
            people = good.people[enrolled]
            also = np.isin(poor.people, people) & usable
            vectors = np.vstack([good.vectors[label][enrolled], poor.vectors[label][also]])
            strangers = probes.vectors[label][~np.isin(probes.people, people)]
            shares.append((names(embedder, [*people, *poor.people[also]], vectors, strangers) != "").mean())
        report(STRANGERS, f"London, {flaw}, {count} enrolled", {label: f"{100 * np.mean(shares):.2f}"})


def test_speed(data, models, race, report):
    import dlib

    samples = [locate(path) for path in sorted((data / "london" / "neutral_front").iterdir())[:20]]
    theirs = dlib.face_recognition_model_v1(str(models[DLIB].path))
    shapes = [
        dlib.full_object_detection(
            dlib.rectangle(*map(int, sample.face.boxes[0])),
            [dlib.point(round(x), round(y)) for x, y in sample.face.landmarks[0].tolist()],
        )
        for sample in samples
    ]
    calls = {
        label: lambda embedder=embedder: [embedder.embed(sample.image, sample.face) for sample in samples]
        for label, embedder in models.items()
    }
    calls["dlib itself"] = lambda: [
        theirs.compute_face_descriptor(sample.image, shape)
        for sample, shape in zip(samples, shapes, strict=True)
    ]
    seconds = race(calls.pop("Bundled"), rounds=9, **calls)
    for label, taken in {"Bundled": seconds.pop("fernface"), **seconds}.items():
        report(
            SPEED,
            label,
            {"Time, ms": 1e3 * taken / len(samples), "Speed, x the teacher's": seconds[TEACHER] / taken},
        )
        report(SPEED, label, {"File, MB": models.get(label, models[DLIB]).path.stat().st_size / 1e6})


def test_search_a_million(race, report, tmp_path):
    rng, dimensions = np.random.default_rng(0), ff.Embedder().dimensions
    vectors = rng.standard_normal((1_000_000, dimensions), np.float32)
    query = vectors[765_432] + 0.1 * rng.standard_normal(dimensions, np.float32)
    with ff.Gallery(tmp_path / "million.db") as gallery:
        gallery.add_vectors(list(map(str, range(len(vectors)))), vectors)
    start = time.perf_counter()
    with ff.Gallery(tmp_path / "million.db") as gallery:
        assert gallery.search(query)[0].name == "765432"
        report(SEARCH, "Open, and search once", {"Time, ms": 1e3 * (time.perf_counter() - start)})
        seconds = race(lambda: gallery.search(query), rounds=15, numpy=lambda: (vectors @ query).argmax())
        report(SEARCH, "Exact search, one query", {"Time, ms": 1e3 * seconds["fernface"]})
        report(SEARCH, "The same by a NumPy product and argmax", {"Time, ms": 1e3 * seconds["numpy"]})
        start = time.perf_counter()
        gallery.search(vectors[:100])
        report(SEARCH, "Exact search, per query of 100", {"Time, ms": 10 * (time.perf_counter() - start)})
    (tmp_path / "million.db").unlink()


@pytest.mark.parametrize("rows", [10_000, 40_000])
def test_removing_many(rows, report, tmp_path):
    with ff.Gallery(tmp_path / "people.db") as gallery:
        vectors = np.random.default_rng(0).standard_normal((rows, gallery.embedder.dimensions), np.float32)
        gallery.add_vectors(list(map(str, range(rows))), vectors)
        start = time.perf_counter()
        gallery.remove(*map(str, range(0, rows, 20)))
        report(
            SEARCH,
            f"Remove 5% of the names from {rows:,} rows",
            {"Time, ms": 1e3 * (time.perf_counter() - start)},
        )
