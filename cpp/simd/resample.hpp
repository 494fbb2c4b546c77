// Row kernels that turn photos into grey planes of any size. Outputs need image::kSlack.
#pragma once

#include "image/plane.hpp"
#include "simd/level.hpp"

namespace fernface::simd {

// Positions along a row in groups of eight that share one 16-byte read, so at most 1.8 pixels apart.
struct RowTaps {
  static constexpr int kFractionBits = 7;

  const int* group_starts;   // whole pixels
  const int16_t* positions;  // fixed point, from the group's start
  int count;                 // both arrays are filled up to a multiple of 64 positions
};

template <Level>
struct Resample {
  // One component of `count` pixels from (x, y) on. Reads nothing outside them.
  static void grey_row(const image::View& image, int x, int y, int count, uint8_t* out,
                       image::Component component = image::Component::kLuma);
  static void average_rows(const uint8_t* first, const uint8_t* second, int count, uint8_t* out);
  // `count` means of neighbouring pairs; may work in place.
  static void halve_row(const uint8_t* row, int count, uint8_t* out);
  // Repeats each pixel as a block of 2 x 2. Rows are written in order, in whole vectors.
  static void enlarge(const image::Plane& source, const image::Plane& target);
  // The reverse: the mean of each block.
  static void halve(const image::Plane& source, const image::Plane& target);
  // `weight` of 64 goes to the second row.
  static void blend_rows(const uint8_t* first, const uint8_t* second, int weight, int count, uint8_t* out);
  // Linear samples of each row at the taps, moved by start + shear * y pixels.
  static void sample_rows(const image::Plane& source, const RowTaps& taps, double start, double shear,
                          const image::Plane& target);
  // Both sides of the source are multiples of 16.
  static void transpose(const image::Plane& source, const image::Plane& target);
};

}  // namespace fernface::simd
