import os
import shutil
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

import fernface as ff
from fernface.cli.viewer import Viewer
from fernface.video import Frame, Video, write_video

cv2 = pytest.importorskip("cv2", exc_type=ImportError)


@pytest.fixture(scope="module")
def view(photo):
    return np.ascontiguousarray(photo[:240, 60:380])


@pytest.fixture(scope="module")
def clip(tmp_path_factory, view):
    path = tmp_path_factory.mktemp("webcam") / "clip.mp4"
    with write_video(path, 10) as writer:
        for _ in range(300):
            writer.write(view)
    return path


@pytest.fixture(scope="module")
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")) or "QT" not in cv2.getBuildInformation():
        pytest.skip("needs Xvfb, xdotool and an OpenCV with windows")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "800x600x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.mark.parametrize("key", "lmpiafh")
def test_each_key_switches_something(view, key):
    def picture(keys):
        viewer = Viewer(ff.Tracker())
        for pressed in keys:
            viewer.press(pressed)
        return viewer.render(Frame(0, 0, view))

    assert not np.array_equal(picture(key), picture(""))
    assert np.array_equal(picture(key + key.upper()), picture(""))


def test_enrolling_takes_a_typed_name_and_needs_exactly_one_face(view, tmp_path):
    with ff.Gallery(tmp_path / "people.db") as gallery:
        viewer = Viewer(ff.Tracker(), gallery)
        for number, (image, keys) in enumerate(
            [(view, "eNot\x1b"), (view, "e\r"), (view, "eQuinx\bn\r"), (np.hstack([view, view]), "eTwo\r")]
        ):
            viewer.render(Frame(number, number, image))
            for key in keys:
                viewer.press(key)
        assert gallery.people() == {"Quinn": 1}
        assert viewer.running


def wait_until(condition):
    deadline = time.monotonic() + 25
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


@pytest.mark.parametrize("ending", ["key", "signal"])
def test_a_real_window_enrols_and_leaves_a_playable_recording(display, clip, tmp_path, ending):
    environment = {**os.environ, "DISPLAY": display}

    def xdotool(*words):
        return subprocess.run(["xdotool", *words], env=environment, capture_output=True, check=False).stdout

    options = ["--source", clip, "--gallery", tmp_path / "people.db", "--record", tmp_path / "out.mp4"]
    with subprocess.Popen([sys.executable, "-m", "fernface", "webcam", *options], env=environment) as app:
        try:
            wait_until(lambda: list(tmp_path.glob(".fernface-*.mp4")))
            window = wait_until(lambda: xdotool("search", "--onlyvisible", "--name", "^fernface$")).split()[0]
            xdotool("windowfocus", "--sync", window)
            if ending == "key":
                xdotool("key", "--delay", "100", "e", "A", "x", "BackSpace", "l", "Return", "q")
            else:
                app.send_signal(signal.SIGTERM)
            assert app.wait(20) == 0
        finally:
            app.kill()
    with ff.Gallery(tmp_path / "people.db") as gallery, Video(tmp_path / "out.mp4") as recording:
        assert gallery.people() == ({"Al": 1} if ending == "key" else {})
        assert 0 < sum(1 for _ in recording) < 290


def test_an_unplugged_camera_is_reported_and_the_recording_plays(cli, view, tmp_path, monkeypatch):
    class Camera:
        frames = 5
        isOpened = set = release = staticmethod(lambda *_: True)

        def get(self, key):
            return 0

        def read(self):
            time.sleep(0.03)
            self.frames -= 1
            return (True, view.copy()) if self.frames >= 0 else (False, None)

    with monkeypatch.context() as patch:
        real = cv2.VideoCapture
        patch.setattr(
            cv2, "VideoCapture", lambda source, *rest: Camera() if source == 0 else real(source, *rest)
        )
        patch.setattr("fernface.cli.window.Window", NoWindow)
        result = cli("webcam", "--record", tmp_path / "out.mp4")
    assert result.status == 1
    assert "camera 0: stopped after 5 frames; was it unplugged?" in result.err
    with Video(tmp_path / "out.mp4") as recording:
        assert next(iter(recording)).image.shape == view.shape


class NoWindow:
    is_open = True

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        pass

    def show(self, picture):
        pass

    def key(self):
        return ""


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_a_message_not_an_abort(cli, clip, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    result = cli("webcam", "--source", clip)
    assert result.status == 1
    assert "no display" in result.err or "headless" in result.err


def test_without_libgl_video_says_so_and_photos_still_work(cli, clip, photo_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    assert "libGL" in cli("webcam", "--source", clip).err
    assert cli("find", photo_path).status == 0
