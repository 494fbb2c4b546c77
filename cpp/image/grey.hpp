// Grey, resampled copies of a photo. Pixels outside it repeat its edge.
#pragma once

#include "geometry/similarity.hpp"
#include "image/plane.hpp"

namespace fernface::image {

// Each target pixel is the mean of a block of `factor` x `factor` pixels, the first at (x, y).
// `factor` is a power of two; of a block's rows, at most four are read.
void shrink_to_grey(const View& image, int x, int y, int factor, const Plane& target);

// Target pixel p takes the value at `to_image`(p), without aliasing. The target's sides are
// multiples of 16. Two passes along rows (Catmull and Smith 1980) need shuffles but no gathers.
void cut_grey(const View& image, const geometry::Similarity& to_image, const Plane& target);

// Target pixel p takes the value at step * (p + 0.5) - 0.5, for a step of at most 1.8.
void rescale(const Plane& source, double step, const Plane& target);

}  // namespace fernface::image
