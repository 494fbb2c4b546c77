#include "warp/blend.hpp"

#include <algorithm>
#include <vector>

namespace fernface::warp {
namespace {

int times_gain(int value, int gain) { return std::min((value * gain + 64) >> 7, 255); }

}  // namespace

void blend_with_mirror(const Canvas& image, const uint8_t* weight, const uint8_t* gain) {
  const std::ptrdiff_t channels = image.channels;
  std::vector<uint8_t> before(image.width * channels);
  for (int y = 0; y < image.height; ++y) {
    std::copy(image.row(y), image.row(y + 1), before.begin());
    for (int x = 0; x < image.width; ++x, gain += channels) {
      const int share = *weight++;
      if (share == 0) continue;
      const uint8_t* twin = &before[(image.width - 1 - x) * channels];
      uint8_t* pixel = image.pixel(x, y);
      for (int c = 0; c < channels; ++c) {
        const int lit = times_gain(twin[c], gain[c]);
        pixel[c] = static_cast<uint8_t>((pixel[c] * (255 - share) + lit * share + 127) / 255);
      }
    }
  }
}

void brighten(const Canvas& image, const uint8_t* gain) {
  const int channels = image.channels;
  for (uint8_t *value = image.row(0), *end = image.row(image.height); value < end;) {
    const int factor = *gain++;
    for (int c = 0; c < channels; ++c, ++value) *value = static_cast<uint8_t>(times_gain(*value, factor));
  }
}

void blend(uint8_t* image, const uint8_t* other, std::ptrdiff_t count, double weight) {
  const auto share = static_cast<uint16_t>(std::lround(weight * 256)),
             rest = static_cast<uint16_t>(256 - share);
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    image[i] = static_cast<uint16_t>(image[i] * rest + other[i] * share + 128) >> 8;
  }
}

}  // namespace fernface::warp
