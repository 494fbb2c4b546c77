import functools
import http.server
import struct
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import fernface as ff
from fernface.video import TrackNames, Video, newest_frames, write_video

pytest.importorskip("cv2", exc_type=ImportError)


def ramp(path, count=20, rate=25):
    """A clip whose frame i has the grey level 10 i."""
    with write_video(path, rate) as writer:
        for index in range(count):
            writer.write(np.full((48, 64), 10 * index, np.uint8))
    return path


def levels(path):
    with Video(path) as video:
        return [round(frame.image.mean() / 10 + 0.2) for frame in video]


@pytest.fixture
def clip(tmp_path, photo):
    """The sample face, moving 3 pixels a frame."""
    with write_video(tmp_path / "clip.mp4", 25) as writer:
        for index in range(12):
            writer.write(photo[:240, 60 + 3 * index :][:, :320])
    return tmp_path / "clip.mp4"


@pytest.mark.parametrize("name", ["a.mp4", "é 1%d.MOV", "http:a.mkv", "a.avi"])
def test_frames_and_times_come_back(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    assert levels(ramp(name)) == list(range(20))
    with Video(name) as video:
        np.testing.assert_allclose([frame.time for frame in video], np.arange(20) / 25, atol=1e-3)
        assert not video.cut_short


def test_colours_survive_odd_and_changing_sizes(tmp_path):
    with write_video(tmp_path / "a.mp4", 29.97002997) as writer:
        for size in [(49, 65), (49, 65), (100, 30)]:
            writer.write(np.full((*size, 3), (200, 100, 20), np.uint8))
    with Video(tmp_path / "a.mp4") as video:
        frames = np.array([frame.image for frame in video])
    assert frames.shape == (3, 48, 64, 3)
    np.testing.assert_allclose(frames.mean(axis=(0, 1, 2)), (200, 100, 20), atol=6)


def test_timed_frames_keep_the_pace(tmp_path):
    with write_video(tmp_path / "a.avi", 10) as writer:
        for level, moment in enumerate([5, 5.1, 5.4, 5.41, 5.42, 5.6, 9000, 9000.1]):
            writer.write(np.full((48, 64), 10 * level, np.uint8), moment)
    assert levels(tmp_path / "a.avi") == [0, 1, 1, 1, 2, 3, 5, 6, 7]


@pytest.mark.parametrize("keep", [False, True])
def test_a_failure_leaves_a_playable_file_or_none(tmp_path, keep):
    def record():
        with write_video(tmp_path / "a.mp4", 25, keep_on_error=keep) as writer:
            writer.write(np.full((48, 64), 50, np.uint8))
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        record()
    assert [levels(path) for path in tmp_path.iterdir()] == [[5]] * keep


def test_a_slow_reader_gets_the_newest_frames(tmp_path):
    with Video(ramp(tmp_path / "a.mp4", rate=100)) as video:
        numbers = []
        for frame in newest_frames(video):
            numbers.append(frame.number)
            time.sleep(0.15)
    assert numbers == sorted(numbers)
    assert numbers[-1] == 19
    assert len(numbers) < 10


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_rotation_tag_is_applied(tmp_path, photo, turns):
    upright = photo[:240, :320]
    with write_video(tmp_path / "phone.mp4", 25) as writer:
        writer.write(np.rot90(upright, turns))
    content = bytearray((tmp_path / "phone.mp4").read_bytes())
    cos, sin = [(0, 65536), (-65536, 0), (0, -65536)][turns - 1]
    struct.pack_into(">5i", content, content.index(b"tkhd") + 44, cos, sin, 0, -sin, cos)
    (tmp_path / "phone.mp4").write_bytes(content)
    with Video(tmp_path / "phone.mp4") as video:
        assert np.abs(next(iter(video)).image - upright.astype(int)).mean() < 8


def test_track_gives_a_record_per_frame_and_a_drawn_video(cli, clip, tmp_path):
    result = cli("track", clip, "--draw", tmp_path / "drawn.mp4")
    assert [record["frame"] for record in result.records] == list(range(12))
    assert {len(record["faces"]) for record in result.records} == {1}
    faces = [record["faces"][0] for record in result.records]
    assert len({face["id"] for face in faces}) == 1
    assert faces[0]["landmarks"][30][0] - faces[-1]["landmarks"][30][0] == pytest.approx(33, abs=2)
    with Video(clip) as plain, Video(tmp_path / "drawn.mp4") as drawn:
        assert all(
            np.abs(a.image - b.image.astype(int)).max() > 80 for a, b in zip(plain, drawn, strict=True)
        )


def test_track_names_faces_in_a_table(cli, clip, tmp_path, photo):
    with ff.Gallery(tmp_path / "people.db") as gallery:
        gallery.enroll("Eileen", photo)
    assert cli("track", clip, "--gallery", tmp_path / "people.db", "-o", tmp_path / "out.csv").status == 0
    header, *rows = (line.split(",") for line in (tmp_path / "out.csv").read_text().splitlines())
    names = [row[header.index("name")] for row in rows]
    assert (len(names), names[0], names[-1]) == (12, "", "Eileen")


def test_a_track_keeps_its_name_through_stray_matches(photo):
    answers = iter(["Ada"] * 7 + ["Bea", None, "Ada"] + ["Bea"] * 4)
    roster = SimpleNamespace(identify=lambda image, faces: [SimpleNamespace(name=next(answers))])
    faces, naming = ff.Tracker().update(photo), TrackNames(roster)
    names = [naming.update(photo, faces, second)[0] for second in range(14)]
    assert names[:10] == [None] + ["Ada"] * 9
    assert names[-1] == "Bea"
    assert naming.update(photo, faces, 13.01) == ["Bea"]  # too soon to look again


def test_a_stream_that_stops_is_reported_and_its_outputs_are_kept(cli, tmp_path):
    ramp(tmp_path / "a.mkv")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        address = f"127.0.0.1:{server.server_port}/a.mkv"
        outputs = "-o", tmp_path / "out.jsonl", "--draw", tmp_path / "out.mp4"
        try:
            result = cli("track", f"http://me:secret@{address}", *outputs)
        finally:
            server.shutdown()
    assert result.status == 1
    assert f"fernface: http://{address}: stopped after 20 frames" in result.err
    assert len((tmp_path / "out.jsonl").read_text().splitlines()) == len(levels(tmp_path / "out.mp4")) == 20


def test_a_file_that_is_cut_short_gets_a_warning(cli, tmp_path):
    content = ramp(tmp_path / "a.avi").read_bytes()
    (tmp_path / "a.avi").write_bytes(content[: (content.index(b"movi") + content.index(b"idx1")) // 2])
    assert "cut short" in cli("track", tmp_path / "a.avi").err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.mp4"], "missing.mp4: No such file"),
        (["empty.mp4"], "empty.mp4: not a video"),
        (["9999"], "camera 9999: cannot open it"),
        (["clip.mp4", "--draw", "./clip.mp4"], "never overwritten"),
        (["clip.mp4", "--draw", "out.txt"], ".mp4"),
    ],
)
def test_mistakes_get_one_line_and_change_nothing(cli, clip, monkeypatch, arguments, message):
    monkeypatch.chdir(clip.parent)
    Path("empty.mp4").touch()
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = cli("track", *arguments)
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert message in result.err
    assert before == {path: path.read_bytes() for path in Path().iterdir()}
