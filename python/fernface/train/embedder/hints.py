"""Hints (Romero et al. 2015): the student also learns to predict some of the teacher's feature maps.

Most of a map has no bearing on the teacher's vector. So its channels and positions are weighted by
sensitivity: the mean square gradient of a random projection of the unit vector.
"""

from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from fernface.train.embedder.student import TAPS, WINDOW_LEFT, WINDOW_SIDE, WINDOW_TOP, Student
from fernface.train.embedder.teacher import Teacher


class Hint(nn.Module):
    """One map of the teacher's, with its gradients, and the student's map that is to predict it.

    `frame` is the zoom and the (x, y) shift from the teacher's view into the student's.
    """

    def __init__(
        self, features: Tensor, gradients: Tensor, learner: Tensor, frame: tuple[float, ...]
    ) -> None:
        super().__init__()
        self.adapter = nn.Conv2d(learner.shape[1], features.shape[1], 1)
        rows = gradients.movedim(1, 3).flatten(0, 2).double()
        variances, axes = torch.linalg.eigh((rows.T @ rows).cpu())
        root = ((axes * variances.clamp(min=0).sqrt()) @ axes.T).to(features)[..., None, None]
        mean = features.mean((0, 2, 3), keepdim=True)
        root /= functional.conv2d(features - mean, root).std() + 1e-12
        zoom, shift_x, shift_y = frame
        across, down = (
            _interpolation(start, learner.shape[2], features.shape[2], zoom, shift).to(features)
            for start, shift in ((WINDOW_LEFT, shift_x), (WINDOW_TOP, shift_y))
        )
        weights = gradients.square().mean((0, 1))
        weights = down @ (weights + weights.flip(1)) @ across.T
        # Buffers, so that a resumed run keeps its targets.
        self.mean, self.root, self.resampling = map(nn.Buffer, (mean, root, torch.kron(down, across)))
        self.weights = nn.Buffer(weights / (weights.mean() + 1e-30))

    def target(self, features: Tensor) -> Tensor:
        """The teacher's map at the student's positions, with its channels weighted."""
        rows = self.resampling @ (features - self.mean).movedim(1, 3).flatten(1, 2)
        return (rows @ self.root.flatten(1).T).unflatten(1, self.weights.shape).movedim(3, 1)

    def forward(self, learner: Tensor, target: Tensor) -> Tensor:
        return ((self.adapter(learner).float() - target).square() * self.weights).mean()


def make_hints(
    teacher: Teacher, student: Student, views: Tensor, frame: tuple[float, ...]
) -> tuple[list[str], nn.ModuleList]:
    """The names of the teacher's maps and a `Hint` for each, measured on these views of the teacher's."""
    names = teacher.choose_hints(views[:1], TAPS)
    if not names:
        return [], nn.ModuleList()
    features, gradients = [], []
    for batch in views.split(16):
        vectors, maps = teacher(batch.clone().requires_grad_(), names)
        # Scaled up, since the gradients of a unit vector are too small for 16-bit floats.
        projection = 1024 * (functional.normalize(vectors) * torch.randn_like(vectors)).sum()
        gradients.append(torch.autograd.grad(projection, maps))
        features.append([found.detach() for found in maps])
    with torch.no_grad():
        _, learners = student.eval()(views.new_zeros(1, 3, student.size, student.size))
    joined = (
        [torch.cat(parts).float() for parts in zip(*batches, strict=True)]
        for batches in (features, gradients)
    )
    return names, nn.ModuleList(map(partial(Hint, frame=frame), *joined, learners, strict=True))


def _interpolation(start: float, cells: int, side: int, zoom: float, shift: float) -> Tensor:
    """The (cells, side) matrix that samples a row of the teacher's map at the student's cells."""
    # Padded, strided convolutions centre each cell on its first pixel.
    in_crop = 2 * (start + WINDOW_SIDE * torch.arange(cells) / cells) - 1
    in_map = ((in_crop - shift) / zoom + 1) / 2 * side
    return (1 - (in_map[:, None] - torch.arange(side)).abs()).clamp(min=0)
