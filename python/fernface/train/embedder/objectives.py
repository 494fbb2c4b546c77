"""What a student is taught: a teacher's vectors, or who is who."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

from fernface.embedding import Embedder
from fernface.embedding.templates import five_points
from fernface.geometry import similarity
from fernface.train.embedder import augment
from fernface.train.embedder.crops import TEMPLATE
from fernface.train.embedder.teacher import runner

_WHOLE_CROP = (1.0, 0.0, 0.0)
_STUDENT_JITTER, _TEACHER_JITTER = 0.04, 0.012


class Objective(nn.Module):
    """`examples` draws views and their targets for some faces; calling it gives the loss."""

    dimensions: int
    examples: Callable[[Tensor], tuple[Tensor, Tensor]]

    def __init__(self, crops: Tensor, size: int) -> None:
        super().__init__()
        self.crops = crops  # (N, 3, H, W) uint8
        self.size = size  # of the student's views

    def plain_views(self, rows: Tensor) -> Tensor:
        return augment.view(self.crops[rows].float(), self.size, _WHOLE_CROP)

    def judge(self, vectors: Tensor, rows: Tensor) -> dict[str, float]:
        """Named figures for the vectors of faces that were kept out of training."""
        raise NotImplementedError


class Distillation(Objective):
    """Point the way that the teacher's vector does, as seen from the mean face's."""

    def __init__(self, crops: Tensor, size: int, trained: int, teacher: Embedder) -> None:
        super().__init__(crops, size)
        self.dimensions = teacher.dimensions
        self._size = teacher.size
        frame = similarity(2 * five_points(teacher.template) - 1, 2 * five_points(TEMPLATE) - 1)
        self._frame = (frame.scale, *frame.translation.tolist())
        self._partners = augment.look_alikes(crops[:trained])
        self._teacher = runner(teacher, augment.view(crops[:96].float(), self._size, self._frame).round())
        sample = torch.randperm(trained, device=crops.device)[: 4096 if crops.is_cuda else 256]
        self._centre = self._plain_vectors(sample).mean(0)

    def examples(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        faces, partner = self.crops[rows].float(), rows
        for chance in (0.85, 0.35):
            choice = torch.randint(self._partners.shape[1], rows.shape, device=rows.device)
            partner = self._partners[partner, choice]
            faces = augment.blend(faces, self.crops[partner].float(), chance)
        faces = augment.relight(faces)
        field = augment.deformation(faces, 0.055)
        # Mirrored and jittered apart, so the student learns the teacher's average over both.
        shown = augment.mirror_some(augment.view(faces, self._size, self._frame, field, _TEACHER_JITTER))
        views = augment.mirror_some(augment.view(faces, self.size, _WHOLE_CROP, field, _STUDENT_JITTER))
        return augment.degrade(views), functional.normalize(self._teacher(shown) - self._centre)

    def forward(self, vectors: Tensor, targets: Tensor) -> Tensor:
        return (functional.normalize(vectors) - targets).square().sum(1).mean()

    def judge(self, vectors: Tensor, rows: Tensor) -> dict[str, float]:
        both = (self._plain_vectors(rows) + self._plain_vectors(rows, mirrored=True)) / 2
        return {"teacher_agreement": functional.cosine_similarity(vectors, both - self._centre).mean().item()}

    def _plain_vectors(self, rows: Tensor, mirrored: bool = False) -> Tensor:
        views = (augment.view(self.crops[part].float(), self._size, self._frame) for part in rows.split(256))
        return torch.cat([self._teacher(view.flip(3) if mirrored else view) for view in views])


class Identification(Objective):
    """Tell the people apart by a margin in cosine (CosFace, Wang et al. 2018)."""

    dimensions = 128
    _SCALE, _MARGIN = 32.0, 0.3

    def __init__(self, crops: Tensor, size: int, people: Tensor) -> None:
        super().__init__(crops, size)
        self._people = people
        self.centres = nn.Parameter(torch.randn(int(people.max()) + 1, self.dimensions, device=crops.device))

    def examples(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        faces = augment.relight(self.crops[rows].float())
        views = augment.view(faces, self.size, _WHOLE_CROP, jitter=_STUDENT_JITTER)
        return augment.degrade(augment.mirror_some(views)), self._people[rows]

    def forward(self, vectors: Tensor, people: Tensor) -> Tensor:
        cosines = self._cosines(vectors)
        margins = torch.zeros_like(cosines).scatter_(1, people[:, None], self._MARGIN)
        return functional.cross_entropy(self._SCALE * (cosines - margins), people)

    def judge(self, vectors: Tensor, rows: Tensor) -> dict[str, float]:
        return {"accuracy": (self._cosines(vectors).argmax(1) == self._people[rows]).float().mean().item()}

    def _cosines(self, vectors: Tensor) -> Tensor:
        return functional.normalize(vectors) @ functional.normalize(self.centres).T
