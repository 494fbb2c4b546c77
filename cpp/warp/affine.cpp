#include "warp/affine.hpp"

#include <algorithm>
#include <vector>

#include "simd/dispatch.hpp"

namespace fernface::warp {

using geometry::Affine;

void affine(const image::View& image, const Affine& to_image, Border border, const Canvas& out) {
  creased(image, to_image, to_image, out.width - 1, border, out);
}

void creased(const image::View& image, const Affine& left, const Affine& right, double crease, Border border,
             const Canvas& out) {
  Region region;
  for (const double y : {0, out.height - 1}) {
    for (const auto corner : {left({0, y}), left({crease, y}), right({out.width - 1.0, y})})
      region.add(corner);
  }
  const Texture texture(image, region, left.step(), border);
  std::vector<float> x(out.width), y(out.width);
  const auto trace = [&](const Affine& to_image, int row, int first, int count) {
    const auto start = to_image({static_cast<double>(first), static_cast<double>(row)});
    FERNFACE_KERNEL(Sampling, ramp(narrow(start.x), narrow(to_image.xx), count, &x[first]));
    FERNFACE_KERNEL(Sampling, ramp(narrow(start.y), narrow(to_image.yx), count, &y[first]));
  };
  const int split = std::clamp(static_cast<int>(crease) + 1, 1, out.width);
  for (int row = 0; row < out.height; ++row) {
    trace(left, row, 0, split);
    if (split < out.width) trace(right, row, split, out.width - split);
    texture.sample(x.data(), y.data(), out.width, out.row(row));
  }
}

}  // namespace fernface::warp
