"""Tables 1 to 5 of Yang et al. (2018): ESR beside MSR, with 20 starts a face and five at test."""

import pytest

import fernface as ff
from tables import Table

TABLES = {
    title: Table(
        f"features-{title.lower()}",
        f"Error on {title} by the kind of feature, in percent. The first two columns follow the paper's "
        "equation 19.",
        "Features",
        chart=("Error",),
    )
    for title in ("LFPW", "HELEN-194")
}

WEIGHTINGS = [
    (0.6, 0.3, 0.1),
    (0.8, 0.1, 0.1),
    (0.7, 0.2, 0.1),
    (0.7, 0.1, 0.2),
    (0.6, 0.2, 0.2),
    (0.6, 0.1, 0.3),
]
FEATURES = {
    "ESR": ("esr", None),
    "MSR, pixel": ("msr", (1, 0, 0)),
    "MSR, pixel + region": ("msr", (0.6, 0.3, 0)),
    **{f"MSR, all three at {weights}": ("msr", weights) for weights in WEIGHTINGS},
    f"MSR read as signed differences, at {WEIGHTINGS[0]}": ("esr", WEIGHTINGS[0]),
    "fernface's default features and augmentation": ("planes", None),
}


@pytest.fixture(scope="module", params=TABLES)
def split(request, data):
    folder = data / "300w" / ("lfpw" if request.param == "LFPW" else "helen")
    helen = None if request.param == "LFPW" else folder / "annotation"
    training, test = (
        ff.datasets.read_landmarks(folder / part, helen=helen) for part in ("trainset", "testset")
    )
    # The paper trains on 1,000 of HELEN's faces.
    return request.param, training[:1000], test


@pytest.mark.parametrize("name", FEATURES)
def test_features(split, name, report):
    title, training, test = split
    (features, weights), samples = FEATURES[name], 20 * len(training)
    if features == "planes":
        recipe = ff.train.default_recipe(samples)
    else:
        recipe = ff.train.paper_recipe(features, samples, weights=weights)
    figures = ff.train.evaluate_landmarker(ff.train.train_landmarker(training, recipe), test).summary()
    box, eyes = figures["box"], figures["eye_corners"]
    cells = {
        "Error": f"{box['mean']:.2f}",
        "Failures": f"{box['failure_rate']:.1f}",
        "Error by eye corners": f"{eyes['mean']:.2f}",
    }
    report(TABLES[title], name, cells)
