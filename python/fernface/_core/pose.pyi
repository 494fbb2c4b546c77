from fernface._support.arrays import Float32, Float64

MODES: int

class PoseFitter:
    def __init__(
        self, mean: Float64, modes: Float64, slide: Float64, lift: Float64, noise: Float64, spread: Float64
    ) -> None: ...
    def angles(self, shapes: Float64) -> Float32: ...
    def fit(self, shapes: Float64) -> tuple[Float64, Float32]: ...
