"""Inputs on which the fuzzer once found a fault."""

import zipfile

import numpy as np
import pytest

import fernface as ff
from fernface.datasets.photos import read_photos


def test_a_shape_of_one_point_names_its_file(tmp_path):
    ff.write_image(tmp_path / "a.png", np.zeros((4, 4)))
    (tmp_path / "a.pts").write_text("n_points: 1\n1 2")
    with pytest.raises(ValueError, match=r"a\.pts: expected 2 to 4096 points"):
        ff.datasets.read_landmarks(tmp_path)


@pytest.mark.parametrize(
    "damage",
    [lambda data: data.replace("\xe9".encode(), b"\x9e\x9e"), lambda data: data[1:]],
    ids=["a name that is not UTF-8", "an entry before the start"],
)
def test_a_damaged_archive_is_named(tmp_path, damage):
    with zipfile.ZipFile(path := tmp_path / "photos.zip", "w") as archive:
        archive.writestr("\xe9.png", b"any")
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(ValueError, match=r"photos\.zip: expected a folder or a zip"):
        list(read_photos(path))


def test_onnx_metadata_that_is_not_utf8_names_its_file(tmp_path):
    model = ff.Embedder().path.read_bytes()
    (tmp_path / "own.onnx").write_bytes(model.replace(b'"template"', b'"t\xe5mplate"'))
    with pytest.raises(ValueError, match=r"own\.onnx: not a usable ONNX model"):
        ff.Embedder(tmp_path / "own.onnx")
