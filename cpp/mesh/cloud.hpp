// Point clouds: finding neighbours, and thinning.
#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <vector>

namespace fernface::mesh {

using Vector = Eigen::Vector3d;
using Cloud = std::vector<Vector>;  // of finite points

// A hashed grid over some of a cloud's points. The cloud must outlive it.
class Neighbours {
 public:
  Neighbours(const Cloud& points, double reach);

  void insert(int32_t point);
  // Calls body(point) for the inserted points within reach of `centre`, until it returns false.
  template <class Body>
  bool all_near(const Vector& centre, const Body& body) const {
    const Cell low = cell(centre.array() - reach_), high = cell(centre.array() + reach_);
    for (int64_t x = low[0]; x <= high[0]; ++x) {
      for (int64_t y = low[1]; y <= high[1]; ++y) {
        for (int64_t z = low[2]; z <= high[2]; ++z) {
          const Cell here(x, y, z);
          for (int32_t i = first_[bucket(here)]; i >= 0; i = next_[i]) {
            const bool near = (points_[i] - centre).squaredNorm() <= reach_ * reach_;
            if (near && (cells_[i] == here).all() && !body(i)) return false;
          }
        }
      }
    }
    return true;
  }

 private:
  using Cell = Eigen::Array<int64_t, 3, 1>;

  Cell cell(const Eigen::Array3d& at) const { return ((at - origin_) * per_cell_).cast<int64_t>(); }
  size_t bucket(const Cell& c) const {
    const auto bits = c.cast<uint64_t>().eval();
    return (bits[0] * 73856093U + bits[1] * 19349663U + bits[2] * 83492791U) & (first_.size() - 1);
  }

  const Cloud& points_;
  double reach_, per_cell_;
  Eigen::Array3d origin_;
  std::vector<int32_t> first_, next_;
  std::vector<Cell> cells_;
};

// The points that lie further than `spacing` from every earlier one that was kept.
std::vector<int32_t> thin(const Cloud& points, double spacing);

}  // namespace fernface::mesh
