"""What `fernface webcam` shows, and what its keys do."""

import time
from collections import deque
from typing import TYPE_CHECKING

from fernface._support.arrays import UInt8
from fernface._support.errors import USER_ERRORS, describe
from fernface.faces import Faces
from fernface.video import overlay
from fernface.video.names import TrackNames
from fernface.video.reader import Frame

if TYPE_CHECKING:
    from fernface.recognition import Gallery
    from fernface.tracking import Tracker

_SWITCHES = {
    "l": "landmarks", "m": "mesh", "p": "pose", "i": "ids", "n": "names", "a": "crop", "r": "rate",
    "f": "mirror", "h": "help",
}  # fmt: skip
_HELP = (
    "l: landmarks   m: mesh   p: pose   i: ids   n: names   a: aligned face",
    "r: frame rate   f: flip   e: enrol   h: help   q: quit",
)
_ESCAPE, _ENTER, _BACKSPACE = "\x1b", ("\r", "\n"), ("\b", "\x7f")
_MESSAGE_SECONDS = 4


class Viewer:
    """Turns frames into pictures. It knows nothing of windows."""

    def __init__(self, tracker: Tracker, gallery: Gallery | None = None, mirror: bool = False) -> None:
        self._tracker, self._gallery = tracker, gallery
        self._names = None if gallery is None else TrackNames(gallery)
        self.shown = {"landmarks", "ids", "names", "crop", "rate", "help", *["mirror"] * mirror}
        self.running = True
        self._arrivals: deque[float] = deque(maxlen=30)
        self._tracking: deque[float] = deque(maxlen=30)
        self._latest: tuple[UInt8, Faces] | None = None
        self._enrolling: tuple[UInt8, Faces] | None = None
        self._typed = ""
        self._spellings: dict[str, str] = {}
        self._message, self._message_until = "", 0.0

    def render(self, frame: Frame) -> UInt8:
        start = time.perf_counter()
        faces = self._tracker.update(frame.image, frame.time)
        self._arrivals.append(start)
        self._tracking.append(time.perf_counter() - start)
        self._latest = frame.image, faces
        names = self._names.update(frame.image, faces, frame.time) if self._names else None
        layers = self.shown.intersection(overlay.LAYERS)
        picture = overlay.annotate(frame.image, faces, names, layers, "mirror" in self.shown)
        if "rate" in self.shown and len(self._arrivals) > 1:
            rate = (len(self._arrivals) - 1) / (start - self._arrivals[0])
            typical = sorted(self._tracking)[len(self._tracking) // 2]
            overlay.write(picture, f"{rate:.0f} fps   tracking {1000 * typical:.1f} ms", 0, 0)
        for row, line in enumerate(reversed(self._footer()), start=1):
            overlay.write(picture, line, 0, len(picture) - row * overlay.text_height(picture))
        return picture

    def press(self, key: str) -> None:
        if self._enrolling:
            self._type(key, *self._enrolling)
        elif key in ("q", "Q", _ESCAPE):
            self.running = False
        elif key.lower() == "e":
            self._begin_enrolling()
        elif key.lower() in _SWITCHES:
            self.shown ^= {_SWITCHES[key.lower()]}

    def _footer(self) -> tuple[str, ...]:
        if self._enrolling:
            return ("Enter enrols this face; Esc cancels", f"Name: {self._name()}_")
        if time.monotonic() < self._message_until:
            return (self._message,)
        return _HELP if "help" in self.shown else ()

    def _begin_enrolling(self) -> None:
        if self._gallery is None:
            self._tell("To enrol, start with --gallery people.db")
        elif self._latest is None or len(self._latest[1]) != 1:
            self._tell("To enrol, exactly one face must be in view")
        else:
            self._enrolling, self._typed = self._latest, ""
            self._spellings = {name.lower(): name for name in self._gallery.people()}

    def _type(self, key: str, image: UInt8, face: Faces) -> None:
        if key == _ESCAPE:
            self._enrolling = None
        elif key in _BACKSPACE:
            self._typed = self._typed[:-1]
        elif key.isprintable():
            self._typed += key
        elif key in _ENTER and self._gallery is not None:
            self._enrolling = None
            try:
                self._gallery.enroll(self._name(), image, face)
                self._tell(f"Enrolled {self._name()}")
            except USER_ERRORS as error:
                self._tell(f"Not enrolled: {describe(error)}")

    def _name(self) -> str:
        """OpenCV's Qt window reports no capitals, so they come from the gallery or start each word."""
        if not self._typed.islower():
            return self._typed
        return self._spellings.get(self._typed.strip(), self._typed.title())

    def _tell(self, message: str) -> None:
        self._message, self._message_until = message, time.monotonic() + _MESSAGE_SECONDS
