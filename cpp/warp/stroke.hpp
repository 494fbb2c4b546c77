// Anti-aliased lines and dots.
#pragma once

#include <array>

#include "warp/texture.hpp"

namespace fernface::warp {

// Paints what lies within `radius` of the segment from a to b on an RGB canvas. All numbers are finite.
void stroke(geometry::Point a, geometry::Point b, double radius, std::array<uint8_t, 3> colour,
            const Canvas& out);

}  // namespace fernface::warp
