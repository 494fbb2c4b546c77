// Non-maximum suppression (NMS) of axis-aligned boxes.
#pragma once

#include <vector>

#include "image/view.hpp"

namespace fernface::detect {

struct Detection {
  image::Box box;
  float score = 0;
};

// Intersection over union; 0 for boxes without area.
float iou(const image::Box& first, const image::Box& second);

// Greedy NMS: the indices, best first, of the detections whose IoU with every better kept one is at most
// `max_iou`. Ties go to the earlier. Scores must not be NaN.
std::vector<int> nms(const std::vector<Detection>& detections, float max_iou);

}  // namespace fernface::detect
