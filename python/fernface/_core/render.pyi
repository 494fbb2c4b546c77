from fernface._support.arrays import Float32, Float64, Ints, UInt8

def draw(
    image: UInt8,
    source: Float64,
    vertices: Float64,
    triangles: Ints,
    step: float,
    repeat_edge: bool,
    out: UInt8,
) -> None: ...
def maps(source: Float64, vertices: Float64, triangles: Ints, width: int, height: int) -> Float32: ...
def source_at(source: Float64, vertices: Float64, triangles: Ints, points: Float64) -> Float64: ...
