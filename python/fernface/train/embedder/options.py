from dataclasses import dataclass


@dataclass(frozen=True)
class EmbedderOptions:
    """The length of an embedder's training, and the size of its network.

    Attributes
    ----------
    steps : int, default 100000
        Training ends after so many batches.
    minutes : float, optional
        Or after this long, if that comes first.
    batch : int, optional
        Views a batch, two of each face: 1024 on a GPU, 48 on a CPU.
    width : float, default 1
        Scales the channels. Time and file size grow with its square.
    size : int, default 112
        The side of the network's crops, in pixels.
    device : str, optional
        PyTorch's name for it; by default a GPU if there is one.
    seed : int, default 0
        Of the first weights and the views.
    """

    steps: int = 100_000
    minutes: float | None = None
    batch: int | None = None
    width: float = 1.0
    size: int = 112
    device: str | None = None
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
