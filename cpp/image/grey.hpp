// Resampled one-channel copies of a photo, which the code calls cuts. Pixels outside the photo repeat its
// edge.
#pragma once

#include "geometry/similarity.hpp"
#include "image/plane.hpp"

namespace fernface::image {

// Linear sampling aliases little up to this step; larger ones are halved first.
constexpr double kSmoothStep = 1.6;

// Each target pixel is the mean of a block of `factor` x `factor` pixels, the first at (x, y).
// `factor` is a power of two; of a block's rows, at most four are read, and for chroma one.
void shrink_to_grey(const View& image, int x, int y, int factor, const Plane& target,
                    Component component = Component::kLuma);

// The map that puts a target's centre at pose(0, 0), with `unit` pixels to a unit of the pose.
inline geometry::Similarity centred_on(const geometry::Similarity& pose, int side, double unit) {
  const double corner = -(side - 1) / (2 * unit);
  return pose * geometry::Similarity{1 / unit, 0, corner, corner};
}

// Target pixel p takes the value at `to_image`(p), without aliasing. The target's sides are
// multiples of 16. Two passes along rows (Catmull and Smith 1980) need shuffles but no gathers.
void cut_grey(const View& image, const geometry::Similarity& to_image, const Plane& target,
              Component component = Component::kLuma);

}  // namespace fernface::image
