#include "mesh/topology.hpp"

#include <algorithm>
#include <numeric>

#include "support/require.hpp"

namespace fernface::mesh {

Topology::Topology(const Triangles& triangles, int32_t vertices)
    : triangles_(triangles), start_(vertices + 1) {
  require(triangles.size() <= 100'000'000, "triangles: expected at most 100,000,000");
  leaving_.resize(3 * triangles.size());
  mate_.assign(leaving_.size(), -1);
  leader_.resize(leaving_.size());
  for (int32_t side = 0; side < sides(); ++side) {
    require(from(side) != to(side), "triangles: triangle ", side / 3, " repeats a vertex");
    ++start_[from(side)];
  }
  std::partial_sum(start_.begin(), start_.end(), start_.begin());
  for (int32_t side = sides() - 1; side >= 0; --side) leaving_[--start_[from(side)]] = side;

  // Each edge is gathered at its lower vertex, under its higher one.
  struct Gathered {
    int32_t owner = -1, first = 0, count = 0;
  };
  std::vector<Gathered> edges(vertices);
  for (int32_t vertex = 0; vertex < vertices; ++vertex) {
    for_each_side(vertex, [&](int32_t leaving) {
      for (const int32_t side : {leaving, previous(leaving)}) {
        const int32_t other = other_end(side, vertex);
        if (other < vertex) continue;
        Gathered& edge = edges[other];
        if (edge.owner != vertex) edge = {vertex, side, 0};
        leader_[side] = edge.first;
        if (++edge.count == 2) {
          mate_[side] = edge.first;
          mate_[edge.first] = side;
        } else if (edge.count == 3) {
          mate_[mate_[edge.first]] = -1;
          mate_[edge.first] = -1;
        }
      }
    });
  }
}

}  // namespace fernface::mesh
