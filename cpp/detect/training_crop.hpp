// Data augmentation for the detector: the randomly degraded crops on which its ferns and networks are
// trained.
#pragma once

#include "detect/crop.hpp"
#include "support/random.hpp"

namespace fernface::detect {

// Where a training crop lies. Pixels outside `frame` count as outside the photo, which imitates a face cut by
// the border.
struct CropPlan {
  image::View photo;
  geometry::Similarity pose;  // its scale is the face's height
  image::Box frame;
  bool mirrored = false;
  bool pasted = false;  // the background round the head is replaced
  float damage = 0;     // 0 to 1: how often it is covered, tinted, blurred, shaded and so on
};

// Occluders and new backgrounds are pieces of `scene`.
void cut_training_crop(const CropPlan& plan, const CropSpec& spec, const image::View& scene, Random& random,
                       Crop& crop);

}  // namespace fernface::detect
