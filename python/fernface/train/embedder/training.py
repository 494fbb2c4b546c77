"""`train_embedder`: from crops to a model file."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from fernface._support.arrays import Ints, UInt8
from fernface._support.files import StrPath, written_whole
from fernface._support.network import Network
from fernface._support.progress import Progress, silent
from fernface._support.runtime import import_extra
from fernface.embedding.embedder import Embedder, as_embedder
from fernface.embedding.graph import INPUT
from fernface.train.embedder.crops import FaceCrops
from fernface.train.embedder.options import EmbedderOptions

_MIN_FACES, _MAX_HELD_OUT = 8, 1000
# A source's share of the batches grows as this power of its size, so small ones still count.
_SOURCE_POWER = 0.75


def train_embedder(
    sources: Sequence[FaceCrops],
    out: StrPath,
    *,
    teacher: Embedder | StrPath | None = None,
    options: EmbedderOptions | None = None,
    checkpoint: StrPath | None = None,
    metadata: Mapping[str, Any] | None = None,
    progress: Progress = silent,
) -> Embedder:
    """Train an embedder from random weights, and write it as an 8-bit ONNX file.

    Parameters
    ----------
    sources : sequence of FaceCrops
        The faces. A source's share of the batches grows a little more slowly than its size.
    out : str or path
        The file to write.
    teacher : Embedder, str or path, optional
        A model to imitate, with which any faces will do. Without one, each folder of photos is a person.
    options : EmbedderOptions, optional
        The length of the run and the size of the network.
    checkpoint : str or path, optional
        Training goes on from this file if it exists, and saves to it every minute.
    metadata : mapping, optional
        Plain values to keep in the model, such as the names of the data.
    progress : callable, optional
        Called with the step's name, the work done and the total.

    Returns
    -------
    Embedder
        The model, not yet calibrated. Its `metadata` has its figures on faces that were held out.

    Raises
    ------
    ValueError
        If there are too few faces or people, or the checkpoint is of another run.
    ImportError
        Without the `train` extra.
    """
    torch = import_extra("torch", "train", "training an embedder")
    from fernface.train.common.layers import as_numpy
    from fernface.train.embedder import export, loop, objectives, quantize, whitening
    from fernface.train.embedder.student import Student

    options = options or EmbedderOptions()
    sizes = [len(source.crops) for source in sources]
    if sum(sizes) < _MIN_FACES:
        raise ValueError(f"expected at least {_MIN_FACES} faces to train on, got {sum(sizes)}")
    device = _device(torch, options.device)
    torch.manual_seed(options.seed)
    order = np.random.default_rng(options.seed).permutation(sum(sizes))
    trained = len(order) - min(_MAX_HELD_OUT, max(1, len(order) // 30))
    crops = torch.from_numpy(_shuffled(sources, order)).to(device)
    chances = np.repeat(np.power(sizes, _SOURCE_POWER - 1), sizes)[order[:trained]]
    teacher = None if teacher is None else as_embedder(teacher)
    dimensions = teacher.dimensions if teacher else objectives.Identification.DIMENSIONS
    student = Student(dimensions, options.width, options.size).to(device)
    objective: objectives.Objective
    if teacher is None:
        people = torch.from_numpy(_people(sources)[order]).to(device)
        objective = objectives.Identification(crops, options.size, people)
    else:
        objective = objectives.Distillation(crops, student, trained, teacher)
    objective.to(device)
    resumable = None if checkpoint is None else Path(checkpoint)
    steps = loop.fit(student, objective, torch.from_numpy(chances).to(device), options, resumable, progress)

    rows = torch.arange(len(order), device=device)
    unwhiten = whitening.whiten(student, map(objective.plain_views, rows[: min(trained, 8192)].split(256)))
    model = quantize.quantized(
        export.to_onnx(student), as_numpy(objective.plain_views(rows[: min(trained, 512)]))
    )
    vectors = Network(model).run({INPUT: as_numpy(objective.plain_views(rows[trained:]))})[0]
    figures = objective.evaluate(unwhiten(torch.from_numpy(vectors).to(device)), rows[trained:])
    counts = {"faces": trained, "held_out": len(order) - trained, "steps": steps}
    with written_whole(out) as draft:
        draft.write_bytes(export.with_metadata(model, {**(metadata or {}), **counts, **figures}))
    return Embedder(out)


def _shuffled(sources: Sequence[FaceCrops], order: Ints) -> UInt8:
    """All crops in this order, as (N, 3, H, W), without a second copy of them in memory."""
    planes = np.empty((len(order), 3, *sources[0].crops.shape[1:3]), np.uint8)
    places = np.split(order.argsort(), np.cumsum([len(source.crops) for source in sources])[:-1])
    for source, rows in zip(sources, places, strict=True):
        planes[rows] = source.crops.transpose(0, 3, 1, 2)
    return planes


def _device(torch: Any, name: str | None) -> Any:
    try:
        return torch.zeros(1, device=name or ("cuda" if torch.cuda.is_available() else "cpu")).device
    except (RuntimeError, AssertionError) as error:
        raise ValueError(f"device: cannot use {name!r} ({str(error).splitlines()[0]})") from None


def _people(sources: Sequence[FaceCrops]) -> np.ndarray[Any, Any]:
    names = [name for source in sources for name in source.people]
    if "" in names or len(set(names)) < 2:
        raise ValueError("without a teacher, expected a folder of photos per person, for two people or more")
    return np.unique(names, return_inverse=True)[1]
