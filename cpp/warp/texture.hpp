// What every warp samples from: a packed copy of the part of an image that it needs, low-pass
// filtered for the amount by which it shrinks.
#pragma once

#include <memory>

#include "geometry/similarity.hpp"
#include "image/view.hpp"
#include "simd/sampling.hpp"

namespace fernface::warp {

// What lies beyond the image: black, or its nearest pixel.
enum class Border { kBlack, kEdge };

// Packed pixels that a warp writes, with as many channels as its source.
struct Canvas {
  uint8_t* data;
  int width, height, channels;

  uint8_t* row(int y) const { return data + std::ptrdiff_t{y} * width * channels; }
};

class Texture {
 public:
  // Serves points within `region`. `step` is the number of image pixels that one output pixel
  // spans along x and along y.
  Texture(const image::View& image, const image::Box& region, geometry::Point step, Border border);

  // Bilinear samples at `count` points of the image.
  void sample(const float* x, const float* y, int count, uint8_t* out) const;

 private:
  uint8_t* row(int y) const { return storage_.get() + y * row_bytes(); }
  std::ptrdiff_t row_bytes() const { return std::ptrdiff_t{texels_.width} * texels_.channels; }
  void repeat_edges();
  void smooth(int side_x, int side_y);
  void blacken_edges();

  std::unique_ptr<uint8_t[]> storage_;
  simd::Texels texels_{};  // with a frame of one texel
};

}  // namespace fernface::warp
