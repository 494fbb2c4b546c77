#include "geometry/similarity.hpp"

#include <Eigen/Core>

namespace fernface::geometry {

template <class T>
Similarity fit_similarity(const T* source, const T* target, std::ptrdiff_t count) {
  using Pair = Eigen::Array2d;
  const auto read = [](const T* points, std::ptrdiff_t i) { return Pair(points[2 * i], points[2 * i + 1]); };
  // Sums about the first points, so that far-away coordinates lose no precision.
  const Pair source_origin = read(source, 0), target_origin = read(target, 0);
  Pair sum_s = Pair::Zero(), sum_t = Pair::Zero(), squares = Pair::Zero();
  Pair along = Pair::Zero(), across = Pair::Zero();
  for (std::ptrdiff_t i = 1; i < count; ++i) {
    const Pair s = read(source, i) - source_origin, t = read(target, i) - target_origin;
    sum_s += s;
    sum_t += t;
    squares += s * s;
    along += s * t;
    across += s * t.reverse();
  }
  const Pair mean_s = sum_s / static_cast<double>(count), mean_t = sum_t / static_cast<double>(count);
  across -= sum_s * mean_t.reverse();
  const double spread = (squares - sum_s * mean_s).sum();
  Similarity fit{(along - sum_s * mean_t).sum() / spread, (across[0] - across[1]) / spread};
  const Point moved = fit({source_origin[0] + mean_s[0], source_origin[1] + mean_s[1]});
  fit.tx = target_origin[0] + mean_t[0] - moved.x;
  fit.ty = target_origin[1] + mean_t[1] - moved.y;
  return fit;
}

template Similarity fit_similarity(const float*, const float*, std::ptrdiff_t);
template Similarity fit_similarity(const double*, const double*, std::ptrdiff_t);

}  // namespace fernface::geometry
