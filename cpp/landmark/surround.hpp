#pragma once

#include "geometry/similarity.hpp"
#include "image/canvas.hpp"

namespace fernface::landmark {

// A grey copy of what lies round a face, no larger than the finest patch needs. Cutting every patch
// from it reads and converts the photo only once.
struct Surround {
  image::View view;
  geometry::Similarity to_photo;
};

// `pose` takes the unit face to the photo, and `reach` is in face sizes. The copy lasts until this
// thread's next one. A pose too wild to copy gives the photo itself.
Surround surround_of(const image::View& photo, const geometry::Similarity& pose, double reach,
                     double finest_face);

}  // namespace fernface::landmark
