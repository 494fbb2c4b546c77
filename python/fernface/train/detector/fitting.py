"""Training one of the detector's networks, mostly on the crops that it gets wrong."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from fernface._support.arrays import Float32, UInt8
from fernface.train.common.optimizer import Optimizer
from fernface.train.detector.crops import CropPlanner, Jitter
from fernface.train.detector.networks import Design, Network
from fernface.train.detector.scan import Arrays

_BATCH, _FACES = 256, 96
_STEPS_PER_DRAW = 32
_NEAR = Jitter(shift=0.05, scale=0.08, roll=0.15)


def train_network(
    design: Design,
    planner: CropPlanner,
    negatives: Float32,
    steps: int,
    threads: int,
    report: Callable[[int], None],
) -> Arrays:
    """`negatives` are rows of photo, x, y, height, roll, and the belief of the steps before in a face."""
    torch.manual_seed(planner.seed())
    torch.set_num_threads(threads)
    network = Network(design)
    optimizer = Optimizer(
        network.parameters(),
        list(network.weights),
        muon_rate=0.02,
        adam_rate=0.004,
        decay=0.02,
        cool_down=0.9,
    )
    difficulty, doubt = 0.3 * negatives[:, 5].astype(float), np.full(planner.face_count, 0.2)
    latest: list[UInt8] = []
    for step in range(steps):
        if step % _STEPS_PER_DRAW == 0:
            report(step)
            chances = np.sqrt(difficulty) + 0.02
            draws = planner.random.choice(
                len(negatives), (_STEPS_PER_DRAW, _BATCH - _FACES), p=chances / chances.sum()
            )
            face_draws = planner.draw_faces((_STEPS_PER_DRAW, _FACES), np.sqrt(doubt) + 0.25)
        drawn, faces = draws[step % _STEPS_PER_DRAW], face_draws[step % _STEPS_PER_DRAW]
        plans, answers = planner.faces(faces, design.jitter)
        plans = np.concatenate([plans, planner.others(negatives[drawn, :5], _NEAR)])
        crops = planner.pixels.crops(plans, design.side, design.span, planner.seed(), threads)
        latest = [*latest[-7:], crops]
        outputs = network(crops)
        beliefs = outputs[:, 0].detach().sigmoid().numpy()
        doubt[faces] = (doubt[faces] + 1 - beliefs[:_FACES]) / 2
        difficulty[drawn] = 0.3 * difficulty[drawn] + 0.7 * beliefs[_FACES:]
        network.zero_grad()
        _loss(outputs, torch.from_numpy(answers)).backward()
        optimizer.schedule(step / steps)
        optimizer.step()
    return network.in_integers(np.concatenate(latest))


def _loss(outputs: Any, answers: Any) -> Any:
    labels = (torch.arange(len(outputs)) < len(answers)).float()
    placing = functional.smooth_l1_loss(outputs[: len(answers), 1:6], answers, beta=0.05, reduction="none")
    weights = torch.tensor([0.6, 0.6, 0.3, 0.3, 0.4])
    return functional.binary_cross_entropy_with_logits(outputs[:, 0], labels) + placing.mean(0) @ weights
