// Per-pixel blends, for frontal views and morphs.
#pragma once

#include "warp/texture.hpp"

namespace fernface::warp {

// Moves each pixel of `image` by weight / 255 towards gain / 128 times its twin across the vertical
// midline. All three have the same size; `weight` has one channel and `gain` those of the image.
void blend_with_mirror(const Canvas& image, const uint8_t* weight, const uint8_t* gain);

// Multiplies each pixel by its one value of `gain` / 128.
void brighten(const Canvas& image, const uint8_t* gain);

// Moves each of `count` bytes by `weight`, from 0 to 1, towards `other`.
void blend(uint8_t* image, const uint8_t* other, std::ptrdiff_t count, double weight);

}  // namespace fernface::warp
