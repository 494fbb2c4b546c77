"""Jobs that worker processes can import."""

import os
import signal
from dataclasses import dataclass
from pathlib import Path

from fernface.bulk import Find


@dataclass
class Crashing:
    """Kills its worker on the photo named `victim`: every time, or until the file `once` exists."""

    victim: str
    once: Path | None = None
    find: Find | None = None

    def __call__(self, photo, threads):
        if photo.name == self.victim and not (self.once and self.once.exists()):
            if self.once:
                self.once.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return self.find(photo, threads) if self.find else [{"name": photo.name, "process": os.getpid()}]
