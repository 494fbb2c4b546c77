"""Expression-invariant warping (2018): one neutral photo a person, against expressions."""

import numpy as np
from page import claims, table

import fernface as ff
from fernface.classify import warping_recognizer
from fernface.describe import Sift, locate

PAPER = {"happy": 98.7, "sad": 97.9, "sleepy": 95.1, "surprised": 94.5, "wink": 92.9}
ALIGNMENTS, CLASSIFIERS = ("tps", "similarity"), ("cosine", "svm", "k-means")


def run(folder, neutral, *expressions):
    """The probes' conditions, and the result of each alignment and classifier."""
    photos = ff.datasets.read_identities(folder, folder.name)
    photos = photos[photos.matching(neutral, *expressions)]
    samples, training = [locate(path, guess=True) for path in photos.paths], photos.matching(neutral)
    results = {}
    for alignment in ALIGNMENTS:
        rows = Sift(alignment).transform(samples)
        for name in CLASSIFIERS:
            classifier = warping_recognizer(name)[1:]
            results[alignment, name] = ff.train.evaluate_identification(
                classifier, rows, photos.people, training
            )
    return np.array(photos[~training].conditions), results


def section(data):
    conditions, yale = run(data / "yale", "normal", *PAPER)
    _, london = run(data / "london", "neutral_front", "smiling_front")
    rows = [["The paper", "", 95.7, "", "", ""]]
    for key in yale:
        figures = [
            [r.accuracy(), f"{r.separation:.2f}" if key[1] == "cosine" else ""]
            for r in (yale[key], london[key])
        ]
        rows.append([*key, *figures[0], *figures[1]])
    by_expression = [
        [name, *(100 * (yale[name, "cosine"].ranks[conditions == mood] == 1).mean() for mood in PAPER)]
        for name in ALIGNMENTS
    ]
    warped, plain = ([result[name, "cosine"] for result in (yale, london)] for name in ALIGNMENTS)
    gains = [a.accuracy() - b.accuracy() for a, b in zip(warped, plain, strict=True)]
    margins = [a.separation - b.separation for a, b in zip(warped, plain, strict=True)]
    svm, means = (yale["tps", name].accuracy() for name in ("svm", "k-means"))
    verdicts = claims(
        ("About 95.7% on Yale", warped[0].accuracy() >= 95, f"{warped[0].accuracy():.1f}%"),
        (
            "The warp improves on plain alignment",
            min(gains) >= 0 and min(margins) > 0,
            "Accuracy {:+.1f} on Yale and {:+.1f} on London, with d' {:+.2f} and {:+.2f}".format(
                *gains, *margins
            ),
        ),
        ("k-means is far behind the SVM", svm - means > 10, f"{means:.1f}% and {svm:.1f}% on Yale"),
    )
    return f"""## Warping to a neutral face (IJIGSP 2018)

Yale is the paper's own data; London's 102 smiling faces stand in for JAFFE and CK+. Each person is enrolled
from one neutral photo, described by SIFT at fernface's 68 landmarks. d' is the gap between genuine and
impostor cosines in standard deviations, which still tells methods apart when both name nearly everyone.

{table(["Alignment", "Classifier", "Yale, %", "Yale, d'", "London, %", "London, d'"], rows)}

Accuracy on Yale by the probe's expression:

{table(["Yale, cosine", *PAPER], [["The paper", *PAPER.values()], *by_expression])}

{verdicts}
"""
