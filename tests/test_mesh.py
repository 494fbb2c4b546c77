import numpy as np
import pytest
from PIL import Image

import fernface as ff
from fernface.mesh import Mesh, boundary_loops, keypoints, reconstruct
from shapes import posed


@pytest.fixture(scope="module")
def face(photo):
    return ff.find_faces(photo)[0]


@pytest.fixture(scope="module")
def mesh(photo, face):
    return reconstruct(photo, face, 1)


def test_the_mesh_is_a_disc_with_the_nose_in_front(photo, face, mesh):
    (rim,) = boundary_loops(mesh.triangles)
    assert len(mesh.vertices) - (len(mesh.triangles) + len(rim)) / 2 == 1
    width = np.ptp(face.landmarks[0, :, 0])
    assert np.linalg.norm(mesh.vertices[mesh.vertices[:, 2].argmax()]) < 0.07 * width
    assert np.ptp(mesh.vertices[:, 0]) == pytest.approx(width, rel=0.15)
    assert (mesh.normals[:, 2] > 0).mean() > 0.97
    assert ((mesh.uv > 0) & (mesh.uv < 1)).all()
    assert len(reconstruct(photo, face).triangles) == 16 * len(mesh.triangles)


def test_the_texture_puts_marks_where_the_photo_has_them():
    points, image = posed(), np.zeros((500, 500), np.uint8)
    x, y = points[45].astype(int)
    image[y - 3 : y + 4, x - 3 : x + 4] = 255
    mesh = reconstruct(image, points)
    u, v = (mesh.uv * len(mesh.texture)).astype(int).T
    marked = mesh.vertices[mesh.texture[::-1][v, u, 0] > 128]
    np.testing.assert_allclose(marked[:, :2].mean(axis=0), (points[45] - points[30]) * (1, -1), atol=2)


@pytest.mark.parametrize("yaw", [-50, 30])
def test_the_hidden_side_is_completed(photo, yaw):
    x = reconstruct(photo, posed(yaw), 0).vertices[:, 0]
    assert x.max() == pytest.approx(-x.min(), rel=0.06)
    assert (x > 0).mean() == pytest.approx(0.5, abs=0.05)


def test_odd_landmarks_give_a_mesh_or_an_error(photo):
    random, made = np.random.default_rng(0), 0
    for _ in range(25):
        points = posed(*random.uniform(-80, 80, 3)) + random.normal(size=(68, 2)) * 10 ** random.uniform(
            0, 2.5
        )
        try:
            made += len(reconstruct(photo, points * 10 ** random.uniform(-2, 3), 0).triangles) > 0
        except ValueError as error:
            assert "cannot make a mesh" in str(error)  # noqa: PT017
    assert made > 8
    with pytest.raises(ValueError, match="one face, got 2"):
        reconstruct(photo, [posed(), posed()])


def test_keypoints_find_a_mole_and_nothing_on_a_blank():
    image = np.full((60, 80), 200, np.uint8)
    assert not any(map(len, keypoints(image).values()))
    image[28:33, 48:53] = 60
    for points in keypoints(image).values():
        assert len(points)
        assert np.abs(points - (50, 30)).max() <= 6


def test_the_nearer_surface_shows():
    square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    vertices = np.vstack([np.column_stack([square, np.full(4, z)]) for z in (0.2, -0.2)])
    triangles = np.array([[0, 1, 2], [0, 2, 3], [4, 5, 6], [4, 6, 7]])
    uv, texture = np.repeat([[0, 0.5], [1, 0.5]], 4, axis=0), np.array([[[255, 0, 0], [0, 0, 255]]], np.uint8)
    for order in (triangles, triangles[::-1]):
        sheets = Mesh(vertices, order, uv, texture)
        assert sheets.render(size=41)[20, 20].tolist() == [255, 0, 0]
        assert sheets.render(yaw=170, size=41)[20, 20].tolist() == [0, 0, 255]


def test_a_rendered_turn_is_read_back(mesh):
    picture = mesh.render(yaw=20, pitch=8, roll=10, size=200)
    points, _ = ff.Landmarker().predict(picture, [[45, 25, 165, 175]])
    np.testing.assert_allclose(ff.head.pose(points)[0], (20, 8, 10), atol=9)


@pytest.mark.parametrize("name", ["face.obj", "my façade.OBJ"])
def test_obj(mesh, tmp_path, name):
    mesh.save(tmp_path / name)
    rows = {}
    for kind, *fields in map(str.split, (tmp_path / name).read_text("ascii").splitlines()):
        rows.setdefault(kind, []).append(fields)
    np.testing.assert_allclose(np.array(rows["v"], float), mesh.vertices, atol=1e-4)
    np.testing.assert_allclose(np.array(rows["vt"], float), mesh.uv, atol=1e-5)
    corners = np.array([[corner.split("/") for corner in row] for row in rows["f"]], int)
    assert (corners == mesh.triangles[..., None] + 1).all()
    ((material,),) = rows["mtllib"]
    words = (tmp_path / material).read_text().split()
    assert words[:2] == ["newmtl", *rows["usemtl"][0]]
    assert np.array_equal(ff.read_image(tmp_path / words[words.index("map_Kd") + 1]), mesh.texture)


def test_ply(mesh, tmp_path):
    mesh.save(tmp_path / "face.ply")
    header, body = (tmp_path / "face.ply").read_bytes().split(b"end_header\n")
    assert f"element vertex {len(mesh.vertices)}\n".encode() in header
    vertices = np.frombuffer(body, "3<f4,3<f4,3u1", len(mesh.vertices))
    faces = np.frombuffer(body, "u1,3<i4", offset=vertices.nbytes)
    np.testing.assert_allclose(vertices["f0"], mesh.vertices, atol=1e-4)
    assert np.array_equal(faces["f1"], mesh.triangles)
    red, _, blue = vertices["f2"].mean(axis=0)
    assert red > blue + 20


def test_a_bare_mesh_saves_one_file(mesh, tmp_path):
    Mesh(mesh.vertices, mesh.triangles).save(tmp_path / "bare.obj")
    assert [path.name for path in tmp_path.iterdir()] == ["bare.obj"]


def test_a_failed_save_leaves_nothing(mesh, tmp_path):
    (tmp_path / "face.texture.png").mkdir()
    with pytest.raises(IsADirectoryError):
        mesh.save(tmp_path / "face.obj")
    assert [path.name for path in tmp_path.iterdir()] == ["face.texture.png"]


def test_the_mesh_command(cli, photo_path, tmp_path):
    (record,) = cli(
        "mesh", photo_path, "-o", tmp_path / "face.obj", "--subdivisions", 0, "--face", "largest"
    ).records
    assert sorted(record["files"]) == sorted(map(str, tmp_path.iterdir()))
    assert record["triangles"] > 500
    assert ".obj or .ply" in cli("mesh", photo_path, "-o", tmp_path / "face.stl").err
    assert "overwritten" in cli("mesh", tmp_path / "face.texture.png", "-o", tmp_path / "face.obj").err


@pytest.fixture
def pair(photo, tmp_path):
    paths = tmp_path / "a.png", tmp_path / "b.png"
    ff.image.write_image(paths[0], photo[:251, 100:350])
    ff.image.write_image(paths[1], photo[:300, 400:60:-1] // 2)
    return paths


def test_the_morph_command(cli, pair, tmp_path):
    first = ff.read_image(pair[0])
    for weight, brightness in [(0, 1), (0.5, 0.75)]:
        assert cli("morph", *pair, "-o", tmp_path / "out.png", "--weight", weight).status == 0
        face = np.s_[90:160, 95:155]
        assert ff.read_image(tmp_path / "out.png")[face].mean() == pytest.approx(
            brightness * first[face].mean(), 0.03
        )


def test_morph_sequences(cli, pair, tmp_path):
    cv2 = pytest.importorskip("cv2", exc_type=ImportError)
    assert cli("morph", *pair, "-o", tmp_path / "out.gif", "--frames", 4, "--size", 100).status == 0
    with Image.open(tmp_path / "out.gif") as gif:
        assert (gif.n_frames, gif.size) == (4, (100, 100))
    for suffix in (".mp4", ".avi", ".mkv", ".mov"):
        assert cli("morph", *pair, "-o", tmp_path / f"out{suffix}", "--frames", 3).status == 0
        video = cv2.VideoCapture(str(tmp_path / f"out{suffix}"))
        reds = [video.read()[1][90:160, 95:155, 2].mean() for _ in range(3)]
        assert reds[0] == pytest.approx(ff.read_image(pair[0])[90:160, 95:155, 0].mean(), abs=6)
        assert reds[2] == pytest.approx(reds[0] / 2, abs=8)


def test_morph_takes_two_faces_of_one_photo(cli, photo, tmp_path):
    both, out = tmp_path / "both.png", tmp_path / "out.png"
    ff.write_image(both, np.hstack([photo, photo // 2]))
    assert "2 faces" in cli("morph", both, both, "-o", out).err
    bright = int(ff.find_faces(both).boxes[:, 0].argmin())
    assert cli("morph", both, both, "-o", out, "--faces", bright, 1 - bright, "--weight", 1).status == 0
    face = np.s_[90:160, 195:255]
    assert ff.read_image(out)[face].mean() == pytest.approx(photo[face].mean() / 2, abs=3)


def test_morph_refuses(cli, pair, tmp_path):
    ff.image.write_image(tmp_path / "blank.png", np.zeros((80, 80), np.uint8))
    assert "overwritten" in cli("morph", *pair, "-o", pair[1]).err
    assert "ending" in cli("morph", *pair, "-o", tmp_path / "out.txt").err
    assert (
        "blank.png: no face" in cli("morph", pair[0], tmp_path / "blank.png", "-o", tmp_path / "out.png").err
    )
    assert not (tmp_path / "out.png").exists()
