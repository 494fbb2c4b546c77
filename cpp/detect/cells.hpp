// What the fern detector looks at: planes with one value for each 2 x 2 cell of a pyramid level.
// One holds grey, normalised for local contrast; the others hold the logarithm of edge strength.
#pragma once

#include "image/canvas.hpp"

namespace fernface::detect {

// A window, in cells, and the height of the face at its centre, in pixels of the level.
constexpr int kWindowWidth = 16, kWindowHeight = 20, kWindowFace = 28;
// All edges together, grey, then edges in four directions.
constexpr int kAllEdgesPlane = 0, kGreyPlane = 1, kFirstEdgePlane = 2, kCellPlanes = 6;
// Entry (plane * kWindowHeight + y) * kWindowWidth + x of a window's pool.
constexpr int kWindowPool = kCellPlanes * kWindowHeight * kWindowWidth;
// Filters look this many cells up and down.
constexpr int kCellReach = 8;

class Cells {
 public:
  // Room for the pixels of a level, whose sides are multiples of 16 and at least 48.
  image::Plane level(int width, int height);
  // Fills the planes from those pixels.
  void compute();

  int width() const { return level_.width / 2; }
  int height() const { return level_.height / 2; }
  // Between planes, which are packed. A block of windows may be read from any cell that starts one.
  int area() const { return image::round_up(width() * height(), 64) + image::kSlack; }
  const int8_t* planes() const { return reinterpret_cast<const int8_t*>(planes_); }
  void copy_window(int x, int y, int8_t* pool) const;

 private:
  image::Canvas pixels_, cells_;
  image::Plane level_;
  uint8_t* planes_ = nullptr;
};

}  // namespace fernface::detect
