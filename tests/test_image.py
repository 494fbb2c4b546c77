import io
import itertools
import os
import struct
import sys
import zlib
from contextlib import suppress

import numpy as np
import pillow_heif
import pytest
from PIL import Image

import fernface as ff
from fernface.image import MAX_PIXELS, as_image, walk_images, write_image


@pytest.fixture(scope="module")
def wide(photo):
    """Not square, so that a wrong orientation shows."""
    return np.ascontiguousarray(photo[:300, 40:440])


@pytest.fixture(scope="module")
def clean(wide):
    return ff.find_faces(wide)


def assert_same_face(faces, clean, pixels):
    assert len(faces) == len(clean) == 1
    assert np.linalg.norm(faces.landmarks - clean.landmarks, axis=2).mean() <= pixels


UNDONE_BY_ORIENTATION = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


@pytest.mark.parametrize("orientation", UNDONE_BY_ORIENTATION)
@pytest.mark.parametrize("ending", ["jpg", "png", "tif", "webp"])
def test_exif_orientation_is_applied(tmp_path, wide, orientation, ending):
    exif = Image.Exif()
    exif[0x0112] = orientation
    path = tmp_path / f"turned.{ending}"
    Image.fromarray(wide).transpose(UNDONE_BY_ORIENTATION[orientation]).save(path, exif=exif)
    with Image.open(path) as opened:
        for image in (ff.read_image(path), as_image(opened)):
            assert np.abs(image.astype(int) - wide).mean() < 6


@pytest.mark.parametrize(
    ("mode", "file_format"),
    [
        *[("RGB", name) for name in ("JPEG", "PNG", "WEBP", "GIF", "TIFF", "BMP", "PPM", "HEIF")],
        *[("L", "PPM"), ("L", "JPEG"), ("LA", "PNG"), ("P", "PNG"), ("RGBA", "PNG"), ("RGBA", "WEBP")],
        *[("CMYK", "JPEG"), ("CMYK", "TIFF"), ("I;16", "PNG"), ("I;16", "TIFF"), ("I;16", "PPM")],
    ],
)
def test_every_format_gives_the_same_face_whatever_its_name(tmp_path, wide, clean, mode, file_format):
    pillow_heif.register_heif_opener()
    picture = Image.fromarray(wide)
    if mode == "I;16":
        picture = Image.fromarray(np.asarray(picture.convert("L")).astype(np.uint16) * 257)
    path = tmp_path / "снимок 写真.jpg"
    picture.convert(mode, palette=Image.Palette.ADAPTIVE).save(path, file_format)
    assert ff.read_image(path).shape == wide.shape
    assert_same_face(ff.find_faces(path), clean, 1.0)


ARRAYS = {
    "reversed channels": lambda a: a[:, :, ::-1].copy()[:, :, ::-1],
    "reversed rows": lambda a: a[::-1, ::-1].copy()[::-1, ::-1],
    "cropped": lambda a: np.pad(a, [(3, 5), (7, 2), (0, 0)])[3:-5, 7:-2],
    "fortran": np.asfortranarray,
    "read-only": lambda a: np.frombuffer(a.tobytes(), np.uint8).reshape(a.shape),
    "rgba": lambda a: np.dstack([a, np.full(a.shape[:2], 255, np.uint8)]),
    "bgra": lambda a: np.dstack([a[:, :, ::-1], a[:, :, 0]])[:, :, 2::-1],
    "uint16": lambda a: a.astype(np.uint16) * 257,
    "big-endian": lambda a: (a.astype(np.uint16) * 257).astype(">u2"),
    "float32": lambda a: a.astype(np.float32) / 255,
    "float64": lambda a: a / 255,
    "pil": Image.fromarray,
    "bytes": lambda a: b"P6 400 300 255 " + a.tobytes(),
    "file": lambda a: io.BytesIO(b"P6 400 300 255 " + a.tobytes()),
}


@pytest.mark.parametrize("kind", ARRAYS)
def test_every_array_gives_exactly_the_same_face(wide, clean, kind):
    np.testing.assert_array_equal(ff.draw(ARRAYS[kind](wide), clean[:0]), wide)
    assert_same_face(ff.find_faces(ARRAYS[kind](wide)), clean, 0)


@pytest.mark.parametrize("size", [(1, 1), (3, 1), (1, 3), (1100, 1000)])
@pytest.mark.parametrize(
    ("mode", "file_format"), [("RGB", "JPEG"), ("RGB", "MPO"), ("L", "JPEG"), ("RGBA", "TIFF"), ("P", "GIF")]
)
def test_files_give_pillows_pixels_in_an_array_of_their_own(photo, size, mode, file_format):
    file, picture = io.BytesIO(), Image.fromarray(photo).resize(size).convert(mode)
    more = {"save_all": True, "append_images": [picture]} if file_format == "MPO" else {}
    picture.save(file, file_format, **more)
    file.seek(0)
    image = ff.read_image(file)
    assert image.flags.c_contiguous
    assert image.flags.writeable
    np.testing.assert_array_equal(image, Image.open(file).convert("RGB"))


@pytest.mark.filterwarnings("ignore:.*ends early")
@pytest.mark.parametrize("progressive", [False, True])
def test_a_damaged_jpeg_gives_pillows_pixels_or_an_error(photo, progressive):
    file = io.BytesIO()
    Image.fromarray(photo[:8, :8]).save(file, "JPEG", progressive=progressive, optimize=True)
    whole, read = file.getvalue(), 0
    for index, value in itertools.product(range(len(whole)), (0, 9, 0xD9)):
        damaged = whole[:index] + bytes([value]) + whole[index + 1 :]
        with suppress(ValueError):
            image = ff.read_image(damaged)
            assert np.array_equal(image, Image.open(io.BytesIO(damaged + b"\xff\xd9")).convert("RGB"))
            read += 1
    assert read > 100


def test_bad_files_name_the_cause(tmp_path, photo_path):
    contents = {
        "empty": b"",
        "not an image": b"hello, world\n" * 9,
        "truncated": photo_path.read_bytes()[:9000],
    }
    for cause, content in contents.items():
        (tmp_path / "bad.jpg").write_bytes(content)
        with pytest.raises(ValueError, match=f"bad.jpg: .*{cause}"):
            ff.read_image(tmp_path / "bad.jpg")
    with pytest.raises(FileNotFoundError, match=r"missing\.jpg"):
        ff.read_image(tmp_path / "missing.jpg")


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [15_000, 60_000])
def test_a_huge_image_is_refused_from_its_header(side):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0))
    with pytest.raises(ValueError, match=f"{MAX_PIXELS:,} pixels"):
        ff.read_image(io.BytesIO(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT")))


def test_heic_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(ImportError, match="'heic' extra"):
        ff.read_image(io.BytesIO(b"\0\0\0\x18ftypheic" + bytes(64)))


@pytest.mark.parametrize(
    ("image", "message"),
    [
        (np.zeros((3, 40, 40), np.uint8), "expected shape"),
        (np.zeros((0, 40), np.uint8), "expected 1 to"),
        (np.zeros((40, 40), np.int64), "int64"),
        (np.full((40, 40), 200.0), "0..1"),
        (np.full((40, 40), np.nan), "nan"),
    ],
)
def test_bad_arrays_name_the_cause(image, message):
    with pytest.raises(ValueError, match=message):
        ff.find_faces(image)


def test_a_failed_write_leaves_the_old_file(tmp_path, photo):
    path = tmp_path / "notes.txt"
    path.write_text("mine")
    with pytest.raises(ValueError, match="image ending"):
        write_image(path, photo)
    assert path.read_text() == "mine"
    assert list(tmp_path.iterdir()) == [path]


def test_a_pipe_is_read(photo):
    reading, writing = os.pipe()
    with os.fdopen(writing, "wb") as pipe:
        Image.fromarray(photo[:9, :9]).save(pipe, "PNG")
    with os.fdopen(reading, "rb") as pipe:
        np.testing.assert_array_equal(ff.read_image(pipe), photo[:9, :9])


def test_a_mask_is_saved_and_too_wide_a_picture_refused(tmp_path):
    write_image(tmp_path / "mask.png", np.eye(3, dtype=bool))
    np.testing.assert_array_equal(ff.read_image(tmp_path / "mask.png")[:, :, 0], 255 * np.eye(3))
    with pytest.raises(ValueError, match="cannot write 20000 x 2 pixels"):
        write_image(tmp_path / "wide.webp", np.zeros((2, 20_000), np.uint8))


def test_folders_are_walked_in_natural_order(tmp_path):
    for name in ("10.JPG", "2.png", "002 a.png", "._2.png", "notes.txt", "sub/1.webp", ".cache/1.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert [os.path.relpath(path, tmp_path) for path in walk_images(tmp_path)] == [
        "002 a.png",
        "2.png",
        "10.JPG",
        f"sub{os.sep}1.webp",
    ]
