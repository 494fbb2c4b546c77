"""Known people: enrolling them in a file, and naming them in new photos."""

from fernface.gallery.gallery import Gallery
from fernface.gallery.roster import Match, Roster

__all__ = ["Gallery", "Match", "Roster"]
