"""Small networks and made-up people for the recognition tests."""

import numpy as np
from PIL import Image, ImageDraw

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


def another_person(photo):
    """The sample photo, with its face bent and painted until an embedder takes it for someone else's."""
    (points,) = ff.find_faces(photo).landmarks
    frame = np.array([[x, y] for x in (0, 256, 511) for y in (0, 300, 511)])
    moved = points.copy()
    moved[17:27] += [0, -3]
    moved[27:36] = points[27] + (points[27:36] - points[27]) * [0.75, 1.25]
    for eye, outward in ((slice(36, 42), -3), (slice(42, 48), 3)):
        middle = points[eye].mean(axis=0)
        moved[eye] = middle + (points[eye] - middle) * [1.15, 1.5] + [outward, 2]
    moved[48:] = points[62] + (points[48:] - points[62]) * [0.7, 0.6] + [0, 7]
    bent = Image.fromarray(ff.warp.thin_plate(photo, np.vstack([points, frame]), np.vstack([moved, frame])))
    for brow in (moved[17:22], moved[22:27]):
        ImageDraw.Draw(bent).line(brow.ravel().tolist(), (60, 40, 30), 5)
    return np.asarray(bent)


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
