// Warps that are affine within each triangle of a mesh.
#pragma once

#include "warp/render.hpp"

namespace fernface::warp {

// What lay at `source` in the image is drawn at `target`, over the target's Delaunay triangles.
// With `extend`, the warp carries on beyond them and fades into the affine map that fits best;
// without, the rest is black.
void piecewise_affine(const image::View& image, PointList source, PointList target, bool extend,
                      Border border, const Canvas& out);

// Sets the pixels within the convex hull of the points to 1, and the others to 0.
void hull_mask(const PointList& points, const Canvas& out);

}  // namespace fernface::warp
