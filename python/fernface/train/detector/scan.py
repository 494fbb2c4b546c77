"""Training the fern cascade, with new hard negatives before each round of ferns."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fernface._core.fern_detector import FernScan, boost
from fernface._support.progress import Progress
from fernface.train.detector.crops import CropPlanner, Jitter

Arrays = dict[str, NDArray[Any]]

_FERNS_PER_GROUP = 8
# Jitter to match the scan's steps: two and four pixels of a 28-pixel face, and 41% between levels.
_JITTER = Jitter(shift=0.036, scale=0.1, roll=0.12, wide_rolls=0.27, framed=0.02, damage=0.15, pasted=0.05)
# Group g may reject _MISS_RATE / (g + 3) of the faces: early rejections save the most time.
_MISS_RATE = 0.13


def train_scan(planner: CropPlanner, ferns: int, windows: int, threads: int, progress: Progress) -> Arrays:
    """A cascade of about `ferns` ferns, each round on `windows` faces and as many negatives."""
    scan: Arrays = {name: np.empty(0) for name in ("pairs", "thresholds", "votes", "least_scores")}
    groups = max(1, ferns // _FERNS_PER_GROUP)
    while (done := len(scan["least_scores"])) < groups:
        added = min(max(1, done // 2), 8, groups - done)
        progress("Ferns", done, groups)
        negatives = _mine(planner, FernScan(scan), windows, threads)
        faces = planner.pixels.windows(
            planner.faces(planner.draw_faces(windows), _JITTER)[0], planner.seed(), threads
        )
        total = len(faces) + len(negatives)
        order = planner.random.permutation(total)[: total - total % 64]
        labels = (order < len(faces)).astype(np.float32)
        pools = np.concatenate([faces, negatives])[order]
        # The first ferns run on the most windows, so they get the longest search.
        shrinkage, candidates = (0.7, 1600) if done < 6 else (0.45, 500)
        miss_rate = _MISS_RATE / (done + added / 2 + 3)
        scan = boost(
            scan, pools, labels, added, miss_rate, shrinkage, candidates, planner.seed(), lambda _: None
        )
    return scan


def _mine(planner: CropPlanner, scan: FernScan, wanted: int, threads: int) -> NDArray[np.int8]:
    scenes = [planner.photos[index] for index in planner.scenes]
    order = planner.random.permutation(len(scenes))
    sizes, seed = planner.random.uniform(24, 48, len(scenes)), planner.seed()

    def mine(index: int, keep_chance: float, max_windows: int) -> tuple[NDArray[np.int8], int]:
        photo = scenes[index]
        assert photo.avoid is not None
        return scan.mine(
            photo.pixels, sizes[index], photo.avoid.tolist(), keep_chance, max_windows, seed + int(index)
        )

    per_photo = max(float(np.mean([mine(index, 0, 0)[1] for index in order[:100].tolist()])), 1)
    # While negatives are plenty, a part of the photos gives enough.
    order = order[: max(1000, int(4 * wanted / per_photo))]
    keep_chance, max_windows = 1.2 * wanted / (per_photo * len(order)), 8 * wanted // len(order) + 1
    with ThreadPoolExecutor(threads) as pool:
        return np.concatenate(list(pool.map(lambda index: mine(index, keep_chance, max_windows)[0], order)))[
            :wanted
        ]
