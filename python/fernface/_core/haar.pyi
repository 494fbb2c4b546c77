from collections.abc import Sequence

from fernface._support.arrays import Ints, UInt8
from fernface.detectors.cascade_xml import Stage

class Cascade:
    def __init__(self, width: int, height: int, patterns: bool, stages: Sequence[Stage]) -> None: ...
    def find_windows(
        self,
        image: UInt8,
        min_height: float,
        scale_factor: float,
        min_count: int,
        skin_only: bool,
        threads: int,
    ) -> Ints: ...
