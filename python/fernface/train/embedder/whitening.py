"""Evening out a student's vectors.

Their largest axes hold what many people share, such as age. Left as they are, strangers of one
group would score nearly as high as one person does.
"""

from collections.abc import Callable, Iterable

import torch

from fernface.train.embedder.student import Student

# Added to each variance, in units of their mean, so that axes of noise are not blown up.
_RIDGE = 2.0


def whiten(student: Student, batches: Iterable[torch.Tensor]) -> Callable[[torch.Tensor], torch.Tensor]:
    """Fold the whitening of these views' vectors into the last layer, and return what undoes it."""
    with torch.no_grad():
        vectors = torch.cat([student(views)[0] for views in batches])
        mean = vectors.mean(0)
        variances, axes = torch.linalg.eigh(vectors.T.cov())
        spreads = (variances + _RIDGE * variances.mean() + 1e-12).sqrt()
        # Turned back to the old axes, which keeps the values alike in range for 8 bits.
        matrix = axes / spreads @ axes.T
        head = student.head
        head.weight.copy_(torch.tensordot(matrix, head.weight, 1))
        head.bias.copy_(matrix @ (head.bias - mean))
    return lambda whitened: whitened @ (axes * spreads @ axes.T) + mean
