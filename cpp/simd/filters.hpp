// Filters on `count` bytes of a packed plane, taken as one long row: an offset of 1 looks sideways,
// and one of the plane's width looks up and down. Source and target never overlap.
#pragma once

#include <cstdint>

#include "simd/level.hpp"

namespace fernface::simd {

// The weights of the three terms of Yang et al. (2018), equation 10.
struct MsrWeights {
  float pixel = 1, region = 0, gradient = 0;
};

template <Level>
struct Filters {
  // Weights 1/4, 1/2, 1/4 at -offset, 0 and +offset.
  static void smooth(const uint8_t* source, int offset, int count, uint8_t* target);
  // |first - second|, doubled.
  static void distance(const uint8_t* first, const uint8_t* second, int count, uint8_t* target);
  // 128 + gain * (source - mean) / (contrast + floor).
  static void normalise(const uint8_t* source, const uint8_t* mean, const uint8_t* contrast, float gain,
                        float floor, int count, uint8_t* target);
  // For each 2 x 2 cell of two rows: its mean, and its edge strength in four directions, written
  // `area` apart. The rows above and below are read too. Writes whole vectors.
  static void pool_cells(const uint8_t* row, int width, int area, uint8_t* cells);
  // Maps bytes to about 26 log2(1 + value / 3), so that differences compare ratios; the result is signed.
  static void logarithm(int count, uint8_t* values);
  // value - 128
  static void make_signed(int count, uint8_t* values);
  // 128 + Sobel / 8, along x and y. The first and last rows are left alone.
  static void sobel(const uint8_t* source, int width, int count, uint8_t* along_x, uint8_t* along_y);
  // The weighted sum of grey, the mean of the ring of eight at `ring` pixels, and gradient magnitude.
  // The first and last `ring` rows are left alone.
  static void mix_terms(const uint8_t* grey, const uint8_t* along_x, const uint8_t* along_y, int width,
                        int ring, const MsrWeights& weights, int count, uint8_t* target);
};

}  // namespace fernface::simd
