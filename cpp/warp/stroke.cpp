#include "warp/stroke.hpp"

#include <algorithm>
#include <cmath>

namespace fernface::warp {
namespace {

// The whole numbers from `low` to `high` that are below `size`, as a half-open range.
std::pair<int, int> span(double low, double high, int size) {
  return {static_cast<int>(std::clamp<double>(low + 1, 0, size)),
          static_cast<int>(std::clamp<double>(high + 1, 0, size))};
}

}  // namespace

void stroke(geometry::Point a, geometry::Point b, double radius, std::array<uint8_t, 3> colour,
            const Canvas& out) {
  if (b.y < a.y) std::swap(a, b);
  const double dx = b.x - a.x, dy = b.y - a.y, reach = radius + 0.5;
  const double per_square = 1 / std::max(dx * dx + dy * dy, 1e-12), per_row = 1 / std::max(dy, 1e-12);
  const auto x_at = [&](double y) { return a.x + dx * std::clamp((y - a.y) * per_row, 0.0, 1.0); };
  const auto [top, bottom] = span(a.y - reach, b.y + reach, out.height);
  for (int y = top; y < bottom; ++y) {
    const double one = x_at(y - reach), other = x_at(y + reach);
    const auto [left, right] = span(std::min(one, other) - reach, std::max(one, other) + reach, out.width);
    for (int x = left; x < right; ++x) {
      const double along = std::clamp(((x - a.x) * dx + (y - a.y) * dy) * per_square, 0.0, 1.0);
      const double off_x = x - a.x - along * dx, off_y = y - a.y - along * dy;
      const double cover = std::clamp(reach - std::sqrt(off_x * off_x + off_y * off_y), 0.0, 1.0);
      const auto share = static_cast<int>(cover * 256);
      uint8_t* pixel = out.pixel(x, y);
      for (int c = 0; c < 3; ++c) pixel[c] = (pixel[c] * (256 - share) + colour[c] * share + 128) >> 8;
    }
  }
}

}  // namespace fernface::warp
