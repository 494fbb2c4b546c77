// Delaunay triangulation by insertion (Bowyer 1981, Watson 1981), in random rounds that each follow
// a space-filling curve (Amenta et al. 2003). Every decision is exact.
#pragma once

#include <cstddef>

#include "geometry/triangle.hpp"

namespace fernface::geometry {

// Triangles (a, b, c) with (b - a) x (c - a) > 0 that cover the convex hull of `count` finite (x, y)
// pairs. Of equal points only the first is used. Points that all lie on one line are refused.
Triangles delaunay(const double* points, std::ptrdiff_t count);

}  // namespace fernface::geometry
