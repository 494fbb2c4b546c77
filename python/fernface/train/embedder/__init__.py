"""Training an embedder, from people's photos or from a teacher. PyTorch loads when training starts."""

from fernface.train.embedder.crops import FaceCrops, read_face_crops
from fernface.train.embedder.options import EmbedderOptions
from fernface.train.embedder.training import train_embedder

__all__ = ["EmbedderOptions", "FaceCrops", "read_face_crops", "train_embedder"]
