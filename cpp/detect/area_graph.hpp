// Graph matching for the area-filter detector: two or more parts that lie as those of the mean face do make a
// face.
#pragma once

#include <array>
#include <vector>

#include "detect/area_parts.hpp"
#include "detect/nms.hpp"

namespace fernface::detect {

constexpr int kPartKinds = 4;

// The mean upright face, with its eyes one unit apart.
struct ReferenceGraph {
  std::array<Position, kPartKinds> parts;
  image::Box box;
};

struct GraphMatch {
  Detection detection;                  // scored by the parts' strength less the graph's deformation
  std::array<int, kPartKinds> parts{};  // indices, or -1 for a part that is not seen
  Position turn, shift;                 // a position p of the graph lies at turn * p + shift
};

// The faces that score at least `min_score`, best first. They share no part and hardly overlap.
std::vector<GraphMatch> match_graph(const ReferenceGraph& graph, const std::vector<Part>& parts,
                                    float min_score);

}  // namespace fernface::detect
