"""A window on the screen."""

import subprocess
import sys

from fernface._support.arrays import UInt8
from fernface._support.runtime import opencv_swap
from fernface.video.reader import quiet_opencv

_TITLE = "fernface"
_PROBE = "import cv2; cv2.namedWindow('probe')"


class Window:
    def __init__(self) -> None:
        self._cv2 = cv2 = quiet_opencv("The webcam window")
        # Without a display, Qt ends the whole process, so another one tries first.
        probe = subprocess.run([sys.executable, "-c", _PROBE], capture_output=True, check=False)
        if b"not implemented" in probe.stderr:
            raise ImportError(f"this OpenCV has no windows; run: {opencv_swap('opencv-python')}")
        if probe.returncode:
            raise OSError("no display to open a window on (is DISPLAY set?); `fernface track` needs none")
        cv2.namedWindow(_TITLE, cv2.WINDOW_NORMAL | cv2.WINDOW_GUI_NORMAL)
        self._shown = False

    def __enter__(self) -> Window:
        return self

    def __exit__(self, *exception: object) -> None:
        self._cv2.destroyAllWindows()

    @property
    def is_open(self) -> bool:
        try:
            return not self._shown or bool(
                self._cv2.getWindowProperty(_TITLE, self._cv2.WND_PROP_VISIBLE)
            )  # -1 if unknown
        except self._cv2.error:
            return False

    def show(self, picture: UInt8) -> None:
        if not self._shown:
            height, width = picture.shape[:2]
            zoom = min(1.0, 1280 / width, 900 / height)
            self._cv2.resizeWindow(_TITLE, round(zoom * width), round(zoom * height))
            self._shown = True
        self._cv2.imshow(_TITLE, self._cv2.cvtColor(picture, self._cv2.COLOR_RGB2BGR))

    def key(self) -> str:
        """Lets the window draw itself, and gives the last key pressed since the call before, or ""."""
        code = self._cv2.waitKeyEx(1)
        # GTK gives the keys that edit as 0xFF00 plus their ASCII code.
        code = code & 0xFF if code in (0xFF08, 0xFF0D, 0xFF1B) else code
        return chr(code) if 0 < code < 0x100 else ""
