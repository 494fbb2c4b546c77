"""The settings of a shape cascade, stage by stage."""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

FeatureName = Literal["planes", "esr", "msr"]
MSR_WEIGHTS = (0.6, 0.3, 0.1)


@dataclass(frozen=True)
class Augmentation:
    """Strengths, with 0 for none. Faces are also mirrored if their layout has mirror pairs."""

    roll: float = 1
    turn: float = 1  # a mock yaw and pitch
    deformation: float = 1
    lighting: float = 1  # with blur and noise
    occlusion: float = 1


@dataclass(frozen=True)
class StagePlan:
    """Numbers of ferns, pixels and samples are multiples of 64."""

    patch_side: int  # of a newly cut patch, in steps of 16; 0 keeps the last one
    patch_face: float  # the face's size on it
    radius: float  # how far from its landmark a pixel may lie, in face sizes
    ferns: int
    pixels: int  # the pool that the tests choose from
    samples: int
    depth: int = 4
    shrinkage: float = 0.1
    prior: float = 0.001  # samples added to each leaf's count, as a share of all
    leaf_step: float = 0.0025  # the unit of a leaf's four-bit values, in standard deviations
    longest_miss: float = 0  # a point's residual is cut to this many times its mean; 0 for never
    candidates: int = 96  # tried for each test
    selection_samples: int = 8192
    starts_per_view: int = 4
    shape_starts: float = 0.05  # the share of starts that are another face's shape


@dataclass(frozen=True)
class Recipe:
    features: FeatureName
    stages: tuple[StagePlan, ...]
    judge: StagePlan
    shape_entry: int = 0  # the stage at which `refine` joins
    weights: tuple[float, float, float] = (1, 0, 0)  # of the pixel, region and gradient terms
    ring: int = 2  # how many pixels away the region term looks: 1 or 2
    starts: int = 1  # that `predict` takes the median of by default
    corrected: bool = False  # ends with a linear map of the shape
    turned_views: float = 0  # rendered in 3-D and added, per face; for 68 points only
    augmentation: Augmentation = field(default_factory=Augmentation)


def default_recipe(samples: int = 60_000, ferns: int = 512, stages: int = 10) -> Recipe:
    """Windows of pixels on several planes, first of a small patch and then of a large one."""
    samples, ferns = _blocks(samples), _blocks(ferns)
    fine = round(0.45 * stages)
    patches = {0: (64, 36.0), fine: (112, 84.0)}
    # More ferns take smaller steps, and more samples allow larger ones.
    step = 0.15 * (512 / ferns) ** 0.5 * (samples / 60_000) ** 0.12

    def plan(index: int, radius: float) -> StagePlan:
        # The coarse stages must catch hard faces, so they step further and heed larger misses.
        shrinkage = min(1.6 * step if index < fine else step, 0.5)
        longest = float(np.interp(index, [fine - 2, fine + 1], [4, 1.7]))
        side, face = patches.get(index, (0, 0.0))
        return StagePlan(
            side, face, radius, ferns, 3 * ferns, samples,
            shrinkage=shrinkage, leaf_step=shrinkage / 36, longest_miss=longest,
        )  # fmt: skip

    plans = tuple(map(plan, range(stages), np.geomspace(0.35, 0.065, stages).tolist(), strict=True))
    judge = StagePlan(
        0,
        0,
        0.12,
        min(ferns, 576),
        2 * min(ferns, 576),
        min(samples, 128_000),
        shrinkage=0.15,
        selection_samples=16384,
    )
    return Recipe("planes", plans, judge, fine, corrected=True)


def paper_recipe(
    features: FeatureName,
    samples: int,
    ferns: int = 500,
    stages: int = 10,
    weights: tuple[float, float, float] | None = None,
) -> Recipe:
    """The settings of Cao et al. (2014), who take 20 samples a face and augment no images.

    "esr" tests signed differences, of plain grey unless `weights` mixes in the other two terms.
    "msr" tests the weighted distances of Yang et al. (2018).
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
    judge = replace(plan, ferns=_blocks(ferns // 2), shrinkage=0.3)
    plain = Augmentation(0, 0, 0, 0, 0)
    return Recipe(features, plans, judge, weights=(pixel, region, gradient), starts=5, augmentation=plain)


def _blocks(count: int) -> int:
    return max(1, -(-count // 64)) * 64
