// The crops that the detector's networks look at.
#pragma once

#include <algorithm>

#include "image/canvas.hpp"
#include "image/grey.hpp"

namespace fernface::detect {

// A crop is this many face heights wide.
constexpr double kCropSpan = 1.6;

struct Crop {
  static constexpr int kChromaSide = 16, kChannels = 3;
  image::Plane luma, redness, blueness;

  // A network's input, with rows `stride` apart: luma standardised, and chroma relative to brightness.
  void write_channels(float* out, int stride) const;
};

// A crop of `span` face heights round `pose`, which lasts until this thread's next one.
// cut(tone, to_photo, plane) fills each plane.
template <class Cut>
Crop cut_crop(const geometry::Similarity& pose, int side, double span, bool mirrored, const Cut& cut) {
  thread_local image::Canvas canvases[3];
  const auto plane = [&](image::Tone tone, int size) {
    const image::Plane target = canvases[static_cast<int>(tone)].packed(size, size);
    cut(tone, image::centred_on(pose, size, size / span), target);
    for (int y = 0; mirrored && y < size; ++y) std::reverse(target.row(y), target.row(y) + size);
    return target;
  };
  return {plane(image::Tone::kLuma, side), plane(image::Tone::kRedness, Crop::kChromaSide),
          plane(image::Tone::kBlueness, Crop::kChromaSide)};
}

}  // namespace fernface::detect
