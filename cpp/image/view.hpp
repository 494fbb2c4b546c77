#pragma once

#include <cstddef>
#include <cstdint>

namespace fernface::image {

// Borrowed 8-bit pixels, grey (1 channel) or RGB (3), at least 1 x 1. Strides are in bytes and may
// be negative. Pixel centres lie on integer coordinates.
struct View {
  const uint8_t* data = nullptr;
  int width = 0;
  int height = 0;
  int channels = 1;
  std::ptrdiff_t row_stride = 0;
  std::ptrdiff_t pixel_stride = 1;
  std::ptrdiff_t channel_stride = 1;

  // One pixel, which must outlive the view.
  static View flat(const uint8_t& grey) { return {&grey, 1, 1, 1, 0, 1, 1}; }
  const uint8_t* pixel(int x, int y) const { return data + y * row_stride + x * pixel_stride; }
  View channel(int index) const {
    return {
        data + (channels == 1 ? 0 : index * channel_stride), width, height, 1, row_stride, pixel_stride, 1};
  }
};

// A rectangle in continuous coordinates.
struct Box {
  float x0 = 0, y0 = 0, x1 = 0, y1 = 0;

  float width() const { return x1 - x0; }
  float height() const { return y1 - y0; }
};

}  // namespace fernface::image
