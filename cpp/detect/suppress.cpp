#include "detect/suppress.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace fernface::detect {

float overlap(const image::Box& first, const image::Box& second) {
  const float width = std::min(first.x1, second.x1) - std::max(first.x0, second.x0);
  const float height = std::min(first.y1, second.y1) - std::max(first.y0, second.y0);
  if (width <= 0 || height <= 0) return 0;
  const float shared = width * height;
  return shared / (first.width() * first.height() + second.width() * second.height() - shared);
}

std::vector<int> suppress(const std::vector<Detection>& detections, float max_overlap) {
  std::vector<int> order(detections.size()), kept;
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](int a, int b) {
    return std::pair(-detections[a].score, a) < std::pair(-detections[b].score, b);
  });
  for (const int index : order) {
    const auto covers = [&](int better) {
      return overlap(detections[better].box, detections[index].box) > max_overlap;
    };
    if (std::none_of(kept.begin(), kept.end(), covers)) kept.push_back(index);
  }
  return kept;
}

}  // namespace fernface::detect
