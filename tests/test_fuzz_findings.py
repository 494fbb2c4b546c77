"""Inputs on which the fuzzer once found a fault."""

import zipfile
from dataclasses import replace

import numpy as np
import pytest

import fernface as ff
from fernface._support.modelfile import BUNDLED, ModelFile
from fernface.datasets.photos import read_photos
from fernface.head.template import Template
from fuzz.binaries import toy_yunet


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


def test_more_starts_than_an_integer_holds():
    model = ModelFile.load(BUNDLED / "landmarks-68.npz")
    with pytest.raises(ValueError, match="starts"):
        ff.Landmarker(replace(model, metadata={**model.metadata, "starts": 2**40}))


def test_a_layout_whose_name_is_not_text():
    model = ModelFile.load(BUNDLED / "landmarks-68.npz")
    layout = {**model.metadata["layout"], "name": {}}
    with pytest.raises(ValueError, match="text as its name"):
        ff.Landmarker(replace(model, metadata={**model.metadata, "layout": layout}))


@pytest.mark.parametrize("factor", [0, np.nan, 1j], ids=["a sum of zero", "NaN", "complex"])
def test_arrays_that_spoil_arithmetic(tmp_path, factor):
    model = ModelFile.load(BUNDLED / "head-template.npz")
    replace(model, arrays={**model.arrays, "from_5": model.arrays["from_5"] * factor}).save(
        tmp_path / "own.npz"
    )
    with pytest.raises(ValueError, match=r"own\.npz: not a usable fernface model"):
        Template.load(tmp_path / "own.npz")


def test_a_yunet_with_fewer_boxes_than_scores(tmp_path, photo):
    pytest.importorskip("onnx")
    (tmp_path / "own.onnx").write_bytes(toy_yunet(box_values=2))
    with pytest.raises(ValueError, match=r"own\.onnx: its outputs do not have the sizes"):
        ff.Detector(tmp_path / "own.onnx").detect(photo)
