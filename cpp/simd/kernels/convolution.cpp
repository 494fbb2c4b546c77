#include "simd/convolution.hpp"

#include "simd/byte_ops.hpp"

namespace fernface::simd {
namespace {

// Keeps kPixels x kVectors sums in registers while the inputs stream past.
template <int kPixels, int kVectors>
void tile(const Convolution& layer, const float* input, float* output, int pixel, int channel) {
  Floats sums[kPixels][kVectors];
  const float* from[kPixels];
  for (int p = 0; p < kPixels; ++p) {
    from[p] = input + layer.inputs[pixel + p];
    for (int v = 0; v < kVectors; ++v) sums[p][v] = load(layer.biases + channel + v * kFloats);
  }
  const float* weights = layer.weights + channel;
  const std::ptrdiff_t channels = layer.channels, run = layer.run;
  for (std::ptrdiff_t row = 0, start = 0; row < layer.rows; ++row, start += layer.row_stride) {
    for (std::ptrdiff_t i = start; i < start + run; ++i, weights += channels) {
      Floats column[kVectors];
      for (int v = 0; v < kVectors; ++v) column[v] = load(weights + v * kFloats);
      for (int p = 0; p < kPixels; ++p) {
        const Floats value(from[p][i]);
        for (int v = 0; v < kVectors; ++v) sums[p][v] = xsimd::fma(value, column[v], sums[p][v]);
      }
    }
  }
  const Floats floor(layer.rectify ? 0 : -3e38F);
  for (int p = 0; p < kPixels; ++p) {
    float* to = output + layer.outputs[pixel + p] + channel;
    for (int v = 0; v < kVectors; ++v) xsimd::max(sums[p][v], floor).store_unaligned(to + v * kFloats);
  }
}

// Covers the pixels from `pixel` on with whole tiles, and gives the first one left.
template <int kPixels, int kVectors>
int tiles(const Convolution& layer, const float* input, float* output, int pixel) {
  if constexpr (kVectors * kFloats > kChannelBlock) {
    if (layer.channels % (kVectors * kFloats) != 0)
      return tiles<kPixels, kVectors / 2>(layer, input, output, pixel);
  }
  const int end = layer.pixels - (layer.pixels - pixel) % kPixels;
  for (int channel = 0; channel < layer.channels; channel += kVectors * kFloats) {
    for (int first = pixel; first < end; first += kPixels)
      tile<kPixels, kVectors>(layer, input, output, first, channel);
  }
  return end;
}

}  // namespace

template <Level L>
void Convolutions<L>::run(const Convolution& layer, const float* input, float* output) {
  int pixel = tiles<(kTarget == Level::kAvx512 ? 8 : 6), 2>(layer, input, output, 0);
  pixel = tiles<4, 2>(layer, input, output, pixel);
  tiles<1, 8>(layer, input, output, pixel);
}

template struct Convolutions<kTarget>;

}  // namespace fernface::simd
