"""The training loop, its clock and its checkpoints."""

import pickle
import time
from pathlib import Path

import torch
from torch import Tensor

from fernface._support.files import written_whole
from fernface._support.progress import Progress
from fernface.train.common.optimizer import Optimizer
from fernface.train.common.precision import autocast
from fernface.train.embedder.objectives import Objective
from fernface.train.embedder.options import EmbedderOptions
from fernface.train.embedder.student import Student

_CHECKPOINT_SECONDS = 60
_MUON_RATE, _ADAM_RATE = 0.012, 0.01


def fit(
    student: Student,
    objective: Objective,
    chances: Tensor,
    options: EmbedderOptions,
    checkpoint: Path | None,
    progress: Progress,
) -> int:
    """Train on faces drawn by `chances`, and return the number of steps taken in all."""
    device, learners = chances.device, torch.nn.ModuleList([student.train(), objective])
    steps, seconds = _resume(learners, checkpoint) if checkpoint and checkpoint.exists() else (0, 0.0)
    # All but the first layer and the depthwise ones.
    dense = [filters for filters in student.parameters() if filters.ndim == 4 and filters.shape[1] > 3]
    optimizer = Optimizer(learners.parameters(), dense, muon_rate=_MUON_RATE, adam_rate=_ADAM_RATE)
    faces = (options.batch or (1024 if chances.is_cuda else 48)) // 2
    bounds = (chances.double().cumsum(0) / chances.double().sum())[:-1].float()

    def loss(views: Tensor, targets: list[Tensor], done: Tensor) -> Tensor:
        with autocast(device):
            return objective(*student(views), targets, done)

    draw, measure = (torch.compile(f, disable=not chances.is_cuda) for f in (objective.examples, loss))
    limit = 60 * (options.minutes or float("inf"))
    start, saved = time.monotonic() - seconds, seconds
    with torch.backends.cudnn.flags(enabled=True, benchmark=True):
        while (done := max(steps / options.steps, seconds / limit)) < 1:
            with torch.no_grad():
                rows = torch.searchsorted(bounds, torch.rand(faces, device=device))
                views, targets = draw(rows, torch.full((), steps * faces / len(chances), device=device))
            learners.zero_grad()
            measure(views, targets, torch.full((), done, device=device)).backward()
            optimizer.schedule(done)
            optimizer.step()
            if steps == 0:  # compiling is not training
                start = time.monotonic()
            steps, seconds = steps + 1, time.monotonic() - start
            progress("Training", round(1000 * done), 1000)
            if checkpoint and seconds - saved > _CHECKPOINT_SECONDS:
                saved = seconds
                _save(learners, steps, seconds, checkpoint)
    if checkpoint:
        _save(learners, steps, seconds, checkpoint)
    student.eval()
    return steps


def _save(learners: torch.nn.Module, steps: int, seconds: float, checkpoint: Path) -> None:
    with written_whole(checkpoint) as draft, draft.open("wb") as file:
        torch.save({"weights": learners.state_dict(), "steps": steps, "seconds": seconds}, file)


def _resume(learners: torch.nn.Module, checkpoint: Path) -> tuple[int, float]:
    """The optimiser's averages are not kept: they refill within a hundred steps."""
    try:
        state = torch.load(checkpoint, "cpu", weights_only=True)
        learners.load_state_dict(state["weights"])
        return int(state["steps"]), float(state["seconds"])
    except pickle.UnpicklingError, RuntimeError, LookupError, TypeError, EOFError:
        raise ValueError(f"{checkpoint}: not a checkpoint of a run with these options") from None
