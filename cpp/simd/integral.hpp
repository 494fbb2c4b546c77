// One row of the summed-area tables of image/integral.hpp.
#pragma once

#include <cstdint>

#include "simd/level.hpp"

namespace fernface::simd {

template <Level>
struct IntegralRows {
  // sums[x] = above[x] + pixels[0] + ... + pixels[x], and the same for squared pixels, modulo 2^32.
  static void accumulate(const uint8_t* pixels, int count, const uint32_t* sums_above, uint32_t* sums,
                         const uint32_t* squares_above, uint32_t* squares);
};

}  // namespace fernface::simd
