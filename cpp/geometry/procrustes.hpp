// Generalised Procrustes analysis (Gower 1975): align every shape to the mean by a similarity,
// average, and repeat.
#pragma once

#include <vector>

#include "geometry/points.hpp"

namespace fernface::geometry {

struct Procrustes {
  Points mean;  // centred, of unit RMS radius, and turned like the average input
  std::vector<Points> aligned;
};

// The shapes have the same number of finite points; one whose points coincide is refused.
Procrustes procrustes(std::vector<Points> shapes);

}  // namespace fernface::geometry
