#include "landmark/basis.hpp"

#include <algorithm>

#include "image/plane.hpp"
#include "simd/dispatch.hpp"
#include "simd/shapes.hpp"
#include "support/require.hpp"

namespace fernface::landmark {

Basis::Basis(const std::vector<float>& rows, int count, int points)
    : points_(points), length_(image::round_up(2 * points, 16)) {
  require(rows.size() == static_cast<size_t>(count) * 2 * points &&
              std::all_of(rows.begin(), rows.end(), [](float value) { return std::abs(value) < 8; }),
          "expected a basis of ", count, " small shape changes");
  bytes_.resize(static_cast<size_t>(image::round_up(count, 4)) * length_);
  for (int c = 0; c < count; ++c) {
    const float* row = &rows[c * 2 * points];
    const auto [least, most] = std::minmax_element(row, row + 2 * points);
    units_.push_back(std::max({-*least, *most, 1e-20F}) / 127);
    for (int i = 0; i < 2 * points; ++i)
      bytes_[(c / 4 * length_ + i) * 4 + c % 4] = static_cast<int8_t>(std::lrint(row[i] / units_[c]));
  }
}

void Basis::add(const float* weights, const geometry::Similarity& pose, float* shape) const {
  const int count = image::round_up(static_cast<int>(units_.size()), 4);
  thread_local AlignedVector<float> memory;
  if (memory.size() < static_cast<size_t>(length_) + count) memory.resize(length_ + count);
  float *change = memory.data(), *scaled = change + length_;
  std::fill(std::transform(units_.begin(), units_.end(), weights, scaled, std::multiplies<>()),
            scaled + count, 0);
  FERNFACE_KERNEL(Shapes, expand(scaled, count, bytes_.data(), length_, change));
  geometry::Similarity{pose.a, pose.b}.apply(change, points_, change);
  for (int i = 0; i < 2 * points_; ++i) shape[i] += change[i];
}

}  // namespace fernface::landmark
