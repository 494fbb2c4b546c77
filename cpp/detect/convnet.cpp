#include "detect/convnet.hpp"

#include <algorithm>
#include <cmath>

#include "simd/convolution.hpp"
#include "simd/dispatch.hpp"
#include "support/require.hpp"

namespace fernface::detect {

// Each layer's input has its own part of the memory, with a frame of zeros that is never written.
ConvNet::ConvNet(int side, const std::vector<LayerData>& layers) : side_(side) {
  require(side >= 32 && side <= 128 && side % 16 == 0,
          "a network's input must have 32 to 128 pixels a side, in steps of 16");
  require(!layers.empty() && layers.size() <= 32, "a network must have 1 to 32 layers");
  for (const LayerData& data : layers) {
    require(
        data.kernel >= 1 && data.stride >= 1 && data.stride <= 8 && data.padding >= 0 && data.padding <= 8,
        "a layer's kernel, stride or padding is out of range");
    const auto finite = [](float value) { return std::isfinite(value); };
    require(std::all_of(data.weights.begin(), data.weights.end(), finite) &&
                std::all_of(data.biases.begin(), data.biases.end(), finite),
            "a layer's weights are not finite");
  }
  first_padding_ = layers[0].padding;
  int channels = Crop::kChannels, start = 0;
  for (size_t index = 0; index < layers.size(); ++index) {
    const LayerData& data = layers[index];
    const int padded = side + 2 * data.padding, produced = static_cast<int>(data.biases.size());
    require(data.kernel <= padded && produced > 0 && produced <= 512 && produced % simd::kChannelBlock == 0 &&
                data.weights.size() == static_cast<size_t>(data.kernel * data.kernel * channels) * produced,
            "layer ", index, " does not fit the one before it");
    Layer layer{{data.weights.begin(), data.weights.end()},
                {data.biases.begin(), data.biases.end()},
                data.kernel,
                data.kernel * channels,
                padded * channels,
                {},
                {}};
    const int next = image::round_up(start + padded * padded * channels, 16);
    const int frame = index + 1 < layers.size() ? layers[index + 1].padding : 0;
    side = (padded - data.kernel) / data.stride + 1;
    require(side <= side_, "layer ", index, " is larger than the input");
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        layer.inputs.push_back(start + (y * padded + x) * data.stride * channels);
        layer.outputs.push_back(next + ((y + frame) * (side + 2 * frame) + x + frame) * produced);
      }
    }
    layers_.push_back(std::move(layer));
    channels = produced, start = next;
  }
  require(side == 1, "a network must end in one pixel");
  size_ = start + channels;
}

const float* ConvNet::run(const Crop& crop, AlignedVector<float>& memory) const {
  memory.resize(size_);
  const int stride = (side_ + 2 * first_padding_) * Crop::kChannels;
  crop.write_channels(&memory[first_padding_ * (stride + Crop::kChannels)], stride);
  for (const Layer& layer : layers_) {
    const simd::Convolution step{layer.weights.data(),
                                 layer.biases.data(),
                                 static_cast<int>(layer.biases.size()),
                                 layer.rows,
                                 layer.run,
                                 layer.row_stride,
                                 layer.inputs.data(),
                                 layer.outputs.data(),
                                 static_cast<int>(layer.inputs.size()),
                                 &layer != &layers_.back()};
    FERNFACE_KERNEL(Convolutions, run(step, memory.data(), memory.data()));
  }
  return &memory[layers_.back().outputs[0]];
}

}  // namespace fernface::detect
