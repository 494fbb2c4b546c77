import numpy as np
import pytest
from PIL import Image

import fernface as ff
from fernface._support.boxes import iou
from fernface._support.modelfile import BUNDLED, ModelFile
from fernface.detectors.area_filters import POINTS, AreaFilters
from fernface.image import write_image
from fernface.train.area_filters.cascade import modified_lda
from fernface.train.area_filters.samples import SQUARES, filter_bank, points_and_parts


@pytest.fixture(scope="module")
def finder():
    return ff.Detector("area-filters").backend


@pytest.fixture(scope="module")
def head(photo):
    return photo[:256, 96:352]


@pytest.fixture(scope="module")
def shape(head):
    return ff.find_faces(head).landmarks[0]


def expected_points_and_parts(shape):
    return [
        np.column_stack([spots[0].real, spots[0].imag]) for spots in points_and_parts(shape[None] @ [1, 1j])
    ]


def test_points_and_parts_lie_on_the_face(finder, head, shape):
    faces = finder.find_parts(head)
    points, parts = expected_points_and_parts(shape)
    assert len(faces) == 1
    assert faces.parts_seen.all()
    assert np.linalg.norm(faces.parts[0] - parts, axis=1).max() < 4
    assert np.linalg.norm(faces.points[0] - points, axis=1).max() < 6


@pytest.mark.parametrize("hidden", [[0], [1], [2, 3], [0, 3]])
def test_two_parts_make_a_face_and_the_graph_places_the_rest(finder, head, shape, hidden):
    points, parts = expected_points_and_parts(shape)
    covered = head.copy()
    for part in hidden:
        own = points[[point.part == part for point in POINTS]]
        (x0, y0), (x1, y1) = (own.min(axis=0) - 5).astype(int), (own.max(axis=0) + 6).astype(int)
        covered[y0:y1, x0:x1] = 128
    faces = finder.find_parts(covered)
    assert np.flatnonzero(~faces.parts_seen[0]).tolist() == hidden
    assert np.linalg.norm(faces.parts[0] - parts, axis=1).max() < 12


@pytest.mark.parametrize("seed", range(4))
def test_eyes_follow_the_face_through_size_roll_and_mirror(finder, head, seed):
    random = np.random.default_rng(seed)
    zoom, angle = random.uniform(0.7, 3), random.uniform(-15, 15)
    side = round(256 * zoom)
    moved = np.array(Image.fromarray(head).resize((side, side)).rotate(-angle, Image.Resampling.BICUBIC))
    eyes = finder.find_parts(head).parts[0, :2] @ [1, 1j]
    expected = (eyes - 127.5 * (1 + 1j)) * zoom * np.exp(1j * np.radians(angle))
    found = finder.find_parts(moved[:, ::-1]).parts[0, 1::-1] - (side - 1) / 2
    assert abs(found @ [-1, 1j] - expected).max() < 3 * zoom


def test_faces_across_tiles_are_each_found_once(finder, head):
    faces = finder.find_parts(np.tile(head[40:200, 50:210], (3, 4, 1)))
    assert len(faces) == 12
    assert (iou(faces.boxes, faces.boxes) > 0.1).sum() == 12


def test_filters_ignore_brightness_and_miss_nothing_else():
    filters = filter_bank()
    assert np.allclose(filters.sum(axis=0), 0)
    assert np.linalg.matrix_rank(filters) == filters.shape[1] == len(SQUARES) - 1


def test_modified_lda_finds_axes_where_the_means_coincide():
    random = np.random.default_rng(0)
    positives, negatives = random.normal(size=(2, 4000, 5))
    axes = modified_lda(positives * [1, 0.1, 1, 0.3, 1], negatives, 2)
    assert abs(axes).argmax(axis=0).tolist() == [1, 3]


def test_damaged_models_are_refused_or_harmless(head):
    model, random = ModelFile.load(BUNDLED / "area-filters.npz"), np.random.default_rng(0)
    refused = 0
    for name, array in model.arrays.items():
        wild = np.where(random.random(array.shape) < 0.3, random.choice([-9000, 0, 9000], array.shape), array)
        for damaged in (array[:-1], array[..., :-1], array.ravel(), array * np.nan, array * 0, wild):
            try:
                with np.errstate(invalid="ignore"):
                    faces = AreaFilters(
                        ModelFile(model.kind, {**model.arrays, name: damaged}, model.metadata)
                    )
            except ValueError, TypeError, IndexError, KeyError:  # `Detector` turns these into one message
                refused += 1
            else:
                assert np.isfinite(faces.find_parts(head[60:160, 80:180]).scores).all()
    assert refused >= 3 * len(model.arrays)


def test_the_trainer_learns_one_face(cli, head, shape, photo, tmp_path, monkeypatch):
    monkeypatch.setattr("fernface.train.area_filters.cascade._ITERATIONS", 10)
    monkeypatch.chdir(tmp_path)
    for index in range(20):
        write_image(f"faces/{index}.bmp", head)
        lines = ["n_points: 68", "{", *(f"{x} {y}" for x, y in shape + 1), "}"]
        (tmp_path / f"faces/{index}.pts").write_text("\n".join(lines))
        write_image(f"empty/{index % 4}.bmp", photo[300:, index % 4 * 100 :][:, :200])
    assert cli("train", "area-filters", "faces", "--backgrounds", "empty", "-o", "own.npz").status == 0
    boxes, _ = ff.Detector("own.npz").detect(head)
    assert iou(boxes[:1], ff.Detector("area-filters").detect(head)[0]).max() > 0.7
    (tmp_path / "faces/0.pts").unlink()
    assert "at least 20" in cli("train", "area-filters", "faces", "--backgrounds", "empty", "-o", "x.npz").err
