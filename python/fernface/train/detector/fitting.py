"""Training one of the detector's networks, with online hard example mining."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from fernface._support.arrays import Float32, UInt8
from fernface.train.common.optimizer import Optimizer
from fernface.train.detector.crops import CropPlanner, Jitter
from fernface.train.detector.networks import Architecture, Network
from fernface.train.detector.scan import Arrays

_BATCH, _FACES = 256, 96
_STEPS_PER_DRAW = 32
_NEGATIVE_JITTER = Jitter(shift=0.05, scale=0.08, roll=0.15)


def train_network(
    architecture: Architecture,
    planner: CropPlanner,
    negatives: Float32,
    steps: int,
    threads: int,
    report: Callable[[int], None],
) -> Arrays:
    """The quantised network. `negatives` are rows of photo, x, y, height, roll and a first hardness."""
    torch.manual_seed(planner.seed())
    torch.set_num_threads(threads)
    network = Network(architecture)
    optimizer = Optimizer(
        network.parameters(),
        list(network.weights),
        muon_rate=0.02,
        adam_rate=0.004,
        decay=0.02,
        cool_down=0.9,
    )
    # Running means of the error on each example. Harder ones are drawn more often.
    negative_hardness, face_hardness = 0.3 * negatives[:, 5].astype(float), np.full(planner.face_count, 0.2)
    latest: list[UInt8] = []
    for step in range(steps):
        if step % _STEPS_PER_DRAW == 0:
            report(step)
            chances = np.sqrt(negative_hardness) + 0.02
            draws = planner.random.choice(
                len(negatives), (_STEPS_PER_DRAW, _BATCH - _FACES), p=chances / chances.sum()
            )
            face_draws = planner.draw_faces((_STEPS_PER_DRAW, _FACES), np.sqrt(face_hardness) + 0.25)
        drawn, faces = draws[step % _STEPS_PER_DRAW], face_draws[step % _STEPS_PER_DRAW]
        plans, targets = planner.faces(faces, architecture.jitter)
        plans = np.concatenate([plans, planner.negatives(negatives[drawn, :5], _NEGATIVE_JITTER)])
        crops = planner.pixels.crops(plans, architecture.side, architecture.span, planner.seed(), threads)
        latest = [*latest[-7:], crops]
        outputs = network(crops)
        probabilities = outputs[:, 0].detach().sigmoid().numpy()
        face_hardness[faces] = (face_hardness[faces] + 1 - probabilities[:_FACES]) / 2
        negative_hardness[drawn] = 0.3 * negative_hardness[drawn] + 0.7 * probabilities[_FACES:]
        network.zero_grad()
        _loss(outputs, torch.from_numpy(targets)).backward()
        optimizer.schedule(step / steps)
        optimizer.step()
    return network.quantised(np.concatenate(latest))


def _loss(outputs: Any, targets: Any) -> Any:
    labels = (torch.arange(len(outputs)) < len(targets)).float()
    box_loss = functional.smooth_l1_loss(outputs[: len(targets), 1:6], targets, beta=0.05, reduction="none")
    weights = torch.tensor([0.6, 0.6, 0.3, 0.3, 0.4])
    return functional.binary_cross_entropy_with_logits(outputs[:, 0], labels) + box_loss.mean(0) @ weights
