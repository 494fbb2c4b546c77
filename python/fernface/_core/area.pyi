from fernface._support.arrays import Float32, Float64, Ints, UInt8

TILE_SIZE: tuple[int, int]

def describe(squares: Ints, image: UInt8, tiles: Float64) -> list[tuple[Ints, Float32]]: ...

class Detector:
    def __init__(
        self,
        squares: Ints,
        part_of_class: Ints,
        gate: Float32,
        cascades: Float32,
        heads: Float32,
        eye_distance: float,
        parts: Float32,
        box: Float32,
    ) -> None: ...
    def find(
        self, image: UInt8, min_size: float, min_score: float, threads: int
    ) -> tuple[Float32, Float32, Float32, Float32, Float32]: ...
