#include "landmark/boxes.hpp"

#include <Eigen/Core>
#include <algorithm>

namespace fernface::landmark {

using geometry::Similarity;

image::Box tight_box(const float* shape, int points) {
  const auto rows = Eigen::Matrix2Xf::Map(shape, 2, points);
  const Eigen::Vector2f low = rows.rowwise().minCoeff(), high = rows.rowwise().maxCoeff();
  return {low.x(), low.y(), high.x(), high.y()};
}

Similarity pose_in_box(const image::Box& box, double roll) {
  // A compromise between the three kinds of box: the taller a box is, the more forehead it tends to hold.
  const double size = std::sqrt(static_cast<double>(box.width()) * box.height());
  const double tall = std::clamp(box.height() / static_cast<double>(box.width()) - 1, 0.0, 0.4);
  return Similarity::polar(size, roll, {(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2}) *
         Similarity{0.97 - 0.25 * tall, 0, 0, 0.02 + 0.3 * tall};
}

}  // namespace fernface::landmark
