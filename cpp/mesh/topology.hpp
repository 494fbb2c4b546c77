// How the triangles of a mesh meet. They may wind either way, and need not form a manifold.
#pragma once

#include "geometry/triangle.hpp"

namespace fernface::mesh {

using geometry::Triangles;

// A half-edge structure. Side 3 t + s is the half-edge from corner s of triangle t to the next corner.
class Topology {
 public:
  // The indices must be valid, and the triangles outlive this. One that repeats a vertex is refused.
  Topology(const Triangles& triangles, int32_t vertices);

  static int32_t next(int32_t side) { return side % 3 == 2 ? side - 2 : side + 1; }
  static int32_t previous(int32_t side) { return side % 3 == 0 ? side + 2 : side - 1; }
  int32_t sides() const { return static_cast<int32_t>(mate_.size()); }
  int32_t from(int32_t side) const { return triangles_[side / 3][side % 3]; }
  int32_t to(int32_t side) const { return from(next(side)); }
  int32_t opposite(int32_t side) const { return from(previous(side)); }
  int32_t other_end(int32_t side, int32_t vertex) const {
    return from(side) == vertex ? to(side) : from(side);
  }
  // The other side of the same triangle that touches one of this side's ends.
  int32_t beside(int32_t side, int32_t vertex) const {
    return from(side) == vertex ? previous(side) : next(side);
  }
  // The one other side on the same edge; -1 if there is none, or more.
  int32_t mate(int32_t side) const { return mate_[side]; }
  // The lowest side on the same edge.
  int32_t leader(int32_t side) const { return leader_[side]; }
  int32_t triangle_count(int32_t vertex) const { return start_[vertex + 1] - start_[vertex]; }

  // Calls body(side) for each side that starts at the vertex.
  template <class Body>
  void for_each_side(int32_t vertex, const Body& body) const {
    for (int32_t i = start_[vertex]; i < start_[vertex + 1]; ++i) body(leaving_[i]);
  }

 private:
  const Triangles& triangles_;
  std::vector<int32_t> start_, leaving_, mate_, leader_;
};

}  // namespace fernface::mesh
