"""The linear correction that ends a cascade, fitted by ridge regression.

Ferns see pixels but not the shape that they move, and they learn from warped and mirrored faces. This map
sees the shape, and learns from the faces as they were annotated. It removes noise from the fit, and restores
the annotators' left-right habits, which mirroring averages away.
"""

from collections.abc import Sequence

import numpy as np

from fernface._core.landmark import Cascade
from fernface._support.arrays import Float32, Floats, UInt8
from fernface.geometry import similarity
from fernface.train.evaluation.landmarks import noisy_boxes

# The map's size grows with the square of the points.
MAX_POINTS = 256
_FOLDS, _FITS_PER_FACE, _MAX_FACES = 5, 2, 5000
_RIDGES = np.geomspace(1e-4, 1e2, 13)


def fit_correction(cascade: Cascade, mean: Float32, crops: Sequence[UInt8], shapes: Float32) -> Floats:
    """(2P + 1, 2P): from a fit's difference to the mean shape, and a 1, to the fit's residual.

    It is empty if there are too few faces or too many points.
    """
    from sklearn.linear_model import RidgeCV
    from sklearn.model_selection import GroupKFold

    if len(shapes) < _FOLDS or len(mean) > MAX_POINTS:
        return np.empty(0)
    faces = np.arange(0, len(shapes), -(-len(shapes) // _MAX_FACES)).repeat(_FITS_PER_FACE)
    deviations, residuals = [], []
    for face, box in zip(faces.tolist(), noisy_boxes(shapes[faces]), strict=True):
        fit = cascade.predict(crops[face], box[None], None, 1, 1)[0][0]
        to_unit = similarity(mean, fit).inverse()
        deviations.append(np.append(to_unit(fit) - mean, 1))
        residuals.append((to_unit(shapes[face]) - to_unit(fit)).ravel())
    # Down-weight fits worse than the median, so that they count by their error and not by its square.
    errors = np.linalg.norm(residuals, axis=1, keepdims=True)
    weights = np.sqrt(np.median(errors) / errors.clip(np.median(errors) + 1e-9) / len(faces))
    folds = list(GroupKFold(_FOLDS).split(faces, groups=faces))
    ridge = RidgeCV(_RIDGES, fit_intercept=False, scoring="neg_mean_squared_error", cv=folds)
    return ridge.fit(weights * deviations, weights * residuals).coef_.T
