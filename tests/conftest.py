import json
import os
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest

import fernface as ff
from fernface.cli import main

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def photo_path():
    return ROOT / "examples" / "astronaut.jpg"


@pytest.fixture(scope="session")
def photo(photo_path):
    """512 x 512 with one face. Read-only, since tests share it."""
    image = ff.read_image(photo_path)
    image.flags.writeable = False
    return image


@pytest.fixture(scope="session")
def data():
    """The folder of real data sets, with the peers' models in ../models."""
    if not os.environ.get("FERNFACE_DATA"):
        pytest.skip("FERNFACE_DATA is not set")
    return Path(os.environ["FERNFACE_DATA"])


@pytest.fixture
def on_every_level():
    """Calls a function once per SIMD level and gives the results, the scalar one first."""
    chosen = ff.simd.level()

    def run(function):
        results = []
        for level in ff.simd.available_levels():
            ff.simd.set_level(level)
            results.append(function())
        ff.simd.set_level(chosen)
        return results

    yield run
    ff.simd.set_level(chosen)


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def spoiled_models():
    """Gives copies of a `ModelFile`, each with one array lost, cut short or filled with wild values."""

    def spoil(model, count):
        random = np.random.default_rng(0)
        for name in random.choice(list(model.arrays), count):
            arrays, array = dict(model.arrays), model.arrays[name]
            noise = random.integers(256, size=array.nbytes, dtype=np.uint8).view(array.dtype)
            arrays[name] = [array.ravel()[:-1], array[:0], noise.reshape(array.shape), array * 0][
                random.integers(4)
            ]
            if random.random() < 0.1:
                del arrays[name]
            yield replace(model, arrays=arrays)

    return spoil
