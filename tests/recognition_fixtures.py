"""Small networks and made-up people for the recognition tests."""

import numpy as np

import fernface as ff
from fernface.embedding.embedder import as_embedder
from fernface.embedding.graph import INPUT, GraphWriter


def write_toy_model(path, seed=0, dimensions=16, size=112, patch=8, pixel_range=255):
    """A random linear map of patches' means, on ArcFace's template. It cares for channel order.

    Its bias drowns out any input that is much smaller than `pixel_range`.
    """
    rng, graph = np.random.default_rng(seed), GraphWriter()
    pooled = graph.add("AveragePool", INPUT, kernel_shape=[patch] * 2, strides=[patch] * 2)
    weights = rng.normal(size=(dimensions, 3, size // patch, size // patch))
    weights -= weights.mean(axis=(1, 2, 3), keepdims=True)
    graph.add("Flatten", graph.convolve(pooled, 2 * weights / pixel_range, rng.normal(size=dimensions), 1, 0))
    path.write_bytes(graph.finish(size, dimensions, {}))
    return path


def random_vectors(count, seed=0):
    """Of the bundled embedder's length."""
    return (
        np.random.default_rng(seed).normal(size=(count, as_embedder("bundled").dimensions)).astype(np.float32)
    )


def another_person():
    """512 x 512, like the sample photo: the US Navy's portrait of Grace Hopper, which Matplotlib ships."""
    from matplotlib.cbook import get_sample_data

    return ff.read_image(get_sample_data("grace_hopper.jpg", asfileobj=False))[:512]


def mutations(original, count, seed=0, within=None):
    """Copies of some bytes with a few of them changed, or cut short."""
    rng = np.random.default_rng(seed)
    for index in range(count):
        data = np.frombuffer(original, np.uint8).copy()
        places = rng.integers(within or len(data), size=rng.integers(1, 6))
        data[places] = rng.integers(256, size=len(places))
        yield data[: places[0] if index % 8 == 0 else None].tobytes()


def subspace_people(people=12, photos=8, features=100, seed=0):
    """Each person's photos lie near their own small subspace. The first half of each is for training."""
    rng = np.random.default_rng(seed)
    faces, changes = rng.random((people, 1, features)), rng.normal(0, 0.08, (people, 2, features))
    rows = (
        faces
        + rng.normal(size=(people, photos, 2)) @ changes
        + rng.normal(0, 0.02, (people, photos, features))
    )
    names = np.array([f"person {index}" for index in range(people)])
    half = photos // 2
    return (
        rows[:, :half].reshape(-1, features), names.repeat(half),
        rows[:, half:].reshape(-1, features), names.repeat(photos - half),
    )  # fmt: skip
