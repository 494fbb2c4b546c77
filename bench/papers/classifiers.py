"""The eleven classifiers on ORL and Extended Yale B, and their speed."""

import numpy as np
from page import best_seconds, table

import fernface as ff
from fernface.classify import ELEVEN
from fernface.describe import Pixels

SPLITS = 5


def accuracies(folder, per_person, lighting="none"):
    photos = ff.datasets.read_identities(folder, folder.name)
    rows = Pixels("none", lighting=lighting).transform(photos.paths)
    splits = [photos.draw(per_person, seed) for seed in range(1, SPLITS + 1)]
    evaluate = ff.train.evaluate_identification
    return [np.mean([evaluate(kind(), rows, photos.people, s).accuracy() for s in splits]) for kind in ELEVEN]


def milliseconds(data):
    photos = ff.datasets.read_identities(data / "london", "london")
    photos = photos[np.isin(photos.people, sorted(set(photos.people))[:100])]
    rows, people, training = Pixels("none").transform(photos.paths), np.array(photos.people), photos.draw(4)
    return [
        round(
            1e3
            * best_seconds(lambda k=kind: k().fit(rows[training], people[training]).predict(rows[~training]))
        )
        for kind in ELEVEN
    ]


def section(data):
    columns = {
        "Classifier": [kind.__name__ for kind in ELEVEN],
        "ORL": accuracies(data / "orl", 4),
        "Extended Yale B": accuracies(data / "yale-b", 8),
        "The same, lighting evened out": accuracies(data / "yale-b", 8, "tan-triggs"),
        "Fit and predict, ms": milliseconds(data),
    }
    return f"""## The classifiers on their usual data

Whole pictures at 20 x 20, as the mean of {SPLITS} random splits: 4 training photos a person on ORL, 8 on
Extended Yale B, and all others as probes. The defaults were chosen on other splits of these two sets. The
third column adds Tan and Triggs's (2010) filter. The time is to fit 100 people x 4 photos and predict 600
probes.

{table(list(columns), list(zip(*columns.values(), strict=True)))}
"""
