// A tiny convolutional network on a square crop, in integer arithmetic (as in Jacob et al. 2018). It runs in
// microseconds, less than a general runtime spends on one call, and costs nothing to import.
#pragma once

#include <array>
#include <vector>

#include "detect/crop.hpp"
#include "simd/convolution.hpp"
#include "support/aligned.hpp"

namespace fernface::detect {

// A dense layer is one whose kernel covers its whole input. The arithmetic is simd::Convolution's.
struct LayerData {
  int kernel = 0, stride = 0, padding = 0;
  std::vector<int8_t> weights;  // [kernel][kernel][input channels / 4][output channels][4]
  std::vector<int32_t> biases;
  std::vector<float> scales;
};

// The first layer has no padding, and the last leaves one pixel of outputs.
class ConvNet {
 public:
  using Outputs = std::array<float, simd::kChannelBlock>;

  ConvNet(const CropSpec& spec, const std::vector<LayerData>& layers);
  const CropSpec& spec() const { return spec_; }
  // `memory` starts empty, and serves this network only.
  Outputs run(Crop& crop, AlignedVector<uint8_t>& memory) const;

 private:
  struct Layer {
    AlignedVector<int8_t> weights;
    std::vector<int32_t> biases;
    std::vector<float> scales;
    int rows, run, row_stride;
    std::vector<int32_t> inputs, outputs;  // into the memory
  };

  CropSpec spec_;
  int size_ = 0;
  std::vector<Layer> layers_;
};

}  // namespace fernface::detect
