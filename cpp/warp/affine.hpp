// Affine image warps.
#pragma once

#include "geometry/affine.hpp"
#include "warp/texture.hpp"

namespace fernface::warp {

// Fills `out` with the image at to_image(pixel).
void affine(const image::View& image, const geometry::Affine& to_image, Border border, const Canvas& out);

// The same with two maps: `left` up to the column `crease`, and `right` beyond it. They must agree on that
// column.
void creased(const image::View& image, const geometry::Affine& left, const geometry::Affine& right,
             double crease, Border border, const Canvas& out);

}  // namespace fernface::warp
