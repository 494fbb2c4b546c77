"""The training loop, its clock and its checkpoints."""

import pickle
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

import torch

from fernface.files import written_whole
from fernface.progress import Progress
from fernface.train.embedder import augment
from fernface.train.embedder.objectives import Distillation, Objective
from fernface.train.embedder.options import EmbedderOptions
from fernface.train.embedder.student import Student
from fernface.train.optimizer import Optimizer
from fernface.train.precision import has_bfloat16

_CHECKPOINT_SECONDS = 60
_REUSE, _POOL = 3, 60_000


def fit(
    student: Student,
    objective: Objective,
    chances: torch.Tensor,
    options: EmbedderOptions,
    checkpoint: Path | None,
    progress: Progress,
) -> int:
    """Train on faces drawn by `chances`, and return the number of steps taken in all."""
    learners = torch.nn.ModuleList([student, objective])
    steps, seconds = _resume(learners, checkpoint) if checkpoint and checkpoint.exists() else (0, 0.0)
    hidden = [filters for filters in student.layers[1:].parameters() if filters.ndim == 4]
    optimizer = Optimizer(learners.parameters(), hidden)
    on_gpu, halves = chances.is_cuda, has_bfloat16(chances.device)
    batch = options.batch or (1024 if on_gpu else 128)
    examples, network = objective.examples, student.train()
    if on_gpu:
        examples, network = torch.compile(examples, dynamic=False), torch.compile(student, dynamic=False)
    elif isinstance(objective, Distillation):
        examples = _Replay(examples)
    bounds = (chances.double().cumsum(0) / chances.double().sum())[:-1].float()

    def step() -> None:
        with torch.no_grad():
            views, targets = examples(torch.searchsorted(bounds, torch.rand(batch, device=bounds.device)))
        learners.zero_grad()
        with torch.autocast(bounds.device.type, torch.bfloat16, enabled=halves, cache_enabled=False):
            vectors = network(views.contiguous(memory_format=torch.channels_last))
        objective(vectors, targets).backward()
        optimizer.step()

    run = _captured(step) if on_gpu else step
    limit = 60 * (options.minutes or float("inf"))
    start, saved = time.monotonic() - seconds, seconds
    while (done := max(steps / options.steps, seconds / limit)) < 1:
        optimizer.schedule(done)
        run()
        if on_gpu:
            torch.cuda.synchronize()  # or the clock would run ahead of the work
        steps, seconds = steps + 1, time.monotonic() - start
        progress("Training", round(1000 * done), 1000)
        if checkpoint and seconds - saved > _CHECKPOINT_SECONDS:
            saved = seconds
            _save(learners, steps, seconds, checkpoint)
    if checkpoint:
        _save(learners, steps, seconds, checkpoint)
    student.eval()
    return steps


class _Replay:
    """On a CPU, labelling a view costs more than learning from it, so each is used several times."""

    def __init__(self, examples: Callable[[torch.Tensor], tuple[torch.Tensor, torch.Tensor]]) -> None:
        self._examples = examples
        self._pool: deque[tuple[torch.Tensor, torch.Tensor]] = deque(maxlen=_POOL)

    def __call__(self, rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        # All are new until there is enough to choose from.
        fresh = len(rows) if len(self._pool) < 30 * len(rows) else -(-len(rows) // _REUSE)
        views, targets = self._examples(rows[:fresh])
        chosen = list(zip(views.round().byte(), targets, strict=True))
        self._pool.extend(chosen)
        chosen += [self._pool[row] for row in torch.randint(len(self._pool), (len(rows) - fresh,)).tolist()]
        views, targets = map(torch.stack, zip(*chosen, strict=True))
        return augment.mirror_some(views).float(), targets


def _captured(step: Callable[[], None]) -> Callable[[], None]:
    """A step is hundreds of small kernels: a CUDA graph launches them as one."""
    torch.backends.cudnn.benchmark = True
    stream = torch.cuda.Stream()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        for _ in range(3):  # compiles and allocates; the rates are still zero
            step()
    torch.cuda.current_stream().wait_stream(stream)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph, stream=stream):
        step()
    return graph.replay


def _save(learners: torch.nn.Module, steps: int, seconds: float, checkpoint: Path) -> None:
    with written_whole(checkpoint) as draft, draft.open("wb") as file:
        torch.save({"weights": learners.state_dict(), "steps": steps, "seconds": seconds}, file)


def _resume(learners: torch.nn.Module, checkpoint: Path) -> tuple[int, float]:
    """The optimiser's averages are not kept: they refill within a hundred steps."""
    try:
        state = torch.load(checkpoint, "cpu", weights_only=True)
        learners.load_state_dict(state["weights"])
        return int(state["steps"]), float(state["seconds"])
    except (pickle.UnpicklingError, RuntimeError, LookupError, TypeError, EOFError):
        raise ValueError(f"{checkpoint}: not a checkpoint of a run with these options") from None
