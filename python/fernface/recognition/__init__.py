"""Known people: enrolling them in a file, and naming them in new photos."""

from fernface.recognition.gallery import Gallery
from fernface.recognition.roster import Match, Roster
from fernface.recognition.verification import Verdict, verify

__all__ = ["Gallery", "Match", "Roster", "Verdict", "verify"]
