// Exact nearest-neighbour search that reads a quarter of the memory: 8-bit codes bound each dot
// product, and only a row that could beat the best so far is read in full.
#pragma once

#include <cstddef>
#include <cstdint>

#include "simd/level.hpp"

namespace fernface::simd {

// Each value of a row lies within half a step of step x code. Rows have at most unit length.
struct VectorTable {
  const float* vectors;
  const int8_t* codes;
  const float* steps;
  std::ptrdiff_t rows;
  int dimensions;  // at most kMaxDimensions
};

constexpr int kMaxDimensions = 1 << 14;

template <Level>
struct Search {
  // The codes and the step of each of `rows` vectors, whose values lie in -1..1.
  static void encode(const float* vectors, std::ptrdiff_t rows, int dimensions, int8_t* codes, float* steps);
  // For each of `count` queries, the first row with the largest dot product, and that product: -1 and
  // minus infinity in an empty table. The queries' values lie in -1..1.
  static void nearest(const VectorTable& table, const float* queries, int count, int64_t* rows,
                      float* scores);
};

}  // namespace fernface::simd
