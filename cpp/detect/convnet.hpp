// A tiny convolutional network on a square crop. It runs in tens of microseconds, less than a
// general runtime spends on one call, and costs nothing to import.
#pragma once

#include <vector>

#include "detect/crop.hpp"
#include "support/aligned.hpp"

namespace fernface::detect {

// A dense layer is one whose kernel covers its whole input.
struct LayerData {
  int kernel = 0, stride = 0, padding = 0;
  std::vector<float> weights;  // [kernel][kernel][input channels][output channels]
  std::vector<float> biases;
};

// Every layer but the last is followed by max(0, x), and the last leaves one pixel.
class ConvNet {
 public:
  ConvNet(int side, const std::vector<LayerData>& layers);
  int side() const { return side_; }
  // At least 16 outputs, which lie in `memory`. That starts empty, and serves this network only.
  const float* run(const Crop& crop, AlignedVector<float>& memory) const;

 private:
  struct Layer {
    AlignedVector<float> weights, biases;
    int rows, run, row_stride;
    std::vector<int32_t> inputs, outputs;  // into the memory
  };

  int side_, first_padding_ = 0, size_ = 0;
  std::vector<Layer> layers_;
};

}  // namespace fernface::detect
