// Summed-area tables (Crow 1984), and the table turned by 45 degrees (Lienhart and Maydt 2002).
//
// A table has a row and a column more than its image. Entries wrap modulo 2^32, so the sum over a
// rectangle is exact whenever that sum itself fits.
#pragma once

#include <cstddef>
#include <cstdint>

#include "image/view.hpp"

namespace fernface::image {

// Entry (x, y) covers the pixels left of x and above y. `grey` has adjacent pixels.
void integrate(const View& grey, uint32_t* sums, uint32_t* squares, std::ptrdiff_t stride);

// Entry (x, y) covers the right-angled wedge that opens upwards from pixel (x - 1, y - 1).
void integrate_tilted(const View& grey, uint32_t* sums, std::ptrdiff_t stride);

}  // namespace fernface::image
