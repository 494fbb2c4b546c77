"""Training and evaluating models: all that `fernface train` and `fernface evaluate` do.

The trainers share one convention. The data come first, then the settings. ``seed``, ``threads``,
``checkpoint``, ``metadata`` and ``progress`` are keywords, and mean the same wherever they apply. The result
is the model, ready to use, with ``save(path)`` and ``metadata``.
"""

from fernface.train.area_filters.training import train_area_filters
from fernface.train.asm.training import train_asm
from fernface.train.calibration.training import calibrate
from fernface.train.common.turning import random_turned_view, turned_view
from fernface.train.detector.photos import background_photos, boxed_photos, crop_photos, landmark_photos
from fernface.train.detector.training import DetectorRecipe, train_detector
from fernface.train.embedder import EmbedderOptions, read_face_crops, train_embedder
from fernface.train.evaluation.detector import DetectionScores, evaluate_detector
from fernface.train.evaluation.landmarks import LandmarkErrors, evaluate_landmarker, noisy_boxes
from fernface.train.evaluation.recognition import (
    describe_photos,
    describe_takes,
    evaluate_identification,
    evaluate_verification,
)
from fernface.train.landmarks.recipes import Augmentation, Recipe, StagePlan, default_recipe, paper_recipe
from fernface.train.landmarks.training import train_landmarker
from fernface.train.template.training import train_template

__all__ = [
    "Augmentation",
    "DetectionScores",
    "DetectorRecipe",
    "EmbedderOptions",
    "LandmarkErrors",
    "Recipe",
    "StagePlan",
    "background_photos",
    "boxed_photos",
    "calibrate",
    "crop_photos",
    "default_recipe",
    "describe_photos",
    "describe_takes",
    "evaluate_detector",
    "evaluate_identification",
    "evaluate_landmarker",
    "evaluate_verification",
    "landmark_photos",
    "noisy_boxes",
    "paper_recipe",
    "random_turned_view",
    "read_face_crops",
    "train_area_filters",
    "train_asm",
    "train_detector",
    "train_embedder",
    "train_landmarker",
    "train_template",
    "turned_view",
]
