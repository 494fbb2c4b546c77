"""The two networks that follow the fern scan, trained with PyTorch."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn import functional

from fernface.arrays import Float32
from fernface.train.detector.crops import CropPlanner, Jitter
from fernface.train.detector.scan import Arrays
from fernface.train.precision import has_bfloat16

_OUTPUTS = 16  # the core's channel block; the first six are used
_BATCH, _FACES = 256, 96
_STEPS_PER_DRAW = 32


class Design(NamedTuple):
    side: int
    layers: tuple[tuple[int, int, int, int], ...]  # kernel, stride, padding, channels
    jitter: Jitter


SIFTER = Design(
    32, ((4, 2, 1, 16), (3, 2, 1, 32), (3, 2, 1, 32), (4, 1, 0, 64)), Jitter(0.075, 0.15, 0.15, 0.35)
)
JUDGE = Design(
    48,
    (
        (4, 2, 1, 16),
        (3, 2, 1, 32),
        (3, 1, 1, 32),
        (3, 2, 1, 64),
        (3, 1, 1, 64),
        (3, 2, 1, 64),
        (3, 1, 0, 128),
    ),
    Jitter(0.055, 0.1, 0.17, 0.04),
)


class Network(torch.nn.Module):
    """Weights are kept as matrices, which Muon needs, in the order that the core reads."""

    def __init__(self, design: Design) -> None:
        super().__init__()
        self.design = design
        channels = [3, *(layer[3] for layer in design.layers)]
        sizes = [
            (layer[3], layer[0] ** 2 * given) for layer, given in zip(design.layers, channels, strict=False)
        ]
        self.weights = torch.nn.ParameterList(torch.randn(size) / math.sqrt(size[1]) for size in sizes)
        self.norms = torch.nn.ModuleList(torch.nn.BatchNorm2d(count) for count in channels[1:])
        self.head = torch.nn.Linear(channels[-1], _OUTPUTS)
        torch.nn.init.zeros_(self.head.weight)

    def forward(self, crops: Any) -> Any:
        x = crops.permute(0, 3, 1, 2)
        with torch.autocast("cpu", enabled=has_bfloat16(x.device)):
            for (kernel, stride, padding, count), weight, norm in zip(
                self.design.layers, self.weights, self.norms, strict=True
            ):
                filters = weight.view(count, kernel, kernel, -1).permute(0, 3, 1, 2)
                x = functional.conv2d(x, filters, None, stride, padding)
                x = norm(x.contiguous(memory_format=torch.channels_last)).relu_()
        return self.head(x.flatten(1).float())

    def arrays(self) -> Arrays:
        """The weights with batch normalisation folded in."""
        layers = []
        for weight, norm in zip(self.weights, self.norms, strict=True):
            scale = norm.weight / (norm.running_var + norm.eps).sqrt()
            layers.append((weight * scale[:, None], norm.bias - norm.running_mean * scale))
        shapes = [*(layer[:3] for layer in self.design.layers), (1, 1, 0)]
        arrays: Arrays = {
            "side": np.array([self.design.side], np.int32),
            "layers": np.array(shapes, np.int32),
        }
        for index, (weight, bias) in enumerate([*layers, (self.head.weight, self.head.bias)]):
            arrays[f"weights{index}"] = weight.detach().T.contiguous().numpy().astype(np.float16)
            arrays[f"biases{index}"] = bias.detach().numpy().copy()
        return arrays


def train_network(
    design: Design,
    planner: CropPlanner,
    negatives: Float32,
    steps: int,
    threads: int,
    report: Callable[[int], None],
) -> Arrays:
    """`negatives` are rows of photo, x, y, height and roll; what fooled it last is drawn most."""
    torch.manual_seed(planner.seed())
    torch.set_num_threads(threads)
    network = Network(design)
    others = [*network.norms.parameters(), *network.head.parameters()]
    optimisers = [
        torch.optim.Muon(network.weights.parameters(), lr=0.02, weight_decay=0.02),
        torch.optim.AdamW(others, lr=0.004, weight_decay=0.01),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 50, 1 - step / steps))
        for optimiser in optimisers
    ]
    difficulty, doubt = np.full(len(negatives), 0.1), np.full(planner.face_count, 0.2)
    near = Jitter(shift=0.05, scale=0.08, roll=0.15)
    for step in range(steps):
        if step % _STEPS_PER_DRAW == 0:
            report(step)
            chances = np.sqrt(difficulty) + 0.03
            draws = planner.random.choice(
                len(negatives), (_STEPS_PER_DRAW, _BATCH - _FACES), p=chances / chances.sum()
            )
            face_draws = planner.draw_faces((_STEPS_PER_DRAW, _FACES), np.sqrt(doubt) + 0.25)
        drawn = draws[step % _STEPS_PER_DRAW]
        faces = face_draws[step % _STEPS_PER_DRAW]
        plans, answers = planner.faces(faces, design.jitter)
        plans = np.concatenate([plans, planner.others(negatives[drawn], near)])
        crops = planner.pixels.crops(plans, design.side, planner.seed(), threads)
        outputs = network(torch.from_numpy(crops))
        beliefs = outputs[:, 0].detach().sigmoid().numpy()
        doubt[faces], difficulty[drawn] = (doubt[faces] + 1 - beliefs[:_FACES]) / 2, beliefs[_FACES:]
        _loss(outputs, torch.from_numpy(answers)).backward()
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
    return network.arrays()


def _loss(outputs: Any, answers: Any) -> Any:
    labels = (torch.arange(len(outputs)) < len(answers)).float()
    placing = functional.smooth_l1_loss(outputs[: len(answers), 1:6], answers, beta=0.05, reduction="none")
    weights = torch.tensor([0.6, 0.6, 0.3, 0.3, 0.4])
    return functional.binary_cross_entropy_with_logits(outputs[:, 0], labels) + placing.mean(0) @ weights
