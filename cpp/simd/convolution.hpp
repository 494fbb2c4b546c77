// One layer of a small convolutional network, on floats stored row by row with channels innermost.
#pragma once

#include <cstdint>

#include "simd/level.hpp"

namespace fernface::simd {

// Output channels come in multiples of this.
constexpr int kChannelBlock = 16;

struct Convolution {
  const float* weights;  // [rows][run][channels]
  const float* biases;   // [channels]
  int channels;
  int rows, run, row_stride;  // an output reads `rows` runs of inputs, `row_stride` apart
  const int32_t* inputs;      // where each output pixel starts to read
  const int32_t* outputs;     // and where it is written
  int pixels;
  bool rectify;
};

template <Level>
struct Convolutions {
  static void run(const Convolution& layer, const float* input, float* output);
};

}  // namespace fernface::simd
