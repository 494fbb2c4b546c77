"""The layouts that fernface knows by their number of points."""

from fernface.layouts.layout import Layout


def _span(first: int, last: int) -> list[int]:
    step = 1 if last >= first else -1
    return list(range(first, last + step, step))


def _ring(first: int, last: int) -> list[int]:
    return [*_span(first, last), first]


def _mirror(*runs: tuple[int, int]) -> list[int]:
    return [point for run in runs for point in _span(*run)]


IBUG_68 = Layout(
    name="ibug-68",
    size=68,
    parts={
        "jaw": _span(0, 16),
        "left_brow": _span(17, 21),
        "right_brow": _span(22, 26),
        "nose": _span(27, 35),
        "left_eye": _span(36, 41),
        "right_eye": _span(42, 47),
        "mouth": _span(48, 67),
        "outer_lips": _span(48, 59),
        "inner_lips": _span(60, 67),
        "eye_corners": [36, 39, 42, 45],
        "nose_tip": [30],
        "mouth_corners": [48, 54],
    },
    contours=[
        *(_span(*line) for line in [(0, 16), (17, 21), (22, 26), (27, 30), (31, 35)]),
        *(_ring(*line) for line in [(36, 41), (42, 47), (48, 59), (60, 67)]),
    ],
    mirror=_mirror(
        *[(16, 0), (26, 17), (27, 30), (35, 31), (45, 42), (47, 46), (39, 36), (41, 40)],
        *[(54, 48), (59, 55), (64, 60), (67, 65)],
    ),
)

HELEN_194 = Layout(
    name="helen-194",
    size=194,
    parts={
        "jaw": _span(0, 40),
        "nose": _span(41, 57),
        "mouth": _span(58, 113),
        "outer_lips": _span(58, 85),
        "inner_lips": _span(86, 113),
        "right_eye": _span(114, 133),
        "left_eye": _span(134, 153),
        "right_brow": _span(154, 173),
        "left_brow": _span(174, 193),
        "eye_corners": [144, 134, 114, 124],
        "nose_tip": [41, 48, 50, 57],  # HELEN only outlines the nose; a frontal tip lies amid these
        "mouth_corners": [58, 71],
    },
    contours=[
        _span(0, 40),
        _span(41, 57),
        *(_ring(*line) for line in [(58, 85), (86, 113), (114, 133), (134, 153), (154, 173), (174, 193)]),
    ],
    mirror=_mirror(
        *[(40, 0), (57, 41), (71, 58), (85, 72), (100, 86), (113, 101)],
        *[(134, 153), (114, 133), (174, 193), (154, 173)],
    ),
)

# The counts of Face++'s layout, with one centre in each eye. Brows and eyes start at their inner ends.
FACE_81 = Layout(
    name="face-81",
    size=81,
    parts={
        "jaw": _span(0, 18),
        "left_brow": _span(19, 26),
        "right_brow": _span(27, 34),
        "nose": _span(35, 44),
        "left_eye": _span(45, 53),
        "right_eye": _span(54, 62),
        "mouth": _span(63, 80),
        "outer_lips": _span(63, 74),
        "inner_lips": _span(75, 80),
        "eye_corners": [49, 45, 54, 58],
        "nose_tip": [44],
        "mouth_corners": [63, 69],
    },
    contours=[
        _span(0, 18),
        _span(35, 43),
        *(_ring(*line) for line in [(19, 26), (27, 34), (45, 52), (54, 61), (63, 74)]),
        [63, 75, 76, 77, 69, 78, 79, 80, 63],
    ],
    mirror=_mirror(
        *[(18, 0), (27, 34), (19, 26), (43, 35), (44, 44), (54, 62), (45, 53)],
        *[(69, 63), (74, 70), (77, 75), (80, 78)],
    ),
)

# The key points of the cross warp.
KEY_7 = Layout(
    name="key-7",
    size=7,
    parts={
        "left_eye": [0, 1],
        "right_eye": [2, 3],
        "eye_corners": [0, 1, 2, 3],
        "nose_tip": [4],
        "mouth": [5, 6],
        "mouth_corners": [5, 6],
    },
    contours=[[0, 1], [2, 3], [5, 6]],
    mirror=[3, 2, 1, 0, 4, 6, 5],
)

# As RetinaFace, MTCNN and YuNet give them.
ARCFACE_5 = Layout(
    name="arcface-5",
    size=5,
    parts={"left_eye": [0], "right_eye": [1], "nose_tip": [2], "mouth_corners": [3, 4], "mouth": [3, 4]},
    mirror=[1, 0, 2, 4, 3],
)

STANDARD = {layout.size: layout for layout in (ARCFACE_5, KEY_7, IBUG_68, FACE_81, HELEN_194)}


def for_size(points: int) -> Layout:
    """Find the layout for a number of points.

    Parameters
    ----------
    points : int
        The number of points.

    Returns
    -------
    Layout
        The standard layout of 5, 7, 68, 81 or 194 points, and otherwise one without named parts.

    Raises
    ------
    ValueError
        If the number is not from 2 to 4096.

    Examples
    --------
    >>> import fernface as ff
    >>> ff.layouts.for_size(68).name
    'ibug-68'
    """
    return STANDARD.get(points) or Layout(f"{points}-points", points)
