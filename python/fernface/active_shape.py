"""The Active Shape Model's file."""

from fernface._core.active_shape import Model
from fernface.modelfile import ModelFile

KIND = "active-shape"


def active_shape_from(model: ModelFile) -> Model:
    arrays, levels = model.arrays, [model.group(f"level{index}") for index in range(model.metadata["levels"])]
    return Model(arrays["mean"], arrays["basis"], arrays["variances"], levels, model.metadata["judge"])
