"""What a student is taught: a teacher's vectors, or who is who."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from fernface.embedding import Embedder
from fernface.embedding.templates import five_points
from fernface.geometry import similarity
from fernface.train.common.precision import autocast
from fernface.train.embedder import augment
from fernface.train.embedder.crops import TEMPLATE
from fernface.train.embedder.hints import make_hints
from fernface.train.embedder.student import Student
from fernface.train.embedder.teacher import Teacher

_WHOLE_CROP = (1.0, 0.0, 0.0)
# Errors of alignment, in units of half the crop.
_JITTER, _SHARED_JITTER = 0.03, 0.012
# The chances that a face is blended with a second one, and a third, once real faces have become familiar.
_BLENDS, _BLENDING_EPOCHS = (0.6, 0.25), 10
_DEFORMATION = 0.05


class Objective(nn.Module):
    """Draws examples for a student, and gives its loss on them."""

    def __init__(self, crops: Tensor, size: int) -> None:
        super().__init__()
        self.crops = crops  # (N, 3, H, W) uint8
        self.size = size  # of the student's views

    def plain_views(self, rows: Tensor) -> Tensor:
        return augment.view(self.crops[rows].float(), self.size, _WHOLE_CROP)

    def examples(self, rows: Tensor, epochs: Tensor) -> tuple[Tensor, list[Tensor]]:
        """Two views of each of these faces, and their targets, after so many passes over all faces."""
        raise NotImplementedError

    def forward(self, vectors: Tensor, maps: list[Tensor], targets: list[Tensor], done: Tensor) -> Tensor:
        """The loss, when this share of training is done."""
        raise NotImplementedError

    def evaluate(self, vectors: Tensor, rows: Tensor) -> dict[str, float]:
        """Named figures for the vectors of faces that were kept out of training."""
        raise NotImplementedError


class Distillation(Objective):
    """Predict the teacher's vector, and its hints, by least squares.

    Each face is seen once as the teacher sees it, and once mirrored, misaligned and perhaps degraded. So
    the student learns the teacher's mirror average, and its vector shrinks where a face tells it little.
    """

    def __init__(self, crops: Tensor, student: Student, trained: int, teacher: Embedder) -> None:
        super().__init__(crops, student.size)
        self._teacher_size = teacher.size
        frame = similarity(2 * five_points(teacher.template) - 1, 2 * five_points(TEMPLATE) - 1)
        self._frame = (frame.scale, *frame.translation.tolist())
        self._partners = augment.look_alikes(crops[:trained])
        views = self._teacher_views(crops[: min(trained, 2048 if crops.is_cuda else 256)].float())
        self._teacher = Teacher(teacher, views[:16])
        self._hint_names, self.hints = make_hints(self._teacher, student, views, self._frame)
        vectors = self._vectors(views)
        self.centre = nn.Buffer(vectors.mean(0))
        self.spread = nn.Buffer((vectors - self.centre).std() + 1e-12)

    def examples(self, rows: Tensor, epochs: Tensor) -> tuple[Tensor, list[Tensor]]:
        faces, partner = self.crops[rows].float(), rows
        for chance in _BLENDS:
            choice = torch.randint(self._partners.shape[1], rows.shape, device=rows.device)
            partner = self._partners[partner, choice]
            faces = augment.blend(
                faces, self.crops[partner].float(), chance * (epochs / _BLENDING_EPOCHS).clamp(max=1)
            )
        faces = augment.mirror_some(augment.relight(faces))
        field = augment.deformation(faces, _DEFORMATION)
        shared = augment.view(faces, faces.shape[-1], _WHOLE_CROP, field, _SHARED_JITTER)
        vectors, maps = self._teacher(self._teacher_views(shared), self._hint_names)
        other = augment.degrade(augment.view(faces, self.size, _WHOLE_CROP, field, _JITTER).flip(3))
        with autocast(rows.device):
            hints = [hint.target(found) for hint, found in zip(self.hints, maps, strict=True)]
        views = torch.cat([augment.view(shared, self.size, _WHOLE_CROP), other])
        return views, [((vectors - self.centre) / self.spread).repeat(2, 1), *hints]

    def forward(self, vectors: Tensor, maps: list[Tensor], targets: list[Tensor], done: Tensor) -> Tensor:
        hints = zip(self.hints, maps, targets[1:], strict=False)  # a teacher may have none
        errors = sum(hint(found[: len(target)], target) for hint, found, target in hints)
        return functional.mse_loss(vectors, targets[0]) + (1 - done) ** 1.5 * errors

    def evaluate(self, vectors: Tensor, rows: Tensor) -> dict[str, float]:
        views = self._teacher_views(self.crops[rows].float())
        both = (self._vectors(views) + self._vectors(views.flip(3))) / 2
        return {"teacher_agreement": functional.cosine_similarity(vectors, both - self.centre).mean().item()}

    def _teacher_views(self, faces: Tensor) -> Tensor:
        return augment.view(faces, self._teacher_size, self._frame)

    def _vectors(self, views: Tensor) -> Tensor:
        return torch.cat([self._teacher(batch)[0] for batch in views.split(16)])


class Identification(Objective):
    """Tell the people apart by a margin in cosine (CosFace, Wang et al. 2018)."""

    DIMENSIONS = 128
    _SCALE, _MARGIN = 32.0, 0.3

    def __init__(self, crops: Tensor, size: int, people: Tensor) -> None:
        super().__init__(crops, size)
        self._people = people
        self.centres = nn.Parameter(torch.randn(int(people.max()) + 1, self.DIMENSIONS))

    def examples(self, rows: Tensor, epochs: Tensor) -> tuple[Tensor, list[Tensor]]:
        rows = rows.repeat(2)
        views = augment.view(
            augment.relight(self.crops[rows].float()), self.size, _WHOLE_CROP, jitter=_JITTER
        )
        return augment.degrade(augment.mirror_some(views)), [self._people[rows]]

    def forward(self, vectors: Tensor, maps: list[Tensor], targets: list[Tensor], done: Tensor) -> Tensor:
        cosines, (people,) = self._cosines(vectors), targets
        margins = torch.zeros_like(cosines).scatter_(1, people[:, None], self._MARGIN)
        return functional.cross_entropy(self._SCALE * (cosines - margins), people)

    def evaluate(self, vectors: Tensor, rows: Tensor) -> dict[str, float]:
        return {"accuracy": (self._cosines(vectors).argmax(1) == self._people[rows]).float().mean().item()}

    def _cosines(self, vectors: Tensor) -> Tensor:
        return functional.normalize(vectors) @ functional.normalize(self.centres).T
