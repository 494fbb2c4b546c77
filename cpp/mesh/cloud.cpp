#include "mesh/cloud.hpp"

#include "support/require.hpp"

namespace fernface::mesh {

Neighbours::Neighbours(const Cloud& points, double reach)
    : points_(points), reach_(reach), per_cell_(0.5 / reach), next_(points.size()), cells_(points.size()) {
  Eigen::Array3d low = Eigen::Array3d::Constant(points.empty() ? 0 : HUGE_VAL), high = -low;
  for (const Vector& point : points) {
    low = low.min(point.array());
    high = high.max(point.array());
  }
  require(reach > 1e-100 && reach < 1e100 && (high - low).maxCoeff() < 1e12 * reach,
          "expected a positive distance of at least 1e-12 of the points' extent");
  origin_ = low - 2 * reach;
  size_t buckets = 1;
  while (buckets < 2 * points.size()) buckets *= 2;
  first_.assign(buckets, -1);
}

void Neighbours::insert(int32_t point) {
  cells_[point] = cell(points_[point]);
  int32_t& first = first_[bucket(cells_[point])];
  next_[point] = first;
  first = point;
}

std::vector<int32_t> thin(const Cloud& points, double spacing) {
  Neighbours neighbours(points, spacing);
  std::vector<int32_t> kept;
  for (int32_t i = 0; i < static_cast<int32_t>(points.size()); ++i) {
    if (!neighbours.all_near(points[i], [](int32_t) { return false; })) continue;
    neighbours.insert(i);
    kept.push_back(i);
  }
  return kept;
}

}  // namespace fernface::mesh
