import importlib.util
import zipfile

import numpy as np
import pytest

import fernface as ff
from fernface.datasets.photos import read_photos
from fernface.image import write_image
from fernface.train import EmbedderOptions, read_face_crops, train_embedder
from fernface.train.embedder import FaceCrops
from recognition_fixtures import mutations, write_toy_model

TINY = {"batch": 16, "width": 0.2, "size": 32, "device": "cpu"}


@pytest.fixture
def torch():
    module = pytest.importorskip("torch")
    module.set_num_threads(1)
    return module


def patterned_people(people, photos, seed=0):
    """Symmetric, so that mirroring keeps them apart."""
    rng = np.random.default_rng(seed)
    halves = rng.uniform(30, 220, (people, 1, 4, 2, 3)) + rng.normal(0, 5, (people, photos, 4, 2, 3))
    tiles = np.concatenate([halves, halves[:, :, :, ::-1]], axis=3).reshape(-1, 4, 4, 3)
    crops = tiles.astype(np.uint8).repeat(28, axis=1).repeat(28, axis=2)
    return FaceCrops(crops, [str(person) for person in range(people) for _ in range(photos)])


def test_learns_who_is_who(torch, tmp_path):
    options = EmbedderOptions(steps=40, **TINY)
    embedder = train_embedder([patterned_people(4, 30)], tmp_path / "model.onnx", options=options)
    assert embedder.metadata.items() >= {"faces": 116, "held_out": 4, "steps": 40, "accuracy": 1.0}.items()
    assert (embedder.template, embedder.size, embedder.calibration) == ("arcface", 32, None)


def test_distils_and_resumes(torch, tmp_path):
    teacher, faces = (
        write_toy_model(tmp_path / "toy.onnx", dimensions=4, patch=56),
        [patterned_people(300, 1)],
    )
    settings = {"teacher": teacher, "checkpoint": tmp_path / "state.pt"}
    out, seen = tmp_path / "model.onnx", []
    before = train_embedder(faces, out, options=EmbedderOptions(steps=2, **TINY), **settings)
    after = train_embedder(
        faces, out, options=EmbedderOptions(steps=100, **TINY), progress=lambda *a: seen.append(a), **settings
    )
    assert len(seen) == 98
    assert after.metadata["teacher_agreement"] > max(0.4, before.metadata["teacher_agreement"])
    with pytest.raises(ValueError, match="not a checkpoint"):
        train_embedder(faces, out, options=EmbedderOptions(steps=2, batch=4, width=0.5), **settings)


def test_export_matches_the_network(torch):
    from fernface._support.network import Network
    from fernface.train.embedder.export import to_onnx
    from fernface.train.embedder.student import Student

    student, views = Student(8, 0.1, 96), 255 * torch.rand(4, 3, 96, 96)
    for _ in range(20):
        student(views)  # moves the normalisation away from the identity
    exported = Network(to_onnx(student.eval())).run({"crops": views.numpy()})[0]
    np.testing.assert_allclose(exported, student(views)[0].detach(), atol=1e-3)


def as_views(torch, crops):
    return torch.from_numpy(crops).permute(0, 3, 1, 2).float()


def test_a_teacher_in_floats_runs_in_torch_and_gives_hints(torch, photo):
    from fernface.train.embedder.student import TAPS
    from fernface.train.embedder.teacher import Teacher

    if not importlib.util.find_spec("face_recognition_models"):
        pytest.skip("face_recognition_models is not installed")
    embedder = ff.Embedder("dlib")
    crops = embedder.crop(photo, ff.find_faces(photo).landmarks + np.array([0, 9])[:, None, None])
    teacher = Teacher(embedder, views := as_views(torch, crops))
    vectors, maps = teacher(views, teacher.choose_hints(views, TAPS))
    np.testing.assert_allclose(vectors, embedder.embed_crops(crops, normalize=False), atol=1e-4)
    assert [found.shape[1:3] for found in maps] == [(32, 35), (64, 17), (64, 17), (128, 8), (256, 2)]


def test_a_quantised_teacher_gives_vectors_alone(torch):
    from fernface.train.embedder.student import TAPS
    from fernface.train.embedder.teacher import Teacher

    embedder = ff.Embedder()
    crops = np.random.default_rng(0).integers(256, size=(3, embedder.size, embedder.size, 3), dtype=np.uint8)
    teacher = Teacher(embedder, views := as_views(torch, crops))
    assert teacher.choose_hints(views, TAPS) == []
    np.testing.assert_array_equal(teacher(views)[0], embedder.embed_crops(crops, normalize=False))


def test_a_hint_keeps_only_what_moves_the_vector(torch):
    from fernface.train.embedder.hints import Hint

    features, gradients = torch.randn(64, 2, 14, 14), torch.zeros(64, 2, 14, 14)
    gradients[:, 1, 8:] = torch.randn(64, 6, 14)
    hint = Hint(features, gradients, torch.zeros(1, 4, 12, 12), (1.0, 0.0, 0.0))
    target = hint.target(features)
    assert target[:, 0].abs().max() < 1e-3
    # The student's window starts two rows down and one column in.
    assert np.corrcoef(target[:, 1].flatten(), features[:, 1, 2:, 1:-1].flatten())[0, 1] > 0.999
    assert hint.weights[:6].max() < 1e-4 < hint.weights[6:].min()


def test_command(torch, cli, tmp_path, photo):
    for index in range(1, 13):
        write_image(tmp_path / "photos" / f"{index}.png", photo[index : 260 + index, 100:360])
    teacher, out = write_toy_model(tmp_path / "toy.onnx"), tmp_path / "model.onnx"
    common = ("train", "embedder", tmp_path / "photos", "--steps", 1, "--width", 0.1, "--batch", 2)
    (record,) = cli(*common, "-o", out, "--teacher", teacher, "--hold-out", 4).records
    assert record["faces"] + record["held_out"] == 9
    assert ff.Embedder(out).dimensions == 16 + 1
    assert "a folder of photos per person" in cli(*common, "-o", out).err
    assert "is the teacher" in cli(*common, "-o", teacher, "--teacher", teacher).err


def test_reads_archives(tmp_path, photo):
    write_image(tmp_path / "face.png", photo[:12, :12])
    with zipfile.ZipFile(tmp_path / "faces.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ("a/4.png", "a/5.png", "b/10.PNG", "__MACOSX/a/._5.png", "labels.csv"):
            archive.write(tmp_path / "face.png", name)
    crops = read_face_crops(tmp_path / "faces.zip", aligned=True, held_out=4)
    assert (crops.crops.shape, crops.people) == ((2, 112, 112, 3), ["a", "b"])
    refused = 0
    for damaged in mutations((tmp_path / "faces.zip").read_bytes(), 300):
        (tmp_path / "bad.zip").write_bytes(damaged)
        try:
            list(read_photos(tmp_path / "bad.zip"))
        except ValueError, OSError:
            refused += 1
    assert refused > 100
