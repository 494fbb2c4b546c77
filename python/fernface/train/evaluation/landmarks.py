"""How far a landmarker's points lie from the truth."""

from dataclasses import dataclass

import numpy as np

from fernface._support.arrays import Float32, Floats
from fernface._support.boxes import tight_boxes
from fernface._support.files import StrPath
from fernface._support.progress import Progress, silent
from fernface.datasets import LandmarkSet
from fernface.faces import Faces
from fernface.landmarker import Landmarker
from fernface.layouts import Layout
from fernface.layouts.outline import with_outline
from fernface.train.evaluation.plots import chart

# A face fails when its error exceeds this many percent.
FAILURE = 10.0


@dataclass(frozen=True, eq=False)
class LandmarkErrors:
    """A landmarker's error on each of N faces.

    Attributes
    ----------
    percent : dict of str to (N,) float array
        The mean point distance, in percent of three lengths. "eye_corners" divides by the distance between
        the outer eye corners, and "pupils" by that between the eyes' centres. "box" divides x and y by the
        sides of the true points' tight box (Yang et al. 2018, equation 19). A layout without eyes has only
        "box".
    """

    percent: dict[str, Floats]

    @classmethod
    def between(cls, found: Floats, truth: Floats, layout: Layout) -> LandmarkErrors:
        """Compare any landmarks with the true ones.

        Parameters
        ----------
        found, truth : (N, P, 2) float array
            The points, in pixels.
        layout : Layout
            What they mean.

        Returns
        -------
        LandmarkErrors
            The errors.
        """
        residuals = found - truth
        distances = 100 * np.linalg.norm(residuals, axis=2).mean(axis=1)
        percent = {}
        if "eye_corners" in layout.parts:
            left, *_, right = layout.eye_corners
            percent["eye_corners"] = distances / np.linalg.norm(truth[:, left] - truth[:, right], axis=1)
        if {"left_eye", "right_eye"} <= layout.parts.keys():
            between = truth[:, layout.left_eye].mean(axis=1) - truth[:, layout.right_eye].mean(axis=1)
            percent["pupils"] = distances / np.linalg.norm(between, axis=1)
        sizes = np.ptp(truth, axis=1, keepdims=True)
        percent["box"] = 100 * np.linalg.norm(residuals / sizes, axis=2).mean(axis=1)
        return cls(percent)

    def summary(self) -> dict[str, dict[str, float]]:
        """Summarise the errors by each measure.

        Returns
        -------
        dict
            For each key of `percent`: "mean", "median", and "failure_rate", the percentage of faces whose
            error is above 10%.
        """
        return {
            name: {
                "mean": round(float(errors.mean()), 3),
                "median": round(float(np.median(errors)), 3),
                "failure_rate": round(100 * float((errors > FAILURE).mean()), 3),
            }
            for name, errors in self.percent.items()
        }

    def plot(self, path: StrPath) -> None:
        """Save the cumulative error distribution of each measure.

        Parameters
        ----------
        path : str or path
            The picture to write. Its ending chooses the format.

        Raises
        ------
        ImportError
            Without the ``plot`` extra.
        """
        limits = {"xlim": (0, 1.5 * FAILURE), "ylim": (0, 100)}
        with chart(path, xlabel="Error, %", ylabel="Faces within that error, %", **limits) as axes:
            for name, errors in self.percent.items():
                label = f"{name.replace('_', ' ')} (mean {errors.mean():.2f})"
                axes.step(
                    [0, *np.sort(errors)], np.linspace(0, 100, len(errors) + 1), where="post", label=label
                )
            axes.legend(title="Relative to")


def noisy_boxes(landmarks: Floats | Faces, noise: float = 0.04, seed: int = 0) -> Float32:
    """Imitate a detector: the landmarks' tight boxes, with Gaussian noise in position and size.

    Parameters
    ----------
    landmarks : (N, P, 2) float array or Faces
        The true points, in pixels.
    noise : float, default 0.04
        The standard deviation, as a share of each box's width and height.
    seed : int, default 0
        Seeds the noise.

    Returns
    -------
    (N, 4) float32 array
        x0 y0 x1 y1 in pixels.
    """
    tight: Floats = tight_boxes(landmarks.landmarks if isinstance(landmarks, Faces) else landmarks)
    centres, sizes = (tight[:, :2] + tight[:, 2:]) / 2, tight[:, 2:] - tight[:, :2]
    draws = np.random.default_rng(seed).normal(0, noise, (len(tight), 3))
    centres, sizes = centres + sizes * draws[:, :2], sizes * (1 + draws[:, 2:]).clip(0.1)
    return np.hstack([centres - sizes / 2, centres + sizes / 2]).astype(np.float32)


def evaluate_landmarker(
    landmarker: Landmarker,
    faces: LandmarkSet,
    boxes: Floats | None = None,
    *,
    noise: float = 0.04,
    seed: int = 0,
    starts: int | None = None,
    progress: Progress = silent,
) -> LandmarkErrors:
    """Fit each annotated face from a box, and measure the error.

    Parameters
    ----------
    landmarker : Landmarker
        The model.
    faces : LandmarkSet
        The true points, as many a face as the model places.
    boxes : (N, 4) float array, optional
        x0 y0 x1 y1 of each face, in pixels. By default, from `noisy_boxes`.
    noise : float, default 0.04
        For the default boxes, as a share of their size.
    seed : int, default 0
        For the default boxes.
    starts : int, optional
        As for `Landmarker.predict`.
    progress : callable, optional
        Called with the step's name, the work done, and the total or None.

    Returns
    -------
    LandmarkErrors
        Each face's error.

    Raises
    ------
    ValueError
        If the model and the faces have different numbers of points.

    Examples
    --------
    >>> from pathlib import Path
    >>> import fernface as ff
    >>> found = ff.find_faces("photo.jpg")
    >>> faces = ff.datasets.LandmarkSet([Path("photo.jpg")], found.landmarks, found.layout)
    >>> ff.train.evaluate_landmarker(ff.Landmarker(), faces).summary()["pupils"]["failure_rate"]
    0.0
    """
    if faces.layout.size != landmarker.layout.size:
        raise ValueError(
            f"the model places {landmarker.layout.size} points, and the faces have {faces.layout.size}"
        )
    if boxes is None:
        boxes = noisy_boxes(with_outline(faces.landmarks, landmarker.layout), noise, seed)
    found = np.empty_like(faces.landmarks)
    for index, (path, box) in enumerate(zip(faces.paths, boxes, strict=True)):
        progress("Fitting faces", index, len(faces))
        found[index] = landmarker.predict(path, box, starts=starts)[0][0]
    return LandmarkErrors.between(found, faces.landmarks, landmarker.layout)
