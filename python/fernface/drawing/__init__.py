"""Faces, lines and text drawn on pictures."""

from fernface.drawing.figures import AMBER, draw, draw_faces, draw_landmarks, draw_lines
from fernface.drawing.text import Colour, draw_text

__all__ = ["AMBER", "Colour", "draw", "draw_faces", "draw_landmarks", "draw_lines", "draw_text"]
