// Pixels with any strides, copied into packed rows.
#pragma once

#include "image/view.hpp"

namespace fernface::image {

// `count` pixels from (x, y) on.
void pack_row(const View& image, int x, int y, int count, uint8_t* out);

void pack(const View& image, uint8_t* out);

}  // namespace fernface::image
