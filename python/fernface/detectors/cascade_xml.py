"""OpenCV's cascade files: Haar or LBP from opencv_traincascade, and the older Haar format."""

import math
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring

Rectangle = tuple[int, int, int, int, float]  # x, y, width, height, weight


class Node(NamedTuple):
    rectangles: list[Rectangle]  # three; unused ones are zero
    tilted: bool
    threshold: float
    children: list[int]  # left and right: a later node of the tree, or 0 for a leaf
    leaves: list[float]
    subset: list[int]  # LBP: 8 x 32 bits, set for the codes that go left


class Stage(NamedTuple):
    threshold: float
    trees: list[list[Node]]


class CascadeFile(NamedTuple):
    width: int
    height: int
    patterns: bool  # LBP rather than Haar
    stages: list[Stage]


_NO_SUBSET = [0] * 8


def parse_cascade(text: bytes) -> CascadeFile:
    """Read any of those formats, and raise ValueError for anything else."""
    try:
        root = fromstring(text.lstrip())
    except (ParseError, LookupError) as error:
        raise ValueError(f"its XML is damaged ({error})") from None
    cascade = root.find("*[stages]")
    if cascade is None:
        raise ValueError("it has no <stages>")
    return _old_cascade(cascade) if cascade.find("size") is not None else _cascade(cascade)


def _cascade(cascade: Element) -> CascadeFile:
    kind = _text(cascade, "featureType").strip().upper()
    if kind not in ("HAAR", "LBP"):
        raise ValueError(f"expected HAAR or LBP features, got {kind[:20]!r}")
    features = dict(enumerate(map(_feature, cascade.iterfind("features/_"))))
    stages = [
        Stage(
            _number(_text(stage, "stageThreshold")),
            [_tree(tree, features, kind == "LBP") for tree in stage.iterfind("weakClassifiers/_")],
        )
        for stage in cascade.iterfind("stages/_")
    ]
    return CascadeFile(
        _integer(_text(cascade, "width")), _integer(_text(cascade, "height")), kind == "LBP", stages
    )


def _tree(tree: Element, features: dict[int, tuple[list[Rectangle], bool]], patterns: bool) -> list[Node]:
    words = _text(tree, "internalNodes").split()
    values = dict(enumerate(map(_number, _text(tree, "leafValues").split())))
    length = 11 if patterns else 4
    if len(words) % length:
        raise ValueError(f"expected {length} numbers per node in <internalNodes>, got {len(words)} in all")
    nodes = []
    for start in range(0, len(words), length):
        left, right, feature = map(_integer, words[start : start + 3])
        rest = words[start + 3 : start + length]
        try:
            rectangles, tilted = features[feature]
            leaves = [0.0 if branch > 0 else values[-branch] for branch in (left, right)]
        except KeyError:
            raise ValueError("a node names a feature or a leaf that is missing") from None
        threshold = 0.0 if patterns else _number(rest[0])
        subset = [int(word) & 0xFFFFFFFF for word in rest] if patterns else _NO_SUBSET
        nodes.append(Node(rectangles, tilted, threshold, [max(left, 0), max(right, 0)], leaves, subset))
    return nodes


def _old_cascade(cascade: Element) -> CascadeFile:
    stages = []
    for stage in cascade.iterfind("stages/_"):
        if _integer(stage.findtext("next", "-1")) != -1:
            raise ValueError("its stages form a tree, not a chain")
        trees = [[_old_node(node) for node in tree] for tree in stage.iterfind("trees/_")]
        stages.append(Stage(_number(_text(stage, "stage_threshold")), trees))
    width, height = map(_integer, _text(cascade, "size").split())
    return CascadeFile(width, height, False, stages)


def _old_node(node: Element) -> Node:
    feature = node.find("feature")
    if feature is None:
        raise ValueError("a node has no <feature>")
    children = [_integer(node.findtext(f"{side}_node", "0")) for side in ("left", "right")]
    leaves = [_number(node.findtext(f"{side}_val", "0")) for side in ("left", "right")]
    return Node(*_feature(feature), _number(_text(node, "threshold")), children, leaves, _NO_SUBSET)


def _feature(feature: Element) -> tuple[list[Rectangle], bool]:
    block = feature.findtext("rect")
    lines = [f"{block} 1"] if block else [line.text or "" for line in feature.iterfind("rects/_")]
    if not 1 <= len(lines) <= 3:
        raise ValueError(f"expected 1 to 3 rectangles in a feature, got {len(lines)}")
    rectangles = [(0, 0, 0, 0, 0.0)] * 3
    for index, line in enumerate(lines):
        if len(words := line.split()) != 5:
            raise ValueError(f"expected x y width height weight, got {line.strip()[:60]!r}")
        x, y, width, height = map(_integer, words[:4])
        rectangles[index] = x, y, width, height, _number(words[4])
    return rectangles, _integer(feature.findtext("tilted", "0")) != 0


def _text(parent: Element, tag: str) -> str:
    if not (text := parent.findtext(tag)):
        raise ValueError(f"<{tag}> is missing or empty")
    return text


def _integer(text: str) -> int:
    if abs(value := int(text)) >= 1 << 30:
        raise ValueError(f"{text.strip()[:20]} is too large")
    return value


def _number(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise ValueError(f"expected a finite number, got {text.strip()[:20]}")
    return value
