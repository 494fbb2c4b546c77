// Kernels of the shape cascade: shape-indexed pixels, and leaves that hold shape updates.
#pragma once

#include <cstdint>

#include "simd/level.hpp"

namespace fernface::simd {

// A leaf holds this many coefficients of -8..7, plus 8: byte i has number i in its low half and
// number i + 32 in its high half.
constexpr int kCoefficients = 64;
constexpr int kLeafBytes = kCoefficients / 2;
// Probes stay this far inside a patch.
constexpr int kProbeMargin = 2;

// Plane 0 is a packed square. The others follow it at half its side, each after a gap that a
// kernel may overwrite.
constexpr int kPlaneGap = 192;
constexpr int half_plane_start(int plane, int side) {
  return side * side + kPlaneGap * (plane + 2) + (plane - 1) * (side * side / 4);
}

// Where probes fall on a square patch. From its lowest byte, a probe is its plane, 0, dy and dx.
struct ProbePlacement {
  const uint32_t* probes;
  const uint16_t* anchors;  // the landmark of each probe
  int count;                // a multiple of 16
  bool shared_anchors;      // each run of 16 has one anchor
  const float* shape;       // (x, y) pairs on the patch, plus a half; finite and far from overflowing
  float a, b;               // turn and scale (dx, dy) into patch pixels
  int size;
};

// Ferns whose pixels lie close together in a pool of `tables` rows of `count` probes: each run of 16
// ferns reads the same 16 of every row. `first` and `second` hold 16 * row + place in the run.
struct WindowFerns {
  static constexpr int kMaxTables = 8;

  const uint8_t *first, *second;  // [depth][count]
  const int8_t* thresholds;       // [depth][count]
  int tables, depth, count;       // count is a multiple of 64
  const uint8_t* leaves;          // if given, the chosen ones are fetched into the cache meanwhile
};

template <Level>
struct Shapes {
  // The offset of each probe's nearest pixel.
  static void place_probes(const ProbePlacement& placement, int32_t* offsets);
  // out[i] = bytes[at[i]] ^ flip; a flip of 128 makes pixels signed.
  static void pick_bytes(const uint8_t* bytes, const int32_t* at, int count, uint8_t flip, int8_t* out);
  // out[i] = words[at[i]]
  static void pick_words(const uint32_t* words, const int32_t* at, int count, uint32_t* out);
  // Places, picks and tests in one pass, and gives each fern's leaf number.
  static void test_windows(const ProbePlacement& placement, const uint8_t* planes, const WindowFerns& ferns,
                           int8_t* codes);
  // The sum of each fern's chosen leaf.
  static void sum_leaves(const uint8_t* leaves, const int8_t* codes, int ferns, int depth,
                         float* coefficients);
  // coefficients x basis, which is [count / 4][length][4], with `length` a multiple of 16.
  static void expand(const float* coefficients, int count, const int8_t* basis, int length, float* out);

  // Training. A residual has kCoefficients values, as has each row of `sums` and of `steps`;
  // rows[f * stride + i] is the row that fern f chooses for sample i, within its 2^depth.
  static void add_to_leaves(const float* residuals, int count, const int8_t* rows, int stride, int ferns,
                            int depth, float* sums);
  static void subtract_leaves(float* residuals, int count, const int8_t* rows, int stride, int ferns,
                              int depth, const float* steps);
  // out[i] = residual i . direction
  static void project(const float* residuals, int count, const float* direction, float* out);
};

}  // namespace fernface::simd
