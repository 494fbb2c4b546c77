"""The linear map that ends a cascade.

Ferns see pixels and not the shape that they move, and they learn from warped and mirrored faces. This
map learns from the faces as they were annotated. It takes out the noise that no pixel shows, and puts
back the annotators' habits that mirroring averaged away.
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
    """(2P + 1, 2P): from a fit's difference to the mean shape, and a 1, to what the fit misses by.

    It is empty if there are too few faces or too many points.
    """
    from sklearn.linear_model import RidgeCV
    from sklearn.model_selection import GroupKFold

    if len(shapes) < _FOLDS or len(mean) > MAX_POINTS:
        return np.empty(0)
    faces = np.arange(0, len(shapes), -(-len(shapes) // _MAX_FACES)).repeat(_FITS_PER_FACE)
    forms, misses = [], []
    for face, box in zip(faces.tolist(), noisy_boxes(shapes[faces]), strict=True):
        fit = cascade.predict(crops[face], box[None], None, 1, 1)[0][0]
        to_unit = similarity(mean, fit).inverse()
        forms.append(np.append(to_unit(fit) - mean, 1))
        misses.append((to_unit(shapes[face]) - to_unit(fit)).ravel())
    # Fits that are far off count as in a mean of distances, and not of their squares.
    errors = np.linalg.norm(misses, axis=1, keepdims=True)
    weights = np.sqrt(np.median(errors) / errors.clip(np.median(errors) + 1e-9) / len(faces))
    folds = list(GroupKFold(_FOLDS).split(faces, groups=faces))
    ridge = RidgeCV(_RIDGES, fit_intercept=False, scoring="neg_mean_squared_error", cv=folds)
    return ridge.fit(weights * forms, weights * misses).coef_.T
