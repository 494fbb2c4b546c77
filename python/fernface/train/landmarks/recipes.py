"""The settings of a shape cascade, stage by stage."""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

FeatureName = Literal["planes", "esr", "msr"]
MSR_WEIGHTS = (0.6, 0.3, 0.1)


@dataclass(frozen=True)
class Augmentation:
    """How strongly the training faces of a cascade are distorted. Each is a factor, with 0 for none.

    Faces are also mirrored if their layout has mirror pairs.

    Parameters
    ----------
    roll : float, default 1
        Rotation in the image plane.
    turn : float, default 1
        A 2-D imitation of yaw and pitch.
    deformation : float, default 1
        Stretch, shear and smooth local warps.
    lighting : float, default 1
        How often shadows, tone curves, blur and noise are applied.
    occlusion : float, default 1
        How often the face is partly covered, or cut off by the border.
    """

    roll: float = 1
    turn: float = 1
    deformation: float = 1
    lighting: float = 1
    occlusion: float = 1


@dataclass(frozen=True)
class StagePlan:
    """The settings of one stage of a cascade, or of its confidence model.

    Parameters
    ----------
    patch_side : int
        The side in pixels of the patch that the stage cuts: 32 to 512, in steps of 16. With 0, it reads the
        patch of the stage before.
    patch_face : float
        The face's size on that patch, in pixels.
    radius : float
        How far from its landmark a pixel may lie, in face sizes.
    ferns : int
        A multiple of 64, up to 4096.
    pixels : int
        The size of the pool that the tests choose from: a multiple of 64, and for "planes" of `ferns`.
    samples : int
        The training examples, a multiple of 64.
    depth : int, default 4
        The tests in each fern, 1 to 6. A confidence model always has 4.
    shrinkage : float, default 0.1
        The learning rate of boosting, above 0 and up to 1.
    prior : float, default 0.001
        Regularises the leaves: this share of all samples is added to each one's count.
    leaf_step : float, default 0.0025
        The unit of a leaf's four-bit values, in standard deviations of the residuals.
    residual_clip : float, default 0
        Each point's residuals are clipped to this many times their mean length; 0 for never.
    candidates : int, default 96
        The random pairs tried for each test.
    selection_samples : int, default 8192
        The samples on which tests are chosen: a multiple of 64, up to 65,536.
    starts_per_view : int, default 4
        The examples that share one augmented image.
    shape_starts : float, default 0.05
        The share of examples that start from another face's shape, and not the mean.
    """

    patch_side: int
    patch_face: float
    radius: float
    ferns: int
    pixels: int
    samples: int
    depth: int = 4
    shrinkage: float = 0.1
    prior: float = 0.001
    leaf_step: float = 0.0025
    residual_clip: float = 0
    candidates: int = 96
    selection_samples: int = 8192
    starts_per_view: int = 4
    shape_starts: float = 0.05


@dataclass(frozen=True)
class Recipe:
    """The settings of `train_landmarker`. Start from `default_recipe` or `paper_recipe`.

    Change a field with `dataclasses.replace`.

    Parameters
    ----------
    features : {"planes", "esr", "msr"}
        What the ferns test: differences on planes of grey and edges, differences of grey (Cao et al. 2014),
        or the distances of Yang et al. (2018).
    stages : tuple of StagePlan
        The stages, from coarse to fine. The first must cut a patch.
    confidence : StagePlan
        The confidence model.
    shape_entry : int, default 0
        The first stage that `Landmarker.refine` runs. It must cut a patch.
    weights : (float, float, float), default (1, 0, 0)
        For "esr" and "msr", the weights of the pixel, region and gradient terms. They add up to 1.
    ring : int, default 2
        How many pixels away the region term looks: 1 or 2.
    starts : int, default 1
        The default `starts` of `Landmarker.predict`.
    corrected : bool, default False
        End with a linear correction of the shape.
    turned_views : float, default 0
        How many `random_turned_view` pictures to add per face. For 68 points only.
    augmentation : Augmentation, optional
        By default, all at strength 1.
    """

    features: FeatureName
    stages: tuple[StagePlan, ...]
    confidence: StagePlan
    shape_entry: int = 0
    weights: tuple[float, float, float] = (1, 0, 0)
    ring: int = 2
    starts: int = 1
    corrected: bool = False
    turned_views: float = 0
    augmentation: Augmentation = field(default_factory=Augmentation)


def default_recipe(samples: int = 60_000, ferns: int = 512, stages: int = 10) -> Recipe:
    """The tuned settings for `train_landmarker`: "planes" features, on a small patch and then a large one.

    Parameters
    ----------
    samples : int, default 60_000
        The training examples of each stage, rounded up to a multiple of 64. Training takes about 3 bytes of
        memory for each fern and sample.
    ferns : int, default 512
        The ferns in each stage, rounded up to a multiple of 64.
    stages : int, default 10
        The length of the cascade.

    Returns
    -------
    Recipe
        The settings.

    Examples
    --------
    >>> import fernface as ff
    >>> recipe = ff.train.default_recipe(ferns=100, stages=6)
    >>> len(recipe.stages), recipe.stages[0].ferns
    (6, 128)
    """
    samples, ferns = _blocks(samples), _blocks(ferns)
    fine = round(0.45 * stages)
    patches = {0: (64, 36.0), fine: (112, 84.0)}
    # More ferns take smaller steps, and more samples allow larger ones.
    step = 0.15 * (512 / ferns) ** 0.5 * (samples / 60_000) ** 0.12

    def plan(index: int, radius: float) -> StagePlan:
        # The coarse stages must reach hard faces, so they take larger steps and clip residuals less.
        shrinkage = min(1.6 * step if index < fine else step, 0.5)
        clip = float(np.interp(index, [fine - 2, fine + 1], [4, 1.7]))
        side, face = patches.get(index, (0, 0.0))
        return StagePlan(
            side, face, radius, ferns, 3 * ferns, samples,
            shrinkage=shrinkage, leaf_step=shrinkage / 36, residual_clip=clip,
        )  # fmt: skip

    plans = tuple(map(plan, range(stages), np.geomspace(0.35, 0.065, stages).tolist(), strict=True))
    confidence = StagePlan(
        0,
        0,
        0.12,
        min(ferns, 576),
        2 * min(ferns, 576),
        min(samples, 128_000),
        shrinkage=0.15,
        selection_samples=16384,
    )
    return Recipe("planes", plans, confidence, fine, corrected=True)


def paper_recipe(
    features: FeatureName,
    samples: int,
    ferns: int = 500,
    stages: int = 10,
    weights: tuple[float, float, float] | None = None,
) -> Recipe:
    """The settings of Cao et al. (2014) for `train_landmarker`, with no image augmentation.

    Parameters
    ----------
    features : {"esr", "msr"}
        "esr" tests signed differences of pixels. "msr" tests the weighted distances of Yang et al. (2018).
    samples : int
        The training examples of each stage, rounded up to a multiple of 64. The paper takes 20 a face.
    ferns : int, default 500
        The ferns in each stage, rounded up to a multiple of 64.
    stages : int, default 10
        The length of the cascade.
    weights : (float, float, float), optional
        The weights of the pixel, region and gradient terms, which are scaled to add up to 1. By default (1,
        0, 0) for "esr" and (0.6, 0.3, 0.1) for "msr".

    Returns
    -------
    Recipe
        The settings.

    Raises
    ------
    ValueError
        If a weight is negative, or all are 0.
    """
    weights = weights or (MSR_WEIGHTS if features == "msr" else (1, 0, 0))
    if len(weights) != 3 or not min(weights) >= 0 or not 0 < sum(weights) < np.inf:
        raise ValueError(f"weights: expected three numbers of 0 or more, not all 0, got {weights}")
    pixel, region, gradient = (weight / sum(weights) for weight in weights)
    plan = StagePlan(
        0, 0, 0.15, _blocks(ferns), _blocks(400), _blocks(samples), depth=5, shrinkage=1, prior=1 / 40,
        leaf_step=0.015, candidates=24, selection_samples=4096, starts_per_view=8, shape_starts=1,
    )  # fmt: skip
    cutting = replace(plan, patch_side=128, patch_face=72)
    plans = tuple(plan if index not in (0, 3) else cutting for index in range(stages))
    confidence = replace(plan, ferns=_blocks(ferns // 2), shrinkage=0.3)
    plain = Augmentation(0, 0, 0, 0, 0)
    return Recipe(
        features, plans, confidence, weights=(pixel, region, gradient), starts=5, augmentation=plain
    )


def _blocks(count: int) -> int:
    return max(1, -(-count // 64)) * 64
