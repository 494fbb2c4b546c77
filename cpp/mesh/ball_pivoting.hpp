// Ball Pivoting (Bernardini et al. 1999). A ball that rests on three points and holds no other makes
// a triangle, and rolls over each of its edges to find the next.
#pragma once

#include "geometry/triangle.hpp"
#include "mesh/cloud.hpp"

namespace fernface::mesh {

// The points are distinct, and each has a normal on the side where the ball rolls. Each radius in turn
// carries on where the last left off. Triangles wind anticlockwise as seen from that side, and no edge
// has more than two.
geometry::Triangles ball_pivot(const Cloud& points, const Cloud& normals, const std::vector<double>& radii);

}  // namespace fernface::mesh
