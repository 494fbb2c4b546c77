// The per-pixel loops of image warps.
#pragma once

#include <cstddef>
#include <cstdint>

#include "simd/level.hpp"

namespace fernface::simd {

// Rows of packed pixels, `stride` bytes apart. Along a side of one pixel, a second must be readable. The
// point (x, y) of the image that they were cut from lies at (x * scale_x + shift_x, y * scale_y + shift_y).
struct Texels {
  const uint8_t* data;
  int width, height, channels, stride;
  float scale_x, scale_y, shift_x, shift_y;
  bool black_border;  // or else the nearest pixel
};

constexpr int kRunSlack = 16;

template <Level>
struct Sampling {
  // Samples at `count` image points. NaN counts as far up or left.
  static void bilinear(const Texels& texels, const float* x, const float* y, int count, uint8_t* out);
  // out[i] = start + i * step
  static void ramp(float start, float step, int count, float* out);
  // The z-buffer test along a run of pixels: x, y and depth each start at starts[i] and grow by steps[i], and
  // are written where the new depth is less. The arrays have kRunSlack more values.
  static void nearer_ramps(const float* starts, const float* steps, int count, float* x, float* y,
                           float* depth);
  // The number of values before the first that is +infinity, with the same slack.
  static int count_finite(const float* values, int count);
  static void accumulate(const uint8_t* row, int count, uint32_t* sums);
  // For each of `pixels` runs of `run` pixels, the sum of its `sums` times `scale`. `sums`, and `spare`
  // of the same length, are overwritten and have kRunSlack more values; `out` has one more.
  static void average_runs(uint32_t* sums, int pixels, int run, int channels, float scale, uint8_t* spare,
                           uint8_t* out);
  // out = (side * (before + after) + (256 - 2 side) * middle) / 256
  static void smooth(const uint8_t* before, const uint8_t* middle, const uint8_t* after, int side, int count,
                     uint8_t* out);
};

}  // namespace fernface::simd
