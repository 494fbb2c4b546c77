"""Wrong arguments to the geometry, warp, mesh and video functions get fernface's own message."""

import math
import re

import numpy as np
import pytest

import fernface as ff

VERTICES, TRIANGLES = [[0, 0, 0], [1, 0, 0], [0, 1, 0]], [[0, 1, 2]]


@pytest.fixture(scope="module")
def face(photo):
    return ff.find_faces(photo)


def valid_calls(photo, face):
    """Each function with arguments that it accepts."""
    image, mesh = {"image": photo}, {"vertices": VERTICES, "triangles": TRIANGLES}
    pair, points = {"source": face, "target": face}, {"landmarks": face, "layout": face.layout}
    canvas = {"size": 8, "border": "edge"}
    both = {"first": photo, "first_landmarks": face, "second": photo, "second_landmarks": face}
    return {
        ff.align: {**image, **points, **canvas, "method": "cross"},
        ff.draw: {**image, "faces": face},
        ff.geometry.similarity: pair,
        ff.geometry.procrustes: {"shapes": face},
        ff.geometry.delaunay: {"points": face},
        ff.geometry.ThinPlateSpline: {**pair, "smoothing": 0},
        ff.geometry.ThinPlateSpline(face, face).grid: {"width": 2, "height": 2},
        ff.warp.affine: {**image, **canvas, "matrix": np.eye(2, 3)},
        ff.warp.thin_plate: {**image, **pair, **canvas, "smoothing": 0},
        ff.warp.piecewise_affine: {**image, **pair, **canvas, "extend": True},
        ff.warp.face_mask: {"landmarks": face, "size": 8},
        ff.warp.morph: {**both, "weight": 0.5, "method": "tps"},
        ff.layouts.convert: {"landmarks": face, "target": 5, "source": face.layout},
        ff.layouts.for_size: {"points": 5},
        ff.head.pose: points,
        ff.head.fit: {"shape": face, "layout": face.layout},
        ff.mesh.reconstruct: {**image, **points, "subdivisions": 0},
        ff.mesh.keypoints: image,
        ff.mesh.thin: {"points": VERTICES, "spacing": 1},
        ff.mesh.ball_pivot: {"points": VERTICES, "normals": [[0, 0, 1]] * 3, "radii": [2]},
        ff.mesh.estimate_normals: {"points": VERTICES, "neighbours": 3},
        ff.mesh.subdivide: {**mesh, "rounds": 1},
        ff.mesh.geodesic_distances: {**mesh, "seed": 0, "limit": 1},
        ff.mesh.grow_region: {**mesh, "seed": 0, "radius": 1},
        ff.mesh.boundary_loops: {"triangles": TRIANGLES},
        ff.mesh.Mesh: mesh,
        ff.mesh.Mesh(**mesh).render: {"yaw": 0, "size": 8},
        ff.video.annotate: {**image, "faces": face},
        ff.classify.warping_recognizer: {"classifier": "svm"},
        ff.classify.contour_recognizer: {"classifier": "svm"},
    }


@pytest.mark.parametrize("kind", ["faces", "fraction", "infinity", "huge", "word"])
def test_a_refusal_names_an_argument(kind, photo, face, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    wrong = {"faces": face, "fraction": 1.5, "infinity": math.inf, "huge": 2**70, "word": "tsp"}[kind]
    unclear = []
    for function, arguments in valid_calls(photo, face).items():
        function(**arguments)
        for name in arguments:
            try:
                function(**{**arguments, name: wrong})
            except FileNotFoundError:  # a word in place of an image is a file's name
                pass
            except (TypeError, ValueError) as error:
                if not re.search("expected|out of range", str(error)):
                    unclear.append(f"{function.__name__}({name}): {error}")
    assert unclear == []


def test_fit_takes_faces(face):
    head, bare = ff.head.fit(face), ff.head.fit(face.landmarks[0].astype(float))
    np.testing.assert_array_equal(head.points, bare.points)
    five = ff.Faces(
        face.boxes, face.scores, ff.layouts.convert(face, 5), face.confidence, ff.layouts.ARCFACE_5
    )
    assert ff.head.fit(five).yaw == pytest.approx(head.yaw, abs=0.2)


@pytest.mark.parametrize("rows", [[0, 0], slice(0)])
def test_fit_needs_one_face(face, rows):
    with pytest.raises(ValueError, match="shape: expected one face"):
        ff.head.fit(face[rows])


@pytest.mark.parametrize("method", ff.alignment.METHODS)
def test_transforms_take_faces(method, photo, face):
    _, (to_crop,) = ff.align(photo, face, method, return_transforms=True)
    for transform in (to_crop, to_crop.inverse()):
        np.testing.assert_array_equal(transform(face), transform(face.landmarks))


@pytest.mark.parametrize("rate", [math.inf, math.nan, 0, -1, "25"])
def test_a_video_needs_a_rate(rate, photo, tmp_path):
    with (
        pytest.raises(ValueError, match="rate: expected"),
        ff.video.write_video(tmp_path / "a.mp4", rate) as out,
    ):
        out.write(photo)
    assert list(tmp_path.iterdir()) == []


def test_a_frame_needs_a_finite_time(photo, tmp_path):
    with (
        pytest.raises(ValueError, match="time: expected"),
        ff.video.write_video(tmp_path / "a.mp4", 25) as out,
    ):
        out.write(photo, math.inf)


def test_annotate_checks_names_and_layers(photo, face):
    with pytest.raises(ValueError, match="names: expected one for each of 1 faces, got 0"):
        ff.video.annotate(photo, face, [])
    with pytest.raises(ValueError, match=r"layers: .* got mash$"):
        ff.video.annotate(photo, face, layers="mash")


@pytest.mark.parametrize("descriptor", [ff.describe.Pixels, ff.describe.Sift])
def test_a_descriptor_names_its_misspelt_option(descriptor, photo):
    with pytest.raises(ValueError, match="alignment: expected one of"):
        descriptor("tsp").transform([photo])


def test_a_simd_level_is_a_name():
    with pytest.raises(ValueError, match="no SIMD level '2'"):
        ff.simd.set_level(2)
