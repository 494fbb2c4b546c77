"""Where training crops are cut, and the regression targets of each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fernface._core.fern_detector import MEAN_ASPECT, Photos
from fernface._support.arrays import Float32, Floats, Ints
from fernface.train.detector.photos import Photo


class Jitter(NamedTuple):
    """The augmentation of crops. The first three are standard deviations of a crop's pose about its face."""

    shift: float  # in face heights
    scale: float  # of the logarithm
    roll: float  # radians
    wide_rolls: float = 0  # the share that is rolled by anything up to 57 degrees instead
    # The share whose photo is cut off close to the face, as by its border or a tight crop.
    framed: float = 0.08
    damage: float = 0.45  # 0 to 1: how often it is occluded, tinted, blurred or shaded
    loose: float = 0  # the share that is twice as far off in place and size
    pasted: float = 0.12  # the share that gets a new background; of tight crops, five times as many


class CropPlanner:
    """Draws the crops that the core then cuts.

    A plan is a row of photo, x, y, face height, roll, mirrored, the frame's x0 y0 x1 y1, pasted and damage:
    see cpp/detect/training_crop.hpp. `tight_share` of the faces drawn come from tight crops.
    """

    def __init__(self, photos: Sequence[Photo], random: np.random.Generator, tight_share: float) -> None:
        self.photos = photos
        self.scenes = [index for index, photo in enumerate(photos) if photo.avoid is not None]
        if not self.scenes:
            raise ValueError("training needs photos with all their faces boxed, or pictures without faces")
        self.pixels = Photos([photo.pixels for photo in photos], self.scenes)
        self.random = random
        self._faces = np.concatenate([photo.faces for photo in photos])
        if not len(self._faces):
            raise ValueError("the training photos hold no usable face")
        self._owners = np.repeat(np.arange(len(photos)), [len(photo.faces) for photo in photos])
        # Faces in whole scenes are the hardest and the scarcest, so they get most of the draws.
        in_scene = np.isin(self._owners, self.scenes)
        posed = np.isfinite(self._faces[:, 4])
        self._tight = ~in_scene & ~posed
        weights = np.zeros(len(self._faces))
        for group, share in [
            (in_scene, 0.85 - tight_share),
            (posed, 0.15),
            (self._tight, tight_share),
        ]:
            sharpness = np.minimum(self._faces[group, 3] / 32, 1) ** 2
            weights[group] = share * sharpness / np.maximum(sharpness.sum(), 1)
        self._weights, self.face_count = weights, len(weights)

    def seed(self) -> int:
        return int(self.random.integers(2**63))

    def draw_faces(self, shape: int | tuple[int, int], emphasis: Floats | float = 1) -> Ints:
        chances = self._weights * emphasis
        return self.random.choice(self.face_count, shape, p=chances / chances.sum())

    def faces(self, chosen: Ints, jitter: Jitter) -> tuple[Float32, Float32]:
        """Plans for these faces, and the shift, sizes and turn that lead from each crop to its face."""
        random, count = self.random, len(chosen)
        x, y, width, height, roll = np.nan_to_num(self._faces[chosen]).T
        turn = random.normal(0, jitter.roll, count)
        turn = np.where(random.random(count) < jitter.wide_rolls, random.uniform(-1, 1, count), turn)
        # A scan's window may fit either side of a box that is unusually wide or narrow.
        errors = random.normal(0, 1, (3, count)) * np.where(random.random(count) < jitter.loose, 2, 1)
        size = height * (width / height / MEAN_ASPECT) ** 0.25 * np.exp(errors[2] * jitter.scale)
        shift = errors[:2] * jitter.shift
        centre = x + 1j * y - (shift[0] + 1j * shift[1]) * size * np.exp(1j * (roll - turn))
        pasted = jitter.pasted * np.where(self._tight[chosen], 5, 1)
        plans = self._plans(self._owners[chosen], centre, size, roll - turn, pasted, jitter)
        side = 1 - 2 * plans[:, 5]
        targets = [
            side * shift[0],
            shift[1],
            np.log(width / size / MEAN_ASPECT),
            np.log(height / size),
            side * turn,
        ]
        return plans, np.column_stack(targets).astype(np.float32)

    def negatives(self, rows: Floats, jitter: Jitter) -> Float32:
        """Plans near rows of photo, x, y, face height and roll."""
        photo, x, y, size, roll = rows.T
        noise = self.random.normal(0, 1, (4, len(rows)))
        centre = x + 1j * y + (noise[0] + 1j * noise[1]) * jitter.shift * size
        # Many positives have a border or a pasted background, so negatives need them too, or the networks
        # would take those for signs of a face.
        return self._plans(
            photo,
            centre,
            size * np.exp(noise[2] * jitter.scale),
            roll + noise[3] * jitter.roll,
            2 * jitter.pasted,
            jitter._replace(framed=2 * jitter.framed),
        )

    def _plans(
        self,
        photo: np.ndarray,
        centre: np.ndarray,
        size: Floats,
        roll: Floats,
        pasted: Floats | float,
        jitter: Jitter,
    ) -> Float32:
        count = len(size)
        reach = self.random.uniform(0.36, 0.62, (count, 4))
        one_side = self.random.random(count) < 0.5
        reach[one_side] = 1e3
        reach[one_side, self.random.integers(4, size=one_side.sum())] = self.random.uniform(
            0.18, 0.5, one_side.sum()
        )
        reach[self.random.random(count) >= jitter.framed] = 1e3
        middle = np.column_stack([centre.real, centre.imag])
        frames = np.tile(middle, 2) + reach * size[:, None] * [-1, -1, 1, 1]
        return np.column_stack(
            [
                photo,
                middle,
                size,
                roll,
                self.random.random(count) < 0.5,
                frames,
                self.random.random(count) < pasted,
                np.full(count, jitter.damage),
            ]
        ).astype(np.float32)
