"""Where the face ends, for layouts whose own points do not say.

A box spans the face, while five or seven key points span a part of it. So a cascade for such a
layout also fits four auxiliary points: the two cheeks, the brows and the chin.
"""

import numpy as np

from fernface._support.arrays import Float32, Floats
from fernface.layouts.conversion import convert
from fernface.layouts.layout import Layout

OUTLINE_POINTS = 4
# As x + iy in pupil distances: pupils, nose tip and mouth corners, then the outline.
_KEY_POINTS = np.array([-0.5, 0.5, 0.55j, -0.43 + 1.07j, 0.43 + 1.07j])
_OUTLINE = np.array([-1.1 + 0.5j, 1.1 + 0.5j, -0.35j, 1.85j])


def lacks_outline(layout: Layout) -> bool:
    return "jaw" not in layout.parts and layout.gives_pose


def outlined_layout(layout: Layout) -> Layout:
    if not lacks_outline(layout):
        return layout
    size = layout.size
    mirror = layout.mirror and (*layout.mirror, size + 1, size, size + 2, size + 3)
    return Layout(layout.name, size + OUTLINE_POINTS, mirror=mirror)


def with_outline(shapes: Floats, layout: Layout) -> Float32:
    """(N, P, 2) shapes, followed by the four points if the layout needs them."""
    if not lacks_outline(layout):
        return shapes.astype(np.float32, copy=False)
    basis = np.column_stack([_KEY_POINTS, np.ones(len(_KEY_POINTS))])
    factor, shift = np.linalg.pinv(basis) @ (convert(shapes, 5, layout) @ [1, 1j]).T
    outline = np.outer(factor, _OUTLINE) + shift[:, None]
    return np.concatenate([shapes, np.stack([outline.real, outline.imag], axis=-1)], axis=1, dtype=np.float32)
