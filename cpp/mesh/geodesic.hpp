// Distances along a surface, by fast marching. The front crosses each triangle as a circle about the
// point where the seed would lie if the surface were unfolded (Novotni and Klein 2002), so paths are
// not held to the edges.
#pragma once

#include "mesh/cloud.hpp"
#include "mesh/topology.hpp"

namespace fernface::mesh {

// Infinite for vertices further than `limit`, or not connected to the seed.
std::vector<double> geodesic_distances(const Cloud& vertices, const Triangles& triangles, int32_t seed,
                                       double limit);

}  // namespace fernface::mesh
