// Randomly damaged crops, on which the detector's ferns and networks are trained.
#pragma once

#include "detect/crop.hpp"
#include "support/random.hpp"

namespace fernface::detect {

// Where a training crop lies, and the part of its photo that counts as the whole picture.
struct CropPlan {
  image::View photo;
  geometry::Similarity pose;  // its scale is the face's height
  image::Box frame;
  bool mirrored = false;
  bool pasted = false;  // all but the head is replaced
  float damage = 0;     // 0 to 1: how often it is covered, tinted, blurred, shaded and so on
};

// Occluders and new surroundings are pieces of `scene`.
void cut_training_crop(const CropPlan& plan, const Framing& framing, const image::View& scene, Random& random,
                       Crop& crop);

}  // namespace fernface::detect
