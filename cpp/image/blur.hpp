#pragma once

#include "image/canvas.hpp"
#include "simd/dispatch.hpp"
#include "simd/filters.hpp"

namespace fernface::image {

// A 3 x 3 binomial filter with its taps `spread` pixels apart, which adds spread^2 / 2 to the
// variance of a blur. The planes have one stride and may be the same. Rows wrap round at the sides.
inline void blur(const Plane& source, int spread, const Plane& target) {
  thread_local Canvas canvas;
  const auto stride = static_cast<int>(source.stride);
  const Plane between = canvas.packed(stride, source.height);
  FERNFACE_KERNEL(Filters, smooth(source.data, spread, stride * source.height, between.data));
  FERNFACE_KERNEL(Filters, smooth(between.data, spread * stride, stride * source.height, target.data));
}

}  // namespace fernface::image
