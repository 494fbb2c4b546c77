"""Florek and Król (2009): the Active Shape Model, and recognition from its contours."""

import matplotlib
import numpy as np
from page import best_seconds, claims, table

import fernface as ff
from fernface.classify import contour_classifier
from fernface.describe import Contours, Sample, locate
from fernface.train.asm.training import with_modes
from fernface.train.common.turning import turned_view
from fernface.train.evaluation.plots import chart

NAMES = {"lda": "LDA/k", "svm": "SVM", "lda-svm": "LDA/k, then SVM"}
PAPER = {"lda": 47.6, "svm": 32.3, "lda-svm": 41.7}
MODES, AXES, CLASSES = (10, 20, 30, 45, 60), (5, 10, 20, 30, 45), (20, 25, 33, 50, 100)
# (yaw, pitch) of the views that stand in for the paper's two sequences, and of the frames between them.
LEARNED = [(-12, 0), (-6, 0), (0, 0), (6, 0), (12, 0), (0, -6), (0, 6)]
BETWEEN, FURTHER = [(-9, 0), (3, 0)], [(-20, 0), (20, 0)]
REAL = {"smiling": ["smiling_front"], "three-quarter": ["neutral_left_3quarter", "neutral_right_3quarter"]}
BOUNDARY = ("turned 20 degrees", *REAL)


def fitting(data, asm):
    helen = data / "300w" / "helen"
    faces = ff.datasets.read_landmarks(helen / "testset", helen=helen / "annotation")
    errors = ff.train.evaluate_landmarker(asm, faces).summary()["eye_corners"]
    images, boxes = list(map(ff.read_image, faces.paths)), ff.train.noisy_boxes(faces.landmarks)
    seconds = best_seconds(lambda: list(map(asm.predict, images, boxes, strict=True))) / len(faces)
    figures = [
        f"{errors['mean']:.2f}",
        f"{errors['median']:.2f}",
        errors["failure_rate"],
        f"{1e3 * seconds:.2f}",
    ]
    return table(["Mean error, %", "Median", "Faces above 10%, %", "Per face, ms"], [figures])


def london_views(data):
    """Each view's person, kind and image."""
    photos = ff.datasets.read_identities(data / "london", "london")
    front = photos[photos.matching("neutral_front")]
    for person, path in zip(front.people, front.paths, strict=True):
        sample = locate(path, guess=True)
        for kind, turns in (("learned", LEARNED), ("between", BETWEEN), (BOUNDARY[0], FURTHER)):
            for turn in turns:
                yield person, kind, turned_view(sample.image, sample.face.landmarks[0], *turn)[0]
    for kind, conditions in REAL.items():
        real = photos[photos.matching(*conditions)]
        yield from ((person, kind, path) for person, path in zip(real.people, real.paths, strict=True))


class Experiment:
    def __init__(self, data, models):
        labels, rows = [], []
        for person, kind, image in london_views(data):
            sample = locate(image, guess=True)
            boxes, scores = sample.face.boxes, sample.face.scores
            fits = (ff.Faces(boxes, scores, *asm.predict(sample.image, boxes), asm.layout) for asm in models)
            rows.append(Contours().transform(Sample(sample.image, face) for face in fits))
            labels.append((person, kind))
        self.rows = dict(zip(MODES, np.transpose(rows, (1, 0, 2)), strict=True))
        self.people, self.kinds = np.transpose(labels)

    def accuracy(self, name, modes=45, k=30, classes=100):
        """By kind of probe and for all boundary cases, over disjoint groups of `classes` people."""
        right, kinds = [], []
        for group in np.unique(self.people)[: 100 // classes * classes].reshape(-1, classes):
            members = np.isin(self.people, group)
            training, probes = members & (self.kinds == "learned"), members & (self.kinds != "learned")
            fitted = contour_classifier(name, k).fit(self.rows[modes][training], self.people[training])
            right += list(fitted.predict(self.rows[modes][probes]) == self.people[probes])
            kinds += list(self.kinds[probes])
        sets = {kind: [kind] for kind in ("between", *BOUNDARY)} | {"boundary": BOUNDARY}
        return {key: 100 * np.array(right)[np.isin(kinds, members)].mean() for key, members in sets.items()}


def sweep(experiment, path, label, setting, values):
    curves = {name: [experiment.accuracy(name, **{setting: v})["boundary"] for v in values] for name in NAMES}
    with chart(path, xlabel=label, ylabel="Boundary cases named, %", ylim=(0, None), xticks=values) as axes:
        for name, curve in curves.items():
            axes.plot(values, curve, marker="o", label=NAMES[name])
        axes.legend()
    return curves


def section(data, docs):
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "fernface"})
    helen = data / "300w" / "helen"
    faces = ff.datasets.read_landmarks(helen / "trainset", helen=helen / "annotation")
    widest = ff.train.train_asm(faces, max(MODES))
    experiment = Experiment(data, [with_modes(widest, modes) for modes in MODES])
    by_modes = sweep(experiment, docs / "plots" / "asm-modes.svg", "Modes of the shape model", "modes", MODES)
    sweep(experiment, docs / "plots" / "asm-axes.svg", "LDA axes, k", "k", AXES)
    by_classes = sweep(experiment, docs / "plots" / "asm-classes.svg", "People", "classes", CLASSES)
    results = {name: experiment.accuracy(name) for name in NAMES}
    lda, svm, both = (results[name]["boundary"] for name in NAMES)
    few_lda, few_svm, best = by_classes["lda"][0], by_classes["svm"][0], MODES[np.argmax(by_modes["lda"])]
    easiest = max(result["between"] for result in results.values())
    verdicts = claims(
        ("Near 100% on neighbouring frames", easiest > 97, f"{easiest:.1f}% at best"),
        ("With 100 people, LDA beats the SVM", lda > svm, f"{lda:.1f}% and {svm:.1f}%"),
        ("LDA first improves the SVM", both > svm, f"{both:.1f}% and {svm:.1f}%"),
        ("With 20 people, the SVM beats LDA", few_svm > few_lda, f"{few_svm:.1f}% and {few_lda:.1f}%"),
        ("45 modes suit LDA best", best == 45, f"The best of those tried is {best}"),
    )
    header = [
        "100 people, 45 modes, k = 30",
        "Between",
        *map(str.capitalize, BOUNDARY),
        "All boundary cases",
        "The paper",
    ]
    return f"""## Active Shape Model and contours (Florek and Król 2009)

The model has 194 points and 45 modes, and is trained on HELEN. On HELEN's test faces, from tight boxes with
4% noise, relative to the outer eye corners:

{fitting(data, with_modes(widest, 45))}

London stands in for the paper's private videos. Seven views, synthesised from each neutral front photo by
turning it up to 12 degrees, are the training frames, and two more lie between them. The boundary cases are
that photo turned by 20 degrees, the real smiling photo, and the two real three-quarter views. Views made
from one photo share its every detail, so only the real photos say how well outlines identify a person.

Each classifier's accuracy by the kind of probe:

{table(header, [[NAMES[name], *result.values(), PAPER[name]] for name, result in results.items()])}

{verdicts}

![Accuracy by the number of modes](plots/asm-modes.svg)
![Accuracy by the number of LDA axes](plots/asm-axes.svg)
![Accuracy by the number of people](plots/asm-classes.svg)
"""
