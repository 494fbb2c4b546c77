"""What each point of a shape means."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

MAX_POINTS = 4096


@dataclass(frozen=True)
class Layout:
    """What each landmark means. Left and right are those of the image.

    Parameters
    ----------
    name : str
        The layout's name.
    size : int
        The number of points, from 2 to 4096.
    parts : mapping of str to sequence of int, optional
        Named groups of points, which are attributes too: ``landmarks[:, layout.mouth]``. fernface uses
        `left_eye` and `right_eye` (their means are the pupils), `eye_corners` (four, left to right),
        `nose_tip` (its mean is the tip) and `mouth_corners` (left, right).
    contours : sequence of sequence of int, optional
        Polylines. A closed one repeats its first point.
    mirror : sequence of int, optional
        The point that takes each point's place in a mirrored face. Empty if unknown.

    Raises
    ------
    ValueError
        If an index is out of range, or `mirror` does not pair up all the points.

    Examples
    --------
    >>> import fernface as ff
    >>> faces = ff.find_faces("photo.jpg")
    >>> faces.landmarks[:, faces.layout.left_eye].shape
    (1, 6, 2)
    >>> ff.Layout("pupils", 2, {"left_eye": [0], "right_eye": [1]}, mirror=[1, 0]).right_eye
    [1]
    """

    name: str
    size: int
    parts: Mapping[str, Sequence[int]] = field(default_factory=dict, repr=False, hash=False)
    # Polylines; a closed one repeats its first point.
    contours: Sequence[Sequence[int]] = field(default=(), repr=False, hash=False)
    # The point that takes each point's place in a mirrored face; empty if unknown.
    mirror: Sequence[int] = field(default=(), repr=False, hash=False)

    def __post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise ValueError(f"layout: expected text as its name, got {type(self.name).__name__}")
        if not isinstance(self.size, int) or not 2 <= self.size <= MAX_POINTS:
            raise ValueError(f"layout: expected 2 to {MAX_POINTS} points, got {self.size!r}")
        parts = {name: self._indices(name, points) for name, points in dict(self.parts).items()}
        object.__setattr__(self, "parts", parts)
        object.__setattr__(
            self, "contours", tuple(self._indices("a contour", line) for line in self.contours)
        )
        object.__setattr__(self, "mirror", self._indices("mirror", self.mirror))
        mirror = self.mirror
        if mirror and (len(mirror) != self.size or any(mirror[twin] != i for i, twin in enumerate(mirror))):
            raise ValueError(f"layout: mirror must pair up all {self.size} points")

    def _indices(self, what: str, points: Sequence[int]) -> tuple[int, ...]:
        if not all(point in range(self.size) for point in points):
            raise ValueError(f"layout: {what} must hold indices from 0 to {self.size - 1}")
        return tuple(int(point) for point in points)

    @property
    def gives_pose(self) -> bool:
        """Whether it has the parts that head pose and alignment need."""
        return {"left_eye", "right_eye", "nose_tip", "mouth_corners"} <= self.parts.keys()

    def part(self, name: str) -> list[int]:
        """Look up a part by name.

        Parameters
        ----------
        name : str
            A key of `parts`.

        Returns
        -------
        list of int
            The indices of its points.

        Raises
        ------
        ValueError
            If there is no such part. The message lists those there are.
        """
        if name not in self.parts:
            known = ", ".join(self.parts) or "none"
            raise ValueError(f"the layout '{self.name}' has no part '{name}'; its parts: {known}")
        return list(self.parts[name])

    def __getattr__(self, name: str) -> list[int]:
        if name not in (parts := self.__dict__.get("parts", ())):
            raise AttributeError(f"the layout has no part '{name}'; its parts: {', '.join(parts) or 'none'}")
        return self.part(name)

    def to_dict(self) -> dict[str, Any]:
        """Turn the layout into plain data for JSON.

        Returns
        -------
        dict
            Arguments from which ``Layout(**data)`` makes it again.
        """
        return asdict(self)
