"""Training and evaluating models: all that `fernface train` and `fernface evaluate` do."""

from fernface.train.area_filters import train_area_filters
from fernface.train.asm import train_asm
from fernface.train.calibration import calibrate
from fernface.train.detector.photos import background_photos, boxed_photos, crop_photos, landmark_photos
from fernface.train.detector.recall import DetectionScores, evaluate_detector
from fernface.train.detector.training import DetectorRecipe, train_detector
from fernface.train.embedder import EmbedderOptions, read_face_crops, train_embedder
from fernface.train.landmark_errors import LandmarkErrors, evaluate_landmarker, noisy_boxes
from fernface.train.landmark_recipes import Augmentation, Recipe, StagePlan, default_recipe, paper_recipe
from fernface.train.landmarks import train_landmarker
from fernface.train.recognition import (
    describe_photos,
    describe_takes,
    evaluate_identification,
    evaluate_verification,
)
from fernface.train.template import train_template
from fernface.train.turning import random_turned_view, turned_view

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
