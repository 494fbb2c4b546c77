"""Yang et al. (2018), tables 6 to 9: eleven classifiers with and without the cross warp."""

import numpy as np
from page import claims, table
from PIL import Image

import fernface as ff
from fernface.classify import ELEVEN
from fernface.describe import Pixels, locate
from fernface.train.common.turning import turned_view

ROLLS, YAWS = (-20, -10, 10, 20), (-6, 6)
COLUMNS = ("Box", "ESR", "MSR", "Bundled")
# The paper's means over the eleven, unaligned, with ESR and with MSR: normal probes, then posed ones.
PAPER = {
    "AR": ((94.25, 93.61, 94.77), (43.25, 82.26, 83.05)),
    "FRGC": ((97.63, 95.73, 96.09), (44.50, 71.91, 73.64)),
}


def seven_point_models(data):
    faces = ff.datasets.read_landmarks(*(data / "300w" / name / "trainset" for name in ("lfpw", "helen")))
    recipes = (ff.train.paper_recipe(features, 12 * len(faces)) for features in ("esr", "msr"))
    return [ff.train.train_landmarker(faces.converted(7), recipe) for recipe in recipes]


def views(path):
    """The photo, then its six poses."""
    sample = locate(path, guess=True)
    shape, picture = sample.face.landmarks[0], Image.fromarray(sample.image)
    centre, fill = shape.mean(axis=0).tolist(), picture.getpixel((0, 0))
    rolled = [
        picture.rotate(roll, Image.Resampling.BILINEAR, center=centre, fillcolor=fill) for roll in ROLLS
    ]
    return [sample.image, *rolled, *(turned_view(sample.image, shape, yaw)[0] for yaw in YAWS)]


def describe(image, models):
    """A row for each of COLUMNS. The face is detected afresh in every view."""
    sample = locate(image, guess=True)
    aligned = [locate(image, landmarker=model, guess=True) for model in models]
    return [Pixels("box").describe(sample), *Pixels("cross").transform([*aligned, sample])]


def accuracies(gallery, people, probes, truth):
    """(classifier, normal or posed, column), from rows by (photo, column) and by (probe, view, column)."""
    result = np.empty((len(ELEVEN), 2, len(COLUMNS)))
    for row, kind in enumerate(ELEVEN):
        for column in range(len(COLUMNS)):
            named = kind().fit(gallery[:, column], people).predict(np.vstack(probes[:, :, column]))
            right = 100 * (named.reshape(len(truth), -1) == truth[:, None])
            result[row, :, column] = right[:, 0].mean(), right[:, 1:].mean()
    return result


def yale(data, models):
    photos = ff.datasets.read_identities(data / "yale", "yale")
    rows = np.array([[describe(view, models) for view in views(path)] for path in photos.paths])
    people, splits = np.array(photos.people), (photos.draw(4, seed) for seed in range(5))
    return np.mean([accuracies(rows[s, 0], people[s], rows[~s], people[~s]) for s in splits], axis=0)


def london(data, models):
    photos = ff.datasets.read_identities(data / "london", "london")
    neutral, smiling = (photos[photos.matching(f"{mood}_front")] for mood in ("neutral", "smiling"))
    images = map(ff.read_image, neutral.paths)
    gallery = np.array([describe(view, models) for image in images for view in (image, image[:, ::-1])])
    probes = np.array([[describe(view, models) for view in views(path)] for path in smiling.paths])
    return accuracies(gallery, np.repeat(neutral.people, 2), probes, np.array(smiling.people))


def section(data):
    models = seven_point_models(data)
    results = {"Yale": yale(data, models), "London": london(data, models)}
    means = {name: result.mean(axis=0) for name, result in results.items()}
    summary = [
        [name, column, normal[i], posed[i], normal[i] - posed[i], posed[i] - posed[0] if i else ""]
        for name, (normal, posed) in {
            **means,
            **{f"{key} (the paper)": rows for key, rows in PAPER.items()},
        }.items()
        for i, column in enumerate(COLUMNS[: len(normal)])
    ]
    header = ["Classifier", *(f"{probes}: {column}" for probes in ("Normal", "Posed") for column in COLUMNS)]
    details = "\n\n".join(
        f"### {name}\n\nEach classifier's accuracy on {name}, by kind of probe and alignment:\n\n"
        + table(header, [[k.__name__, *row.ravel()] for k, row in zip(ELEVEN, result, strict=True)])
        for name, result in results.items()
    )
    normal, posed = np.transpose(list(means.values()), (1, 2, 0))  # [column, data set]
    ranked = [
        ELEVEN[row].__name__ for row in np.argsort(-sum(result[:, 1, 2] for result in results.values()))
    ]

    def gain(better, worse):
        text = " and ".join(
            f"{value:+.1f} on {name}" for name, value in zip(results, better - worse, strict=True)
        )
        return (better > worse).all(), text

    verdicts = claims(
        ("The cross warp (with MSR) helps on posed faces", *gain(posed[2], posed[0])),
        ("It helps on normal faces too", *gain(normal[2], normal[0])),
        ("MSR's landmarks beat ESR's on posed faces", *gain(posed[2], posed[1])),
        (
            "SRC and URC are the best",
            set(ranked[:2]) == {"SRC", "URC"},
            f"The best are {', '.join(ranked[:3])}",
        ),
    )
    return f"""## Cross warp and eleven classifiers (Yang et al. 2018, tables 6 to 9)

Yale stands in for AR: 4 random training photos of each of 15 people, five times. London stands in for FRGC:
102 people, trained on the neutral front photo and its mirror image, and tested on the smiling one. Posed
probes are rolled by 10 and 20 degrees and turned by 6, either way; the paper does not say how it made its
own. Faces are 20 x 20. "Box" is the detector's box, unaligned. ESR and MSR are seven-point cascades with
the papers' settings, trained on LFPW and HELEN with 12 starts a face. "Bundled" is the cross warp from
fernface's default landmarks.

The mean accuracy of the eleven classifiers after each alignment, beside the paper's:

{table(["Data", "Alignment", "Normal, mean of 11", "Posed", "Lost to pose", "Posed, gain over box"], summary)}

{verdicts}

{details}
"""
