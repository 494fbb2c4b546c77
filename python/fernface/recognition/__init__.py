"""Known people: enrolling them in a file, and naming them in new photos."""

from fernface.recognition.gallery import EnrolledFace, Gallery
from fernface.recognition.snapshot import Match, Snapshot
from fernface.recognition.verification import Verdict, verify

__all__ = ["EnrolledFace", "Gallery", "Match", "Snapshot", "Verdict", "verify"]
