"""What a target is, and what counts as a finding: a crash, a hang, or any exception but a refusal."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

import fernface as ff

HEAD = ff.read_image(Path(__file__).parent.parent / "examples" / "astronaut.jpg")[20:220:2, 125:325:2]
FACE = ff.find_faces(HEAD)


class Target(NamedTuple):
    seeds: Sequence[bytes]
    run: Callable[[bytes], bool]  # whether the input was accepted


def file_target(path, seeds, load, use, encode=lambda data: data):
    """`load(path)` may refuse a file if it names it. `use` may refuse what was loaded, in any words."""

    def run(data):
        content = encode(data)
        path.unlink(missing_ok=True)  # overwriting makes some file systems wait for the disk
        path.write_bytes(content)
        try:
            loaded = load(path)
        except (ValueError, OSError) as error:
            if path.parent.name not in str(error):
                raise
            return False
        with suppress(ValueError, OSError):
            use(loaded)
            return True
        return False

    return Target([seed.encode() if isinstance(seed, str) else seed for seed in seeds], run)


def assert_finite(*arrays):
    assert all(np.isfinite(array).all() for array in arrays)


def detect(detector):
    boxes, scores = detector.detect(HEAD[16:88, 18:82], 50, threads=1)
    assert_finite(boxes)
    assert ((scores >= 0) & (scores <= 1)).all()
    ff.Landmarker().predict(HEAD, boxes[:1])
