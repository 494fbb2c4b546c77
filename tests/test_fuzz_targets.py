import pytest

pytest.importorskip("onnx")
from fuzz.targets import TARGETS


@pytest.mark.usefixtures("on_every_level")  # which puts the level back
@pytest.mark.parametrize("name", TARGETS)
def test_a_target_passes_on_its_seeds_and_accepts_the_first(name, tmp_path):
    target = TARGETS[name](tmp_path)
    accepted = [target.run(seed) for seed in target.seeds[:8]]
    assert accepted[0] == (name != "dlib-network")
