from dataclasses import dataclass


@dataclass(frozen=True)
class EmbedderOptions:
    """Training ends after `steps` or `minutes`, whichever comes first."""

    steps: int = 100_000
    minutes: float | None = None
    batch: int | None = None  # views, two of each face: 1024 on a GPU, 32 on a CPU
    width: float = 1.0  # scales the channels; time and file size grow with its square
    size: int = 112  # the input's side in pixels
    device: str | None = None  # a GPU if there is one
    seed: int = 0

    def __post_init__(self) -> None:
        if self.steps < 1:
            raise ValueError(f"steps: expected 1 or more, got {self.steps}")
        if self.minutes is not None and not self.minutes > 0:
            raise ValueError(f"minutes: expected more than 0, got {self.minutes}")
        if self.batch is not None and self.batch < 2:
            raise ValueError(f"batch: expected 2 or more, got {self.batch}")
        if not 16 <= self.size <= 112:
            raise ValueError(f"size: expected 16 to 112, got {self.size}")
        if not 0 < self.width <= 8:
            raise ValueError(f"width: expected more than 0 and at most 8, got {self.width}")
