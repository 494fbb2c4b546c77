#pragma once

#include <cstddef>
#include <cstdint>

#include "image/view.hpp"

namespace fernface::image {

// Kernels read and write whole vectors, up to this many bytes past the end of a row.
constexpr int kSlack = 128;

// Borrowed grey pixels that may be written, with kSlack bytes to spare after the last row.
struct Plane {
  uint8_t* data = nullptr;
  int width = 0;
  int height = 0;
  std::ptrdiff_t stride = 0;

  uint8_t* row(int y) const { return data + y * stride; }
  View view() const { return {data, width, height, 1, stride, 1, 1}; }
};

// What a plane takes from a colour photo: luma Y, or the chroma 128 + R - Y or 128 + B - Y.
enum class Component { kLuma, kChromaRed, kChromaBlue };

constexpr int round_up(int value, int multiple) { return (value + multiple - 1) / multiple * multiple; }

}  // namespace fernface::image
