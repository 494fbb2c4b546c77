// What every warp samples from: the image itself where that will do, or else a packed copy of the part
// that it needs, low-pass filtered for the amount by which it shrinks.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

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
  uint8_t* pixel(int x, int y) const { return row(y) + std::ptrdiff_t{x} * channels; }
};

// The smallest rectangle that holds some points.
struct Region {
  geometry::Point low{HUGE_VAL, HUGE_VAL}, high{-HUGE_VAL, -HUGE_VAL};

  Region() = default;
  Region(const image::Box& box) : low{box.x0, box.y0}, high{box.x1, box.y1} {}
  explicit Region(const std::vector<geometry::Point>& points) {
    for (const geometry::Point p : points) add(p);
  }
  void add(geometry::Point p) {
    low = {std::min(low.x, p.x), std::min(low.y, p.y)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y)};
  }
  // With a margin of this share of its longer side.
  Region grown(double share) const {
    const double margin = share * std::max(high.x - low.x, high.y - low.y);
    Region wider;
    wider.add({low.x - margin, low.y - margin});
    wider.add({high.x + margin, high.y + margin});
    return wider;
  }
};

inline float narrow(double value) { return static_cast<float>(std::clamp(value, -1e30, 1e30)); }

class Texture {
 public:
  // Serves points within `region`, while the image lives. `step` is the number of image pixels that one
  // output pixel spans along x and along y.
  Texture(const image::View& image, const Region& region, geometry::Point step, Border border);

  // Bilinear samples at `count` points of the image.
  void sample(const float* x, const float* y, int count, uint8_t* out) const;

 private:
  // The copy has a frame of one texel, whose top is row 0.
  uint8_t* row(int y) const { return storage_.get() + std::ptrdiff_t{y} * texels_.stride; }
  void repeat_edges();
  void smooth(int side_x, int side_y);

  std::unique_ptr<uint8_t[]> storage_;
  simd::Texels texels_{};
};

}  // namespace fernface::warp
