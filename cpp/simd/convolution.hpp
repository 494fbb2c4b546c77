// Layers of a small convolutional network in integers, stored row by row with channels innermost.
// Activations have 7 bits, so that the sum of two products fits a word and every level agrees exactly.
#pragma once

#include <cstdint>

#include "simd/level.hpp"

namespace fernface::simd {

// Output channels come in multiples of this.
constexpr int kChannelBlock = 16;
constexpr int kMaxActivation = 127;

// An output is (bias + sum of products) * scale, rounded down and clamped to 0..kMaxActivation.
struct Convolution {
  const int8_t* weights;  // [rows][run / 4][channels][4]
  const int32_t* biases;  // [channels]
  const float* scales;    // [channels]
  int channels;
  int rows, run, row_stride;  // an output reads `rows` runs of inputs, `row_stride` apart
  const int32_t* inputs;      // where each output pixel starts to read
  const int32_t* outputs;     // and where it is written
  int pixels;
  float* results;  // if given, the one pixel goes here instead, neither rounded nor clamped
};

template <Level>
struct Convolutions {
  static void run(const Convolution& layer, uint8_t* memory);
  // (value * gain + offset) / 256, clamped like an activation. In place.
  static void rescale(int gain, int offset, int count, uint8_t* values);
};

}  // namespace fernface::simd
