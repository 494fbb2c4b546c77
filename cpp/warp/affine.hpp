#pragma once

#include "warp/texture.hpp"

namespace fernface::warp {

// (x, y) -> (xx x + xy y + x0, yx x + yy y + y0)
struct Affine {
  double xx = 1, xy = 0, x0 = 0, yx = 0, yy = 1, y0 = 0;

  static Affine from(const geometry::Similarity& s) { return {s.a, -s.b, s.tx, s.b, s.a, s.ty}; }
  geometry::Point operator()(geometry::Point p) const {
    return {xx * p.x + xy * p.y + x0, yx * p.x + yy * p.y + y0};
  }
  // Refuses a map that flattens the plane.
  Affine inverse() const;
  // The furthest that a unit step moves the result along x and along y.
  geometry::Point step() const { return {std::hypot(xx, xy), std::hypot(yx, yy)}; }
};

// Fills `out` with the image at to_image(pixel).
void affine(const image::View& image, const Affine& to_image, Border border, const Canvas& out);

}  // namespace fernface::warp
