"""Alignment in three dimensions: the face turned to the front, framed like the similarity crop."""

from fernface._support.arrays import Float64, UInt8
from fernface.alignment.similarity import ARCFACE_TEMPLATE, in_crop
from fernface.head.fitting import fit_shape
from fernface.head.frontal import FrontalView, draw_frontal, frontal_shape
from fernface.layouts import IBUG_68, Layout
from fernface.layouts.conversion import five_point_weights


def cut(pixels: UInt8, shape: Float64, layout: Layout, repeat_edge: bool, out: UInt8) -> FrontalView:
    head = fit_shape(shape, layout)
    frontal = frontal_shape(head)
    # Only scale and height are fitted: the midline must stay the crop's, for the mirror fill.
    five, goal = five_point_weights(IBUG_68) @ frontal[:, :2], in_crop(ARCFACE_TEMPLATE, len(out))
    centre = five.sum(axis=0) / 5
    offsets = (five - centre).ravel()
    scale = float(offsets @ goal.ravel() / (offsets @ offsets))
    if not scale > 0:
        raise ValueError("its points do not look like a face")
    return draw_frontal(
        pixels, head, frontal, scale, goal[:, 1].sum() / 5 - scale * centre[1], repeat_edge, out
    )
