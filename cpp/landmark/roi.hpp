// The region of interest (ROI) of one fit.
#pragma once

#include "geometry/similarity.hpp"
#include "image/canvas.hpp"

namespace fernface::landmark {

// A grey copy of a face and its margin, at no more resolution than the finest patch needs. Cutting every
// patch from it reads and converts the photo only once.
struct RegionOfInterest {
  image::View view;
  geometry::Similarity to_photo;
};

// `pose` takes the mean shape to the photo, and `reach` is the distance from the centre to cover, in face
// sizes. The copy lasts until this thread's next one. A pose that is out of range gives the photo itself.
RegionOfInterest cut_roi(const image::View& photo, const geometry::Similarity& pose, double reach,
                         double finest_face);

}  // namespace fernface::landmark
