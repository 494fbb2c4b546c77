#pragma once

#include <vector>

#include "image/view.hpp"

namespace fernface::detect {

struct Detection {
  image::Box box;
  float score = 0;
};

// Intersection over union; 0 for boxes without area.
float overlap(const image::Box& first, const image::Box& second);

// Greedy non-maximum suppression: the indices, best first, of the detections that overlap no better
// one that is kept by more than `max_overlap`. Ties go to the earlier. Scores must not be NaN.
std::vector<int> suppress(const std::vector<Detection>& detections, float max_overlap);

}  // namespace fernface::detect
