// The features of the fern scan, much like aggregated channel features (Dollar et al. 2014): planes with one
// value for each 2 x 2 cell of a pyramid level. One plane holds grey, normalised for local contrast; the
// others hold the logarithm of edge strength.
#pragma once

#include "image/canvas.hpp"

namespace fernface::detect {

// The size of a scan window in cells, and the height in pixels of the face that it is centred on.
constexpr int kWindowWidth = 16, kWindowHeight = 20, kWindowFace = 28;
// The order of the planes: overall edge strength, grey, then edge strength in four directions.
constexpr int kAllEdgesPlane = 0, kGreyPlane = 1, kFirstEdgePlane = 2, kCellPlanes = 6;
// A window's pool is all the values that its ferns can test, indexed by (plane * kWindowHeight + y) *
// kWindowWidth + x.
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
  // The distance between planes. It includes slack, so that a vector of windows may be read from any cell.
  int area() const { return image::round_up(width() * height(), 64) + image::kSlack; }
  const int8_t* planes() const { return reinterpret_cast<const int8_t*>(planes_); }
  void copy_window(int x, int y, int8_t* pool) const;

 private:
  image::Canvas pixels_, cells_;
  image::Plane level_;
  uint8_t* planes_ = nullptr;
};

}  // namespace fernface::detect
