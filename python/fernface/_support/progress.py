"""How long jobs report on themselves."""

from collections.abc import Callable

# Called with the step's name, the work done, and the work in all if that is known.
Progress = Callable[[str, int, int | None], None]


def silent(step: str, done: int, total: int | None) -> None:
    """The `Progress` that shows nothing."""
