"""Random views of a batch of faces, (N, 3, H, W) in 0..255, made on the training device.

`blend` and `deformation` invent new people, whom teacher and student both see (Beyer et al. 2022).
The student alone also meets poor alignment and `degrade`, and so learns to see through them.
"""

import torch
from torch import Tensor
from torch.nn import functional


def look_alikes(crops: Tensor, count: int = 128, among: int = 16384) -> Tensor:
    """For each uint8 crop, others like it in pose and lighting: blends of those look real.

    Each is sought in a block of about `among` crops, so that the time is linear in their number.
    """
    small = torch.cat([functional.avg_pool2d(part.float().mean(1), 4) for part in crops.split(1024)])
    small = small[:, 5:-4, 5:-5].flatten(1)
    small = functional.normalize(small - small.mean(1, keepdim=True))
    blocks = torch.arange(len(crops), device=crops.device).tensor_split(max(1, len(crops) // among))
    count = min(count, len(crops) - 1)
    return torch.cat(
        [
            rows[(part @ small[rows].T).topk(count + 1).indices[:, 1:]]
            for rows in blocks
            for part in small[rows].split(1024)
        ]
    )


def blend(first: Tensor, second: Tensor, chance: Tensor) -> Tensor:
    """Some parts from one face and some from the other, with smooth seams."""
    tint = (first.mean((2, 3), keepdim=True) + 8) / (second.mean((2, 3), keepdim=True) + 8)
    second = second * tint ** _uniform(first, 0.3, 1)
    field = _smooth_noise(first, 1, 6, first.shape[-1])
    field = (field + field.flip(3)) * _uniform(first, 0, 1) ** 2 * 2
    share = (_uniform(first, -0.15, 0.75) + field).clamp(-0.15, 1.15)
    return first + (second - first) * share * _chance(first, chance)


def relight(faces: Tensor) -> Tensor:
    """Another exposure, white balance, saturation, side light and sharpness."""
    amount = _uniform(faces, 0, 1)
    x = (faces / 255).clamp(1e-3, 1) ** (_normal(faces, 0.3) * amount - 0.05).exp()
    gain = _normal(faces, 0.25) + _normal(faces, 0.08, channels=3)
    x = x * ((gain + 0.25 * _smooth_noise(faces, 1, 3, faces.shape[-1])) * amount).exp()
    grey = x.mean(1, keepdim=True)
    x = grey + (x - grey) * _uniform(faces, 0.6, 1.25) * _chance(faces, 0.93)
    x = x + (x - _blurred(x)) * _uniform(faces, 0, 2) * _chance(faces, 0.5)
    return 255 * x.clamp(0, 1)


def deformation(faces: Tensor, amount: float) -> Tensor:
    """A smooth, mostly symmetric displacement, (N, 2, 28, 28) in units of half the crop."""
    field = _smooth_noise(faces, 2, 7, 28) + 1.5 * _smooth_noise(faces, 2, 3, 28)
    mirrored = torch.cat([-field[:, :1], field[:, 1:]], 1).flip(3)
    return (field + 0.7 * mirrored) * _uniform(faces, 0, amount) * _chance(faces, 0.75)


def view(
    faces: Tensor, size: int, frame: tuple[float, ...], field: Tensor | None = None, jitter: float = 0
) -> Tensor:
    """Resample to `size`. `frame` is the zoom and the (x, y) shift from the view into the crop."""
    zoom, shift_x, shift_y = frame
    if (
        size == faces.shape[-1]
        and field is None
        and not jitter
        and abs(zoom - 1) + abs(shift_x) + abs(shift_y) < 1e-6
    ):
        return faces
    steps = (torch.arange(size, device=faces.device) * 2 + 1) / size - 1
    x, y = steps[None, None, None, :], steps[None, None, :, None]
    error = jitter * _uniform(faces, 0.2, 1.4)
    scale, turn = zoom * (1 + _normal(faces, 1) * error), _normal(faces, 1) * error
    across = scale * x - turn * y + shift_x + _normal(faces, 0.8) * error
    down = turn * x + scale * y + shift_y + _normal(faces, 0.8) * error
    grid = torch.cat([across, down], 1)
    if field is not None:
        grid = grid + _sample(field, grid)
    return _sample(faces, grid)


def degrade(faces: Tensor) -> Tensor:
    """Some faces masked, partly covered, blurred, dark or noisy. About half stay as they are."""
    steps = (torch.arange(faces.shape[-1], device=faces.device) + 0.5) / faces.shape[-1]
    x, y = steps[None, None, None, :], steps[None, None, :, None]
    cloth = _uniform(faces, 10, 230) + _normal(faces, 25, 3) + 25 * _smooth_noise(faces, 1, 5, len(steps))
    across = (x - _uniform(faces, 0.45, 0.55)) / _uniform(faces, 0.3, 0.42)
    mask = (across.abs() < 1) & (y > _uniform(faces, 0.52, 0.66) + 0.12 * across.abs())
    patch = (x - _uniform(faces, 0.1, 0.9)).abs() < _uniform(faces, 0.08, 0.3)
    patch = patch & ((y - _uniform(faces, 0.2, 1)).abs() < _uniform(faces, 0.06, 0.2))
    faces = torch.where(mask & _chance(faces, 0.05) | patch & _chance(faces, 0.08), cloth, faces)
    sigma = 0.005 * 8 ** _uniform(faces, 0, 1) ** 1.5 * _chance(faces, 0.22) + 1e-4
    gaussian = (-0.5 * ((x - y) / sigma) ** 2).softmax(3)
    faces = gaussian @ faces @ gaussian.mT
    faces = faces * 0.08 ** (_uniform(faces, 0, 1) * _chance(faces, 0.1))
    noise = torch.randn_like(faces[:, :1]) * _uniform(faces, 0, 7) * _chance(faces, 0.25)
    return (faces + noise).clamp(0, 255)


def mirror_some(faces: Tensor) -> Tensor:
    return torch.where(_chance(faces, 0.5), faces.flip(3), faces)


def _sample(source: Tensor, grid: Tensor) -> Tensor:
    return functional.grid_sample(
        source, grid.permute(0, 2, 3, 1), padding_mode="border", align_corners=False
    )


def _blurred(faces: Tensor) -> Tensor:
    x = functional.pad(faces, (1, 1, 1, 1), "replicate")
    x = x[..., :-2] + 2 * x[..., 1:-1] + x[..., 2:]
    return (x[:, :, :-2] + 2 * x[:, :, 1:-1] + x[:, :, 2:]) / 16


def _smooth_noise(like: Tensor, channels: int, knots: int, size: int) -> Tensor:
    """Gaussian bumps of random height on a grid of knots; the spread is about 0.6."""
    places = torch.linspace(0, knots - 1, size, device=like.device)[:, None]
    bumps = (-1.5 * (places - torch.arange(knots, device=like.device)) ** 2).exp()
    bumps = bumps / bumps.sum(1, keepdim=True)
    return bumps @ torch.randn(len(like), channels, knots, knots, device=like.device) @ bumps.T


def _uniform(like: Tensor, low: float, high: float) -> Tensor:
    return low + (high - low) * torch.rand(len(like), 1, 1, 1, device=like.device)


def _normal(like: Tensor, spread: float, channels: int = 1) -> Tensor:
    return spread * torch.randn(len(like), channels, 1, 1, device=like.device)


def _chance(like: Tensor, probability: Tensor | float) -> Tensor:
    return _uniform(like, 0, 1) < probability
