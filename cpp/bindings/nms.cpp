#include "detect/nms.hpp"

#include <cmath>

#include "bindings/common.hpp"

namespace fernface::bindings {
namespace {

Array<int> nms(const Array<float>& boxes, const Array<float>& scores, float max_iou) {
  require_shape(boxes, "boxes", {-1, 4});
  require_shape(scores, "scores", {boxes.shape(0)});
  std::vector<detect::Detection> detections;
  for (py::ssize_t i = 0; i < boxes.shape(0); ++i) {
    const float* box = boxes.data(i);
    require(!std::isnan(scores.at(i)), "scores: expected numbers, got NaN");
    detections.push_back({{box[0], box[1], box[2], box[3]}, scores.at(i)});
  }
  return to_array(without_gil([&] { return detect::nms(detections, max_iou); }));
}

const Submodule kNms("nms", [](py::module_& m) { m.def("nms", &nms, "boxes"_a, "scores"_a, "max_iou"_a); });

}  // namespace
}  // namespace fernface::bindings
