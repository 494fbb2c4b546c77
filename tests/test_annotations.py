import contextlib

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

import fernface as ff

POINTS = [[1, 2], [11.5, 3], [6, 14]]
PTS = "version: 1\nn_points:  3\n{\n2 3\n12.5 4\n7 15\n}\n"
HELEN = "face\n2 , 3\n12.5 , 4\n7 , 15\n"
XML = """<?xml version='1.0' encoding='ISO-8859-1'?>
<dataset><images><image file='face.jpg'>
<box top='0' left='0' width='9' height='9' ignore='1'><part name='0' x='0' y='0'/></box>
<box top='0' left='0' width='9' height='9'>
<part name='10' x='6' y='14'/><part name='0' x='1' y='2'/><part name='2' x='11.5' y='3'/></box>
</image></images></dataset>"""
WIDER = "scene/face.jpg\n2\n1 2 3 4 0 0 0 0 0 0\n5 6 7 8 0 0 0 1 0 0\nother.png\n0\n0 0 0 0 0 0 0 0 0 0\n"
SAVED_AS = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "spaces": lambda text: text.replace(" ", " \t ").replace("\n", "  \n "),
    "no last newline": str.rstrip,
}


@pytest.fixture
def folder(tmp_path):
    for name in ("face.png", "other.png"):
        Image.new("L", (20, 20)).save(tmp_path / name)
    return tmp_path


READERS = {
    "face.pts": (PTS, lambda folder: ff.datasets.read_landmarks(folder)),
    "1.txt": (HELEN, lambda folder: ff.datasets.read_landmarks(folder, helen=folder)),
    "faces.xml": (XML, lambda folder: ff.datasets.read_landmarks(folder / "faces.xml")),
}


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("name", READERS)
def test_landmark_files_as_people_save_them(folder, name, saved_as):
    text, read = READERS[name]
    (folder / name).write_bytes(SAVED_AS[saved_as](text).encode())
    faces = read(folder)
    assert faces.paths == [folder / "face.png"]
    np.testing.assert_array_equal(faces.landmarks, [POINTS])


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_wider_lists_as_people_save_them(folder, saved_as):
    (folder / "list.txt").write_bytes(SAVED_AS[saved_as](WIDER).encode())
    first, second = ff.datasets.read_wider(folder / "list.txt")
    assert first.path == folder / "face.png"
    assert (first.boxes.tolist(), first.valid.tolist()) == ([[1, 2, 4, 6], [5, 6, 12, 14]], [True, False])
    assert second.boxes.shape == (0, 4)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PTS.replace("7 15\n", "").encode(), "declares 3 points and holds 2"),
        (PTS.replace("12.5", "12,5").encode(), "line 5: expected two numbers"),
        (PTS.replace("12.5", "nan").encode(), "line 5"),
        (PTS.encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_a_bad_pts_file_is_named(folder, content, message):
    (folder / "face.pts").write_bytes(content)
    with pytest.raises(ValueError, match=f"face.pts.*{message}"):
        ff.datasets.read_landmarks(folder)


def test_the_file_with_another_point_count_is_named(folder):
    for name, text in [("face_1", PTS.replace("3\n{", "4\n{\n1 1")), ("face_2", PTS), ("face_3", PTS)]:
        (folder / f"{name}.pts").write_text(text)
    with pytest.raises(ValueError, match=r"face_1\.pts: expected 3 points, got 4"):
        ff.datasets.read_landmarks(folder)


def test_a_wider_list_takes_each_image_from_its_own_folder(tmp_path):
    for name in ("a/1.png", "b/1.png"):
        ff.write_image(tmp_path / name, np.zeros((4, 4)))
    (tmp_path / "list.txt").write_text("a/1.jpg\n0\nb\\1.jpg\n0\n")
    assert [image.path.parent.name for image in ff.datasets.read_wider(tmp_path / "list.txt")] == ["a", "b"]
    (tmp_path / "a/1.png").unlink()
    with pytest.raises(ValueError, match=r"no image 'a/1\.jpg'"):
        ff.datasets.read_wider(tmp_path / "list.txt")


def test_accents_match_however_they_are_composed(tmp_path):
    ff.write_image(path := tmp_path / "Jose\u0301" / "Zoe\u0308.png", np.zeros((4, 4)))
    (tmp_path / "faces.xml").write_text(XML.replace("face.jpg", "Jos\xe9/Zo\xeb.png"), "latin-1")
    assert ff.datasets.read_landmarks(tmp_path / "faces.xml").paths[0].samefile(path)


@settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 300), st.integers(0, 4), st.text("0123456789-+.,e{}<>/'\n n", max_size=4))
@pytest.mark.parametrize("name", [*READERS, "list.txt"])
def test_damaged_annotations_give_finite_numbers_or_a_value_error(folder, name, at, removed, inserted):
    text, read = READERS.get(name, (WIDER, None))
    at %= len(text)
    (folder / name).write_text(text[:at] + inserted + text[at + removed :])
    with contextlib.suppress(ValueError):
        arrays = (
            read(folder).landmarks
            if read
            else [image.boxes for image in ff.datasets.read_wider(folder / name)]
        )
        assert all(np.isfinite(array).all() for array in arrays)


def test_the_real_sets_are_read_whole(data):
    folder = data / "300w"
    assert len(ff.datasets.read_landmarks(folder / "ibug", folder / "lfpw/testset")) == 135 + 224
    helen = ff.datasets.read_landmarks(folder / "helen/testset", helen=folder / "helen/annotation")
    assert helen.landmarks.shape == (330, 194, 2)


@pytest.mark.parametrize("name", ["Jos\u00e9.jpg", "\u9854.jpg", "a&b.jpg", "R&D;1.jpg", "O'Brien's.jpg"])
@pytest.mark.parametrize("size", ["", " width='9' height='9'"])
def test_dlibs_xml_is_read_as_dlib_writes_it(tmp_path, name, size):
    (tmp_path / name).touch()
    (tmp_path / "faces.xml").write_text(
        "<?xml version='1.0' encoding='ISO-8859-1'?>\n<dataset>\n<name>Q&A</name>\n<images>\n"
        f"  <image file='{name}'{size}>\n    <box top='1' left='1' width='5' height='5'>\n"
        "<part name='0' x='1' y='2'/><part name='1' x='3' y='4'/></box></image></images></dataset>",
        "utf-8",
    )
    assert ff.datasets.read_landmarks(tmp_path / "faces.xml").paths == [tmp_path / name]
