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

struct Nearest {
  std::ptrdiff_t row;  // -1 in an empty table
  float score;
};

template <Level>
struct Search {
  // The first row with the largest dot product. The query's values lie in -1..1.
  static Nearest nearest(const VectorTable& table, const float* query);
};

}  // namespace fernface::simd
