// The inner loops of the Viola-Jones detector. Each lane of a vector evaluates one window.
#pragma once

#include <cstddef>
#include <cstdint>

#include "simd/level.hpp"

namespace fernface::simd {

constexpr int kMaxTreeNodes = 63;
// How many entries a kernel may touch past the end of a row.
constexpr int kHaarSlack = 16;

// Corners are offsets from a window's first entry in the integral image.
struct HaarNode {
  // Haar: four corners for each of three rectangles. LBP: a grid of four by four corners.
  int32_t corners[16];
  float weights[3];
  float threshold;
  // A branch gives its leaf's value, or else that of the node with this number (the root is 0).
  float leaves[2];
  uint8_t children[2];
  uint8_t number;
};

struct HaarStage {
  int end;  // of its nodes
  float threshold;
};

// A cascade whose corners suit one layout of the integral image. Each tree's nodes are listed
// backwards, so children come before their parent and the root comes last.
struct HaarProgram {
  const HaarNode* nodes;
  const HaarStage* stages;
  int stage_count;
  const uint32_t* subsets;  // LBP only: per node, 256 bits that say which codes take branch 0
  int32_t contrast_corners[4];
  int32_t squares_offset;
  int contrast_area;
};

template <Level>
struct Haar {
  // One row of bilinear interpolation with weights out of 256. `blend` has room for width + 1.
  static void resample_row(const uint8_t* upper, const uint8_t* lower, int lower_weight, int width,
                           uint16_t* blend, const int32_t* columns, const uint16_t* right_weights, int count,
                           uint8_t* target);
  // Even entries to `even`, odd ones to `odd`.
  static void split_row(const uint32_t* row, int pairs, uint32_t* even, uint32_t* odd);
  // Evaluates the `count` windows that start at table[0], table[1], ..., and lists those that pass every
  // stage in `hits`. `allowed`, if given, holds a flag per window.
  static int scan_row(const HaarProgram& program, const uint32_t* table, int count, const uint8_t* allowed,
                      int* hits);
};

}  // namespace fernface::simd
