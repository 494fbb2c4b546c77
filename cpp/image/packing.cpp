#include "image/packing.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace fernface::image {

void pack_row(const View& image, int x, int y, int count, uint8_t* out) {
  const uint8_t* from = image.pixel(x, y);
  const std::ptrdiff_t pixel = image.pixel_stride, channel = image.channel_stride;
  if (pixel == image.channels && channel == 1) {
    std::memmove(out, from, count * pixel);
  } else if (image.channels == 1) {
    for (std::ptrdiff_t i = 0; i < count; ++i) out[i] = from[i * pixel];
  } else {
    std::ptrdiff_t i = 0;
    if (channel == 1 && pixel == 4) {
      for (; i + 1 < count; ++i) std::memmove(out + 3 * i, from + 4 * i, 4);
    }
    for (; i < count; ++i) {
      for (int c = 0; c < 3; ++c) out[3 * i + c] = from[i * pixel + c * channel];
    }
  }
}

void pack(const View& image, uint8_t* out) {
  // A turned image is read in narrow bands, so that each cache line is fetched once.
  const int band = std::abs(image.pixel_stride) > std::abs(image.row_stride) ? 64 : image.width;
  for (int x = 0; x < image.width; x += band) {
    for (int y = 0; y < image.height; ++y) {
      pack_row(image, x, y, std::min(band, image.width - x),
               out + (std::ptrdiff_t{y} * image.width + x) * image.channels);
    }
  }
}

}  // namespace fernface::image
