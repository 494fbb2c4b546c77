// A thin-plate spline at every pixel, without a logarithm per pixel and knot. Over a tile, the knots
// that are far enough away sum to nearly a bicubic polynomial. Tiles split until few knots are left,
// and only those are evaluated at each pixel.
#pragma once

#include "geometry/thin_plate.hpp"
#include "warp/texture.hpp"

namespace fernface::warp {

// Fills `out` with the image at to_image(pixel). Only `region` of the image is read.
void thin_plate(const image::View& image, const Region& region, const geometry::ThinPlateSpline& to_image,
                Border border, const Canvas& out);

// The (x, y) that thin_plate samples for each pixel.
void spline_positions(const geometry::ThinPlateSpline& spline, int width, int height, float* out);

}  // namespace fernface::warp
