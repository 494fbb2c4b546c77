#include "detect/nms.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fernface::detect {

constexpr double kBoxesPerCell = 8;

float iou(const image::Box& first, const image::Box& second) {
  const float width = std::min(first.x1, second.x1) - std::max(first.x0, second.x0);
  const float height = std::min(first.y1, second.y1) - std::max(first.y0, second.y0);
  if (width <= 0 || height <= 0) return 0;
  const float shared = width * height;
  return shared / (first.width() * first.height() + second.width() * second.height() - shared);
}

std::vector<int> nms(const std::vector<Detection>& detections, float max_iou) {
  std::vector<std::pair<float, int>> order;
  order.reserve(detections.size());
  image::Box extent;
  for (const auto& [box, score] : detections) {
    order.emplace_back(-score, static_cast<int>(order.size()));
    extent.x1 = std::fmax(extent.x1, box.x1), extent.y1 = std::fmax(extent.y1, box.y1);
  }
  std::sort(order.begin(), order.end());

  // Boxes that overlap share a cell of this grid, which keeps the time linear in a crowd.
  const int side = 1 + static_cast<int>(std::sqrt(static_cast<double>(detections.size()) / kBoxesPerCell));
  std::vector<std::vector<image::Box>> cells(static_cast<size_t>(side) * side);
  const auto cell_of = [side](float at, float end) {
    const float cell = at / end * static_cast<float>(side);
    return cell > 0 ? cell < static_cast<float>(side) ? static_cast<int>(cell) : side - 1 : 0;
  };
  std::vector<int> kept;
  for (const auto& ranked : order) {
    const image::Box& box = detections[ranked.second].box;
    const int left = cell_of(box.x0, extent.x1), right = cell_of(box.x1, extent.x1);
    const int top = cell_of(box.y0, extent.y1), bottom = cell_of(box.y1, extent.y1);
    const auto any_cell = [&](const auto& test) {
      for (int y = top; y <= bottom; ++y) {
        for (int x = left; x <= right; ++x) {
          if (test(cells[y * side + x])) return true;
        }
      }
      return false;
    };
    const auto covers = [&](const image::Box& better) { return iou(better, box) > max_iou; };
    if (any_cell([&](const auto& cell) { return std::any_of(cell.begin(), cell.end(), covers); })) continue;
    any_cell([&](auto& cell) { return cell.push_back(box), false; });
    kept.push_back(ranked.second);
  }
  return kept;
}

}  // namespace fernface::detect
