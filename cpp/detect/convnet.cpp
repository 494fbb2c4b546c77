#include "detect/convnet.hpp"

#include <algorithm>
#include <cmath>

#include "simd/dispatch.hpp"
#include "support/require.hpp"

namespace fernface::detect {
namespace {

// With these limits no sum can overflow.
constexpr int kMaxChannels = 512, kMaxKernel = 8, kMaxBias = 1 << 30;

void check(const LayerData& data) {
  require(data.kernel >= 1 && data.kernel <= kMaxKernel && data.stride >= 1 && data.stride <= 8 &&
              data.padding >= 0 && data.padding < data.kernel,
          "a layer's kernel, stride or padding is out of range");
  require(
      data.scales.size() == data.biases.size() &&
          std::all_of(data.scales.begin(), data.scales.end(), [](float v) { return std::abs(v) < 1e6F; }) &&
          std::all_of(data.biases.begin(), data.biases.end(),
                      [](int32_t v) { return v > -kMaxBias && v < kMaxBias; }),
      "a layer's scales or biases are out of range");
}

}  // namespace

// Each layer's input has its own part of the working memory. Its padding is a border of zeros that is never
// written.
ConvNet::ConvNet(const CropSpec& spec, const std::vector<LayerData>& layers) : spec_(spec) {
  spec.check();
  require(!layers.empty() && layers.size() <= 32 && layers[0].padding == 0,
          "a network must have 1 to 32 layers, the first without padding");
  std::for_each(layers.begin(), layers.end(), check);
  int side = spec.side / Crop::kCell, channels = Crop::kChannels, start = 0;
  for (size_t index = 0; index < layers.size(); ++index) {
    const LayerData& data = layers[index];
    const int padded = side + 2 * data.padding, produced = static_cast<int>(data.biases.size());
    require(data.kernel <= padded && produced > 0 && produced <= kMaxChannels &&
                produced % simd::kChannelBlock == 0 &&
                data.weights.size() == static_cast<size_t>(data.kernel * data.kernel * channels) * produced,
            "layer ", index, " does not fit the one before it");
    Layer layer{{data.weights.begin(), data.weights.end()},
                data.biases,
                data.scales,
                data.kernel,
                data.kernel * channels,
                padded * channels,
                {},
                {}};
    const int next = image::round_up(start + padded * padded * channels, 64);
    const int frame = index + 1 < layers.size() ? layers[index + 1].padding : 0;
    side = (padded - data.kernel) / data.stride + 1;
    require(side <= spec.side / Crop::kCell, "layer ", index, " is larger than the input");
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        layer.inputs.push_back(start + (y * padded + x) * data.stride * channels);
        layer.outputs.push_back(next + ((y + frame) * (side + 2 * frame) + x + frame) * produced);
      }
    }
    layers_.push_back(std::move(layer));
    channels = produced, start = next;
  }
  require(side == 1 && channels == simd::kChannelBlock, "a network must end in one pixel of ",
          simd::kChannelBlock);
  size_ = start + channels;
}

ConvNet::Outputs ConvNet::run(Crop& crop, AlignedVector<uint8_t>& memory) const {
  memory.resize(size_);
  crop.write_cells(memory.data());
  Outputs outputs{};
  for (const Layer& layer : layers_) {
    const simd::Convolution step{layer.weights.data(),
                                 layer.biases.data(),
                                 layer.scales.data(),
                                 static_cast<int>(layer.biases.size()),
                                 layer.rows,
                                 layer.run,
                                 layer.row_stride,
                                 layer.inputs.data(),
                                 layer.outputs.data(),
                                 static_cast<int>(layer.inputs.size()),
                                 &layer == &layers_.back() ? outputs.data() : nullptr};
    FERNFACE_KERNEL(Convolutions, run(step, memory.data()));
  }
  return outputs;
}

}  // namespace fernface::detect
