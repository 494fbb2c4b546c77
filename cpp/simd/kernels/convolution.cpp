#include "simd/convolution.hpp"

#include <cstring>

#include "simd/byte_ops.hpp"

namespace fernface::simd {
namespace {

// Keeps kPixels x kVectors sums in registers while the inputs stream past.
template <int kPixels, int kVectors>
void tile(const Convolution& layer, uint8_t* memory, int pixel, int channel) {
  Ints sums[kPixels][kVectors];
  const uint8_t* from[kPixels];
  for (int p = 0; p < kPixels; ++p) {
    from[p] = memory + layer.inputs[pixel + p];
    for (int v = 0; v < kVectors; ++v) sums[p][v] = load(layer.biases + channel + v * kFloats);
  }
  const int8_t* weights = layer.weights + 4 * channel;
  const std::ptrdiff_t step = 4 * layer.channels, run = layer.run, stride = layer.row_stride;
  for (std::ptrdiff_t i = 0, end = run, last = (layer.rows - 1) * stride + run; i != last; weights += step) {
    if (i == end) i += stride - run, end += stride;
    SignedBytes column[kVectors];
    for (int v = 0; v < kVectors; ++v) column[v] = load(weights + v * kBytes);
    for (int p = 0; p < kPixels; ++p) {
      int32_t quad;
      std::memcpy(&quad, from[p] + i, 4);
      const Bytes values = as<uint8_t>(Ints(quad));
      for (int v = 0; v < kVectors; ++v) sums[p][v] = add_dot_quads(sums[p][v], values, column[v]);
    }
    i += 4;
  }
  float* const results = layer.results;
  Floats scales[kVectors];
  for (int v = 0; v < kVectors; ++v) scales[v] = load(layer.scales + channel + v * kFloats);
  for (int p = 0; p < kPixels; ++p) {
    uint8_t* to = memory + layer.outputs[pixel + p] + channel;
    for (int v = 0; v < kVectors; ++v) {
      const Floats value = xsimd::to_float(sums[p][v]) * scales[v];
      if (kPixels == 1 && results != nullptr) value.store_unaligned(results + channel + v * kFloats);
      const Floats bounded = xsimd::min(xsimd::max(value, Floats(0)), Floats(kMaxActivation));
      store_low_bytes(xsimd::to_int(bounded), to + v * kFloats);
    }
  }
}

// Covers the pixels from `pixel` on with whole tiles, and gives the first one left.
template <int kPixels, int kVectors>
int tiles(const Convolution& layer, uint8_t* memory, int pixel) {
  if constexpr (kVectors * kFloats > kChannelBlock) {
    if (layer.channels % (kVectors * kFloats) != 0) return tiles<kPixels, kVectors / 2>(layer, memory, pixel);
  }
  const int end = layer.pixels - (layer.pixels - pixel) % kPixels;
  for (int channel = 0; channel < layer.channels; channel += kVectors * kFloats) {
    for (int first = pixel; first < end; first += kPixels)
      tile<kPixels, kVectors>(layer, memory, first, channel);
  }
  return end;
}

}  // namespace

template <Level L>
void Convolutions<L>::run(const Convolution& layer, uint8_t* memory) {
  int pixel = 0;
  if constexpr (kTarget == Level::kAvx512) pixel = tiles<8, 2>(layer, memory, pixel);
  pixel = tiles<4, 2>(layer, memory, pixel);
  tiles<1, 8>(layer, memory, pixel);
}

template <Level L>
void Convolutions<L>::rescale(int gain, int offset, int count, uint8_t* values) {
  for (int i = 0; i < count; ++i)
    values[i] = static_cast<uint8_t>(clamped((values[i] * gain + offset) >> 8, 0, kMaxActivation));
}

template struct Convolutions<kTarget>;

}  // namespace fernface::simd
