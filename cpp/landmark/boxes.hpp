// From shapes to boxes, and from boxes to where a fit starts.
#pragma once

#include "geometry/similarity.hpp"
#include "image/view.hpp"

namespace fernface::landmark {

image::Box tight_box(const float* shape, int points);

// Where the unit face is first put in a box, which may be tight, square or forehead to chin.
geometry::Similarity pose_in_box(const image::Box& box, double roll = 0);

}  // namespace fernface::landmark
