import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.linear_model import Lasso
from sklearn.utils.estimator_checks import check_estimator

import fernface as ff
from fernface._support.arrays import unit_rows
from fernface.classify import (
    ELEVEN,
    IPCR,
    KLRC,
    LDRC,
    LPP,
    LRC,
    MLRC,
    NPE,
    SRC,
    URC,
    Cosine,
    Discriminants,
    KMeansClassifier,
    NearestMean,
    contour_classifier,
)  # fmt: skip
from recognition_fixtures import subspace_people

ALL = (*ELEVEN, Cosine, NearestMean, KMeansClassifier, Discriminants)
VARIANTS = (
    LPP(supervised=False), NPE(supervised=False), MLRC(vote=True), SRC(occlusion=True), KLRC(rank=2),
    LDRC(n_components=20), *map(contour_classifier, ("lda", "svm", "lda-svm")),
)  # fmt: skip
X, Y, PROBES, TRUTH = subspace_people()


@pytest.mark.parametrize("kind", ALL)
def test_passes_scikit_learns_checks(kind):
    results = check_estimator(kind(), on_skip=None, on_fail=None)
    assert {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"} == {}
    assert len(results) > 40


@pytest.mark.parametrize("classifier", [*(kind() for kind in ALL), *VARIANTS], ids=str)
def test_names_people_in_any_order(classifier):
    order = np.random.default_rng(0).permutation(len(X))
    fitted = pickle.loads(pickle.dumps(clone(classifier).fit(X[order], Y[order])))
    assert fitted.score(PROBES, TRUTH) > 0.95


@pytest.mark.parametrize("kind", ELEVEN)
def test_brightness_blanks_and_repeats_do_no_harm(kind):
    scores = kind().fit(X, Y).class_scores(PROBES)
    np.testing.assert_allclose(kind().fit(3 * X, Y).class_scores(PROBES / 7), scores, rtol=1e-3, atol=1e-4)
    awkward = kind().fit(np.vstack([X, X[:5], 0 * X[:1]]), [*Y, *Y[:5], "blank"])
    assert np.isfinite(awkward.class_scores(np.vstack([PROBES, 0 * X[:1]]))).all()
    assert awkward.score(PROBES, TRUTH) > 0.9


def test_lrc_is_least_squares():
    probes = unit_rows(PROBES)
    residuals = [np.linalg.lstsq(X[name == Y].T, probes.T, rcond=None)[1] for name in np.unique(Y)]
    np.testing.assert_allclose(-LRC().fit(X, Y).class_scores(probes), np.transpose(residuals), atol=1e-9)


@pytest.mark.parametrize("twin", [KLRC("linear"), URC(n_dropped=0), IPCR(n_dropped=0), MLRC((1, 1))], ids=str)
def test_reduces_to_lrc(twin):
    expected = LRC().fit(X, Y).class_scores(PROBES)
    np.testing.assert_allclose(twin.fit(X, Y).class_scores(PROBES), expected, atol=1e-9)


@pytest.mark.parametrize("features", [100, 16])
def test_src_solves_the_lasso(features):
    atoms, probe = unit_rows(X[:, :features]), unit_rows(PROBES[:1, :features])
    codes = (
        Lasso(0.01 / features, fit_intercept=False, max_iter=100_000, tol=1e-10).fit(atoms.T, probe[0]).coef_
    )
    residuals = [((probe - codes[name == Y] @ atoms[name == Y]) ** 2).sum() for name in np.unique(Y)]
    np.testing.assert_allclose(
        -SRC(iterations=1000).fit(atoms, Y).class_scores(probe)[0], residuals, atol=1e-3
    )


def test_mlrc_sees_past_a_scarf():
    hidden = PROBES.copy()
    hidden[:, 70:] = 8 * np.random.default_rng(0).random((len(PROBES), 30))
    hidden[:, :40] = 0.5
    assert MLRC((3, 1)).fit(X, Y).score(hidden, TRUTH) > 0.9 > LRC().fit(X, Y).score(hidden, TRUTH)


@pytest.mark.parametrize("kind", [LRC, MLRC, SRC, KLRC, IPCR, URC, LDRC, Cosine])
def test_adds_a_person_without_refitting_the_rest(kind):
    new = Y == "person 10"
    fitted = kind().fit(X[~new], Y[~new])
    before, model = fitted.class_scores(PROBES), fitted._models["person 0"]
    fitted.partial_fit(X[new][:1], Y[new][:1]).partial_fit(X[new][1:], Y[new][1:])
    assert fitted._models["person 0"] is model
    assert fitted.score(PROBES, TRUTH) > 0.95
    scores = fitted.class_scores(PROBES)
    if kind is not SRC:  # whose people compete for each probe
        np.testing.assert_allclose(scores[:, fitted.classes_ != "person 10"], before, atol=1e-9)
    if kind in (LRC, MLRC, Cosine):
        np.testing.assert_allclose(scores, kind().fit(X, Y).class_scores(PROBES), atol=1e-9)


@pytest.mark.parametrize("kind", ELEVEN)
def test_one_photo_a_person(kind):
    if kind in (URC, LDRC):
        with pytest.raises(ValueError, match="two photos"):
            kind().fit(X[::4], Y[::4])
    else:
        assert kind().fit(X[::4], Y[::4]).score(PROBES, TRUTH) > 0.8


@pytest.mark.parametrize(
    ("classifier", "message"),
    [
        (URC(-1), "n_dropped"), (SRC(alpha=0), "alpha"), (KLRC("cubic"), "kernel"), (LPP(0), "n_components"),
        (MLRC(shape=(3, 3)), "shape"), (MLRC(blocks=(0, 1)), "blocks"),
    ],
)  # fmt: skip
def test_bad_parameters_are_named(classifier, message):
    with pytest.raises(ValueError, match=message):
        classifier.fit(X, Y)


def test_on_real_faces(data):
    photos = ff.datasets.read_identities(data / "orl", "orl")
    rows, training = ff.describe.Pixels("none").transform(photos.paths), photos.draw(4)
    for kind in (LRC, URC, LDRC, KLRC, SRC):
        assert ff.train.evaluate_identification(kind(), rows, photos.people, training).accuracy() > 90
