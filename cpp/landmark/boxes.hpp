// From shapes to boxes, and from boxes to where a fit starts.
#pragma once

#include "geometry/similarity.hpp"
#include "image/view.hpp"

namespace fernface::landmark {

image::Box tight_box(const float* shape, int points);

// The pose at which a fit starts: where the mean shape, of unit size, goes in a box. The box may be tight
// round the landmarks, square, or forehead to chin.
geometry::Similarity pose_in_box(const image::Box& box, double roll = 0);

}  // namespace fernface::landmark
