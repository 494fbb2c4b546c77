"""Photos as people have them: cut short, with damaged metadata, erased in part, deep, RAW or huge."""

import errno
import io
import struct
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

import fernface as ff


def encoded(pixels, file_format, **options):
    file = io.BytesIO()
    picture = pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels)
    picture.save(file, file_format, **options)
    return file.getvalue()


def difference(first, second):
    return np.abs(first.astype(int) - second).mean()


@pytest.mark.parametrize("file_format", ["JPEG", "progressive JPEG", "PNG", "palette PNG", "BMP", "PPM"])
def test_a_file_that_lacks_its_last_bytes_is_read_with_a_warning(photo, file_format):
    picture = Image.fromarray(photo).convert("P" if "palette" in file_format else "RGB")
    whole = encoded(picture, file_format.split()[-1], progressive="progressive" in file_format)
    with pytest.warns(UserWarning, match="ends early"):
        image = ff.read_image(whole[:-300])
    assert difference(image[10:480], ff.read_image(whole)[10:480]) < 1


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "BMP", "PPM"])
@pytest.mark.parametrize("mode", ["RGB", "L"])
def test_half_a_file_is_an_error(photo, file_format, mode):
    whole = encoded(Image.fromarray(photo).convert(mode), file_format)
    with pytest.raises(ValueError, match=r"truncated, and [3-6]\d% of the picture is missing"):
        ff.read_image(whole[: len(whole) // 2])


def test_a_gif_that_ends_early_is_an_error(photo):
    with pytest.raises(ValueError, match="truncated"):
        ff.read_image(encoded(photo, "GIF")[:-300])


def test_the_command_line_warns_in_one_line(photo, tmp_path):
    (tmp_path / "a.jpg").write_bytes(encoded(photo, "JPEG")[:-40])
    done = subprocess.run(
        [sys.executable, "-m", "fernface", "find", "a.jpg"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stderr == "fernface: a.jpg: the file ends early; part of the picture may be missing\n"
    assert '"box"' in done.stdout


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("file_format", "options"), [("JPEG", {}), ("JPEG", {"dpi": (72, 72)}), ("PNG", {}), ("WEBP", {})]
)
def test_damaged_exif_does_not_spoil_a_photo(photo, file_format, options):
    exif = Image.Exif()
    exif.update({0x0112: 1, 0x011A: 72.0, 0x0128: 2, 0x010F: "A camera"})
    block, random = exif.tobytes(), np.random.default_rng(0)
    blocks = [block[:end] for end in range(7, len(block))]
    for index in random.integers(6, len(block), 200):
        blocks.append(block[:index] + random.bytes(1) + block[index + 1 :])
    for damaged in blocks:
        assert ff.read_image(encoded(photo[:8, :8], file_format, exif=damaged, **options)).shape == (8, 8, 3)


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_xmp_orientation_is_applied_once(photo, file_format):
    xmp = b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:Description tiff:Orientation="6"/></x:xmpmeta>'
    text = PngImagePlugin.PngInfo()
    text.add_itxt("XML:com.adobe.xmp", xmp)
    options = {"PNG": {"pnginfo": text}, "TIFF": {"tiffinfo": {700: xmp}}}.get(file_format, {"xmp": xmp})
    assert difference(ff.read_image(encoded(np.rot90(photo[:300]), file_format, **options)), photo[:300]) < 6


@pytest.mark.parametrize("form", ["PNG", "WEBP", "TIFF", "grey PNG", "array", "floats", "large"])
def test_what_was_erased_is_neither_found_nor_drawn(photo, form):
    pair = np.dstack([np.hstack([photo, photo]), np.repeat(np.uint8([[255, 0]] * 512), 512, axis=1)])
    if form in ("array", "floats"):
        image = pair if form == "array" else pair / 255
    elif form == "large":
        image = Image.fromarray(np.pad(pair, [(0, 600), (0, 0), (0, 0)]))
    else:
        picture = Image.fromarray(pair).convert("LA" if "grey" in form else "RGBA")
        image = encoded(picture, form.split()[-1], exact=True)
    faces = ff.find_faces(image)
    assert len(faces) == 1
    assert (ff.draw(image, faces)[:, 512:] == 255).all()


def test_a_transparent_colour_is_white_and_padding_is_not_transparency(photo):
    assert (ff.read_image(encoded(photo * 0, "PNG", transparency=(0, 0, 0))) == 255).all()
    assert np.array_equal(ff.read_image(np.dstack([photo, photo[:, :, 0] * 0])), photo)


@pytest.mark.parametrize("bits", [8, 10, 12, 14, 16])
def test_few_bits_in_wide_integers_are_scaled_or_refused_by_name(photo, bits):
    cv2 = pytest.importorskip("cv2")
    tall = np.vstack([photo, photo // 32, photo // 32])  # a dark strip must not get a scale of its own
    deep = tall.astype(np.uint16) << (bits - 8)
    assert np.array_equal(ff.read_image(deep), tall)
    grey = deep[:, :, 1]
    for image in (encoded(grey, "PNG"), encoded(grey, "TIFF"), Image.fromarray(grey.astype(np.int32))):
        assert np.array_equal(ff.read_image(image)[:, :, 1], tall[:, :, 1])
    for ending in (".png", ".tif", ".ppm"):
        colour = cv2.imencode(ending, deep[:64])[1].tobytes()
        if bits > 12:
            assert len(np.unique(ff.read_image(colour))) > 16
        else:
            with pytest.raises(ValueError, match="use only 12 bits or fewer"):
                ff.read_image(colour)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tif", {50706: b"\1\4\0\0"}),
        ("a.tif", {254: 1}),
        ("a.NEF", {}),
        ("a.jpg", b"II*\0\x10\0\0\0CR\2\0"),
        ("a.jpg", b"FUJIFILMCCD-RAW 0201"),
        ("a.x3f", b"FOVb"),
    ],
)
def test_a_raw_file_is_refused_by_name(photo, tmp_path, name, content):
    if isinstance(content, dict):
        content = encoded(photo[:9, :9], "TIFF", tiffinfo=content)
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=f"{name}: .*RAW file"):
        ff.read_image(tmp_path / name)


@pytest.mark.parametrize("size", [(12000, 9000), (16320, 12240)])
def test_a_phones_largest_photos_are_read_upright_and_without_a_warning(size, monkeypatch):
    picture, exif = Image.new("L", size), Image.Exif()
    picture.paste(255, (0, 0, 64, 64))
    exif[0x0112] = 3
    content = encoded(picture, "JPEG", exif=exif)
    image = ff.image.as_image(content)
    assert (image.shape, image[0, 0], image[-1, -1]) == (size[::-1], 0, 255)
    at = content.index(struct.pack(">HH", *size[::-1]))
    with pytest.raises(ValueError, match="220,000,000 pixels"):
        ff.read_image(content[:at] + b"\xea\x60" * 2 + content[at + 4 :])
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 1000)
    with pytest.raises(ValueError, match="MAX_IMAGE_PIXELS"):
        ff.read_image(content)


HOST = """
import io, sys, warnings, numpy, pillow_heif, fernface as ff
from PIL import Image, ImageFile
def state():
    return [*warnings.filters], Image.MAX_IMAGE_PIXELS, ImageFile.LOAD_TRUNCATED_IMAGES, "HEIF" in Image.OPEN
before, heic = state(), io.BytesIO()
pillow_heif.from_pillow(Image.new("RGB", (64, 64))).save(heic)
for content in (heic.getvalue(), open(sys.argv[1], "rb").read()[:-9]):
    ff.read_image(content)
assert state() == before
"""


def test_reading_changes_no_setting_of_the_program(photo_path):
    done = subprocess.run([sys.executable, "-c", HOST, photo_path], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_failing_drive_is_not_blamed_on_the_photo(photo_path):
    class Failing(io.BytesIO):
        def read(self, size=-1):
            if self.tell() > 1000:
                raise OSError(errno.EIO, "Input/output error")
            return super().read(min(size, 2000))

    with pytest.raises(OSError, match="Input/output"):
        ff.read_image(Failing(photo_path.read_bytes()))
