import csv
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import fernface as ff
from fernface.cli.bulk import with_ray_address
from fernface.image import write_image


@pytest.fixture
def album(tmp_path, photo, monkeypatch):
    """Works in a folder with album/: two faces, one face twice under one stem, none, and a damaged file."""
    monkeypatch.chdir(tmp_path)
    head = photo[20:240, 110:340]
    write_image("album/2.jpg", head)
    write_image("album/2.png", head[:, ::-1])
    write_image("album/10.jpg", np.zeros((60, 60), np.uint8))
    write_image("album/trip/2.jpg", np.hstack([head, head]))
    Path("album/broken.jpg").write_bytes(b"not a photo")
    Path("album/notes.txt").write_text("not looked at")
    return Path("album")


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("[!.]*") if path.is_file()}


def test_one_photo_gives_what_find_faces_gives(cli, photo_path, tmp_path):
    result = cli("find", photo_path, "--draw", tmp_path / "out.png")
    faces = ff.find_faces(photo_path)
    assert result.status == 0
    assert result.records == [{"path": str(photo_path), "faces": faces.to_records()}]
    assert np.array_equal(ff.read_image(tmp_path / "out.png"), ff.draw(photo_path, faces))


def test_one_photo_loads_nothing_heavy(photo_path):
    command = [sys.executable, "-X", "importtime", "-m", "fernface", "find", photo_path]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"cv2", "multiprocessing", "pyarrow", "ray", "rich", "scipy", "sklearn"}


@pytest.mark.parametrize("workers", [1, 3])
def test_a_folder_gives_a_record_per_image_in_natural_order(cli, album, workers):
    result = cli("find", album, "missing.jpg", "--workers", workers)
    found = [(Path(r["path"]).as_posix(), len(r["faces"]) if "faces" in r else None) for r in result.records]
    assert found == [
        ("album/2.jpg", 1), ("album/2.png", 1), ("album/10.jpg", 0), ("album/broken.jpg", None),
        ("album/trip/2.jpg", 2), ("missing.jpg", None),
    ]  # fmt: skip
    assert result.status == 1
    assert "broken.jpg: not an image" in result.records[3]["error"]
    assert "missing.jpg: No such file" in result.err


def test_overlapping_sources_give_each_photo_once(cli, album):
    again = [album / "trip", album / "2.jpg", album.absolute()]
    assert len(cli("find", album, *again).records) == len(cli("find", album).records)


def test_every_format_holds_the_same_faces(cli, album):
    parquet = pytest.importorskip("pyarrow.parquet")
    printed = cli("find", album)
    for name in ("all.jsonl", "all.json", "all.csv", "all.parquet"):
        assert cli("find", album, "-o", name).out == ""
    assert Path("all.jsonl").read_text() == printed.out
    assert json.loads(Path("all.json").read_text()) == printed.records
    faces = [face for record in printed.records for face in record.get("faces", [])]
    cells = list(csv.DictReader(io.StringIO(Path("all.csv").read_text())))
    assert cells == list(csv.DictReader(io.StringIO(cli("find", album, "--format", "csv").out)))
    assert [row["face"] for row in cells] == ["0", "0", "", "", "0", "1"]
    assert [float(row["y_67"]) for row in cells if row["face"]] == [
        face["landmarks"][67][1] for face in faces
    ]
    rows = parquet.read_table("all.parquet").to_pylist()
    assert [row["box"] for row in rows if row["box"]] == [face["box"] for face in faces]
    assert [row["error"] or "" for row in rows] == [row["error"] for row in cells]
    assert not list(Path().glob("*.partial"))


def test_a_terminal_gets_a_summary(cli, album, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert cli("find", album, "-o", "all.csv").err.endswith("Photos: 5, faces: 4, failed: 1\n")


def test_a_new_process_collects_garbage_once_it_has_started(photo_path):
    script = (
        "import atexit, gc, fernface.cli; atexit.register(lambda: print(gc.isenabled())); fernface.cli.main()"
    )
    assert subprocess.check_output([sys.executable, "-c", script, "find", photo_path]).split()[-1] == b"True"


def test_names_stay_text_in_csv(cli, album):
    shutil.copy(album / "2.jpg", '=1+1,"é".jpg')
    cli("find", '=1+1,"é".jpg', "-o", "out.csv")
    assert next(csv.DictReader(io.StringIO(Path("out.csv").read_text("utf-8"))))["path"] == '\'=1+1,"é".jpg'


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file system that takes any bytes")
@pytest.mark.parametrize("ending", ["jsonl", "csv", "parquet"])
def test_a_name_that_is_not_unicode_and_a_pipe_get_their_rows(cli, album, ending):
    parquet = pytest.importorskip("pyarrow.parquet")
    (album / "2.jpg").rename(album / os.fsdecode(b"caf\xe9.jpg"))
    os.mkfifo(album / "pipe.jpg")
    assert "got a pipe" in cli("find", album, "-o", f"out.{ending}").err
    text = (
        parquet.read_table("out.parquet")["path"].to_pylist()
        if ending == "parquet"
        else [Path(f"out.{ending}").read_text()]
    )
    assert "caf\\udce9.jpg" in "".join(text)


def test_align_keeps_files_of_one_name_apart(cli, album):
    result = cli("align", album, "-o", "crops", "--size", 64)
    names = {path.relative_to("crops").as_posix() for path in contents("crops")}
    assert names == {"2.jpg-0.png", "2.png-0.png", "trip/2.jpg-0.png", "trip/2.jpg-1.png"}
    crop = ff.read_image(result.records[0]["faces"][0]["crop"])
    assert np.array_equal(crop, ff.align(album / "2.jpg", ff.find_faces(album / "2.jpg"), size=64)[0])
    cli("find", album / "2.jpg", album / "trip" / "2.jpg", "--draw", "drawn")
    assert len(contents("drawn")) == 2


def test_align_to_one_file_numbers_further_faces(cli, album):
    faces = cli("align", album / "trip" / "2.jpg", "-o", "face.png").records[0]["faces"]
    assert [face["crop"] for face in faces] == ["face.png", "face-1.png"]


def test_output_inside_the_input_folder_is_never_read_back(cli, album):
    first = cli("align", album, "-o", album / "zz").out
    assert cli("align", album, "-o", album / "zz").out == first
    assert len(first.splitlines()) == 5


@pytest.mark.parametrize(
    "arguments",
    [
        ("find", "album/2.jpg", "--draw", "album/../album/2.jpg"),
        ("find", "album/2.jpg", "--draw", "link.jpg"),
        ("find", "album/2.jpg", "-o", "album/2.jpg", "--format", "csv"),
        ("find", "album", "-o", "album/2.jpg", "--format", "csv"),
        ("find", "album", "--draw", "album"),
        ("align", "album", "-o", "album/trip"),
    ],
)
def test_inputs_are_never_overwritten(cli, album, arguments):
    Path("link.jpg").symlink_to(album / "2.jpg")
    before = contents(album)
    result = cli(*arguments)
    assert (result.status, contents(album)) == (1, before)
    assert "among the inputs" in result.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("find", "album", "-o", "out.xlsx"), "jsonl, json, csv, parquet"),
        (("find", "album", "-o", "out.png"), "--draw"),
        (("align", "album", "-o", "faces.csv"), "expected a folder"),
        (("train", "asm", "album", "-o", "album/2.jpg"), "ends in .npz"),
        (("train", "landmarks", "album", "-o", "album/2.jpg/model.npz"), "cannot write"),
        (("find", "album", "--format", "parquet"), "name a file"),
        (("find", "album", "--resume"), "--resume needs"),
        (("find", "album", "--draw", "one.png"), "expected a folder"),
        (("find", "album", "--min-size", "nan"), "min_size"),
        (("find", "album", "--detector", "hog"), "viola-jones"),
        (("align", "album", "-o", "crops", "--method", "best"), "similarity"),
        (("find", "empty"), "no images found in empty"),
    ],
)
def test_bad_options_fail_once_before_any_work(cli, album, arguments, message):
    Path("empty").mkdir()
    result = cli(*arguments)
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
    assert message in result.err


@pytest.fixture
def cut_short(cli, album, monkeypatch):
    """Leaves the journal of a run that Ctrl-C stopped at its fifth photo. Gives the whole output."""
    whole, look = cli("find", album).out, ff.bulk.Find.look

    def interrupted(job, photo, threads):
        if "trip" in photo.path:
            raise KeyboardInterrupt
        return look(job, photo, threads)

    with monkeypatch.context() as patch:
        patch.setattr(ff.bulk.Find, "look", interrupted)
        assert cli("find", album, "-o", "out.jsonl", "--workers", 1).status != 0
    assert not Path("out.jsonl").exists()
    return whole


def test_resume_loses_and_doubles_nothing_wherever_the_journal_was_cut(cli, album, cut_short):
    journal = Path("out.jsonl.partial").read_bytes()
    start = journal.index(b"\n") + 1
    for end in [
        start,
        len(journal) - 1,
        len(journal),
        *np.random.default_rng(0).integers(start, len(journal), 5),
    ]:
        Path("out.jsonl.partial").write_bytes(journal[:end])
        result = cli("find", album, "-o", "out.jsonl", "--resume")
        assert Path("out.jsonl").read_text() == cut_short
        assert result.status == 1
        finished = journal[start:end].count(b"\n")
        assert f"after {finished} photos" in result.err


def test_resume_does_not_read_finished_photos_and_picks_up_new_ones(cli, album, cut_short):
    before = (album / "2.jpg").stat()
    (album / "2.jpg").write_bytes(bytes(before.st_size))
    os.utime(album / "2.jpg", ns=(before.st_atime_ns, before.st_mtime_ns))
    shutil.copy(album / "2.png", album / "1.png")
    cli("find", album, "-o", "out.jsonl", "--resume")
    records = [json.loads(line) for line in Path("out.jsonl").read_text().splitlines()]
    assert [Path(r["path"]).name for r in records] == [
        "2.jpg",
        "2.png",
        "10.jpg",
        "broken.jpg",
        "1.png",
        "2.jpg",
    ]
    assert "faces" in records[0]


@pytest.mark.usefixtures("cut_short")
def test_an_unfinished_run_is_neither_lost_nor_mixed_with_other_settings(cli, album):
    journal = Path("out.jsonl.partial").read_bytes()
    assert "add --resume" in cli("find", album, "-o", "out.jsonl").err
    assert "other settings" in cli("find", album, "-o", "out.jsonl", "--resume", "--min-size", 99).err
    assert Path("out.jsonl.partial").read_bytes() == journal


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("find a --ray", "find a --ray=local"),
        ("find --ray photos/", "find --ray=local photos/"),
        ("find a --ray -o b.csv", "find a --ray=local -o b.csv"),
        ("find a --ray head:6379", "find a --ray head:6379"),
        ("find --ray auto a", "find --ray auto a"),
        ("find -- --ray", "find -- --ray"),
    ],
)
def test_ray_takes_an_address_or_none(typed, read):
    assert with_ray_address(typed.split()) == read.split()


def test_identify_runs_in_bulk_and_guards_its_gallery(cli, album):
    with ff.Gallery("people.db") as gallery:
        gallery.enroll("=Eileen", album / "2.jpg")
    assert cli("identify", "people.db", album, "-o", "names.csv", "--draw", "drawn").status == 1
    rows = list(csv.DictReader(io.StringIO(Path("names.csv").read_text())))
    assert [row["name"] for row in rows] == ["'=Eileen", "'=Eileen", "", "", "'=Eileen", "'=Eileen"]
    assert len(contents("drawn")) == 4
    assert "among the inputs" in cli("identify", "people.db", album, "-o", "people.db", "--format", "csv").err
