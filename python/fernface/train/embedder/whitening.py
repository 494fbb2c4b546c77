"""The last layer of a trained student: its vectors whitened, shortened, and given a constant value.

Their largest axes hold what many people share, such as age. Left as they are, strangers of one group would
score nearly as high as one person does. A vector's length tells how much the student could see in a face,
and would be lost at unit length: the constant then keeps it, as its inverse, for the calibration to read.
"""

from collections.abc import Callable, Iterable

import torch
from torch import Tensor, nn

from fernface.train.embedder.student import Student

_MOST_VALUES = 256
# Added to each variance, in units of their mean, so that axes of noise are not blown up.
_RIDGE = 2.0
# As a share of the usual length. It adds its square to every cosine.
_CONSTANT = 0.1


def whiten(student: Student, batches: Iterable[Tensor]) -> Callable[[Tensor], Tensor]:
    """Fold the whitening of these views' vectors into the last layer, and return what undoes it."""
    with torch.no_grad():
        vectors = torch.cat([student(views)[0] for views in batches])
        mean = vectors.mean(0)
        variances, axes = torch.linalg.eigh(vectors.T.cov())
        spreads = (variances + _RIDGE * variances.mean() + 1e-12).sqrt()
        kept = (axes / spreads).T[1 - _MOST_VALUES :]
        # A random turn leaves the values alike in range, for 8 bits.
        turn = torch.randn(len(kept), len(kept), generator=torch.Generator().manual_seed(0))
        matrix = nn.functional.pad(torch.linalg.qr(turn).Q.to(kept) @ kept, (0, 0, 0, 1))
        bias = matrix @ (student.head.bias - mean)
        bias[-1] = _CONSTANT * ((vectors - mean) @ matrix.T).norm(dim=1).median()
        student.head.weight = nn.Parameter(torch.tensordot(matrix, student.head.weight, 1))
        student.head.bias = nn.Parameter(bias)
    return lambda whitened: whitened @ torch.linalg.pinv(matrix).T + mean
