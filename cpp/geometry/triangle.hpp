#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace fernface::geometry {

// Three indices of points, laid out as a row of a (T, 3) NumPy array.
using Triangle = std::array<int32_t, 3>;
using Triangles = std::vector<Triangle>;

}  // namespace fernface::geometry
