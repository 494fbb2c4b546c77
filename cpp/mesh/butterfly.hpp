// Modified Butterfly subdivision (Zorin, Schroeder and Sweldens 1996). The old vertices stay, each
// edge gains one, and each triangle becomes four. Boundaries follow the four-point rule.
#pragma once

#include "mesh/topology.hpp"

namespace fernface::mesh {

struct Mesh {
  int columns;  // values per vertex: its position, and whatever else is to be interpolated
  std::vector<double> values;
  Triangles triangles;
};

Mesh subdivide(const Mesh& mesh);

}  // namespace fernface::mesh
