// Pixels with any strides, copied into packed rows.
#pragma once

#include "image/view.hpp"

namespace fernface::image {

// `count` pixels from (x, y) on. `out` may overlap RGB pixels that lie at or after it.
void pack_row(const View& image, int x, int y, int count, uint8_t* out);

// The whole image. `out` may be the start of an image of four bytes a pixel.
void pack(const View& image, uint8_t* out);

}  // namespace fernface::image
