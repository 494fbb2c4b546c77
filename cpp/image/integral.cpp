#include "image/integral.hpp"

#include <algorithm>
#include <vector>

#include "simd/dispatch.hpp"
#include "simd/integral.hpp"

namespace fernface::image {

void integrate(const View& grey, uint32_t* sums, uint32_t* squares, std::ptrdiff_t stride) {
  std::fill_n(sums, grey.width + 1, 0);
  std::fill_n(squares, grey.width + 1, 0);
  for (int y = 0; y < grey.height; ++y, sums += stride, squares += stride) {
    sums[stride] = squares[stride] = 0;
    FERNFACE_KERNEL(IntegralRows, accumulate(grey.pixel(0, y), grey.width, sums + 1, sums + stride + 1,
                                             squares + 1, squares + stride + 1));
  }
}

void integrate_tilted(const View& grey, uint32_t* sums, std::ptrdiff_t stride) {
  // A wedge is what lies left of its right edge less what lies left of its left edge. Both edges
  // are diagonals, so each total is kept under its diagonal's number.
  const size_t diagonals = static_cast<size_t>(grey.width) + grey.height + 1;
  std::vector<uint32_t> right_edges(diagonals), left_edges(diagonals);
  std::fill_n(sums, grey.width + 1, 0);
  uint32_t rows_above = 0;
  for (int y = 0; y < grey.height; ++y) {
    uint32_t* right = right_edges.data() + y;
    uint32_t* left = left_edges.data() + (grey.height - y);
    uint32_t* row = sums + (y + 1) * stride;
    right[grey.width] = rows_above;
    row[0] = right[0];
    uint32_t prefix = 0;
    for (int x = 1; x <= grey.width; ++x) {
      left[x] += prefix;
      prefix += *grey.pixel(x - 1, y);
      right[x] += prefix;
      row[x] = right[x] - left[x];
    }
    rows_above += prefix;
  }
}

}  // namespace fernface::image
