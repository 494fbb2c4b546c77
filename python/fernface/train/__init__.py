"""Training and evaluating models: all that `fernface train` and `fernface evaluate` do."""

from fernface.train.landmark_errors import LandmarkErrors, evaluate_landmarker, noisy_boxes
from fernface.train.landmark_recipes import Augmentation, Recipe, StagePlan, default_recipe, paper_recipe
from fernface.train.landmarks import train_landmarker

__all__ = [
    "Augmentation",
    "LandmarkErrors",
    "Recipe",
    "StagePlan",
    "default_recipe",
    "evaluate_landmarker",
    "noisy_boxes",
    "paper_recipe",
    "train_landmarker",
]
