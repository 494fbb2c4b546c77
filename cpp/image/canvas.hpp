#pragma once

#include <vector>

#include "image/plane.hpp"

namespace fernface::image {

// Reusable memory for one Plane. Each call invalidates the plane before.
class Canvas {
 public:
  // Rows start on cache lines, so a vector written past one row's end spoils no other.
  Plane padded(int width, int height) { return shaped(width, height, round_up(width, 64)); }
  // Rows follow each other directly.
  Plane packed(int width, int height) { return shaped(width, height, width); }

 private:
  struct alignas(64) Line {
    uint8_t bytes[64];
  };

  Plane shaped(int width, int height, std::ptrdiff_t stride) {
    const size_t needed = static_cast<size_t>(stride * height + kSlack) / sizeof(Line) + 1;
    if (lines_.size() < needed) lines_.resize(needed);
    return {reinterpret_cast<uint8_t*>(lines_.data()), width, height, stride};
  }

  std::vector<Line> lines_;
};

}  // namespace fernface::image
