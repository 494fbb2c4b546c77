#include "warp/affine.hpp"

#include <algorithm>
#include <vector>

#include "simd/dispatch.hpp"
#include "support/require.hpp"

namespace fernface::warp {

Affine Affine::inverse() const {
  const double area = xx * yy - xy * yx;
  require(std::abs(area) > 1e-12 * (xx * xx + xy * xy + yx * yx + yy * yy) && std::isfinite(1 / area),
          "matrix: expected an invertible map, got one that flattens the image");
  return {yy / area,  -xy / area, (xy * y0 - yy * x0) / area,
          -yx / area, xx / area,  (yx * x0 - xx * y0) / area};
}

void affine(const image::View& image, const Affine& to_image, Border border, const Canvas& out) {
  const auto narrow = [](double value) { return static_cast<float>(std::clamp(value, -1e30, 1e30)); };
  const double right = out.width - 1, bottom = out.height - 1;
  const auto a = to_image({0, 0}), b = to_image({right, 0});
  const auto c = to_image({0, bottom}), d = to_image({right, bottom});
  const auto [x0, x1] = std::minmax({a.x, b.x, c.x, d.x});
  const auto [y0, y1] = std::minmax({a.y, b.y, c.y, d.y});
  const Texture texture(image, {narrow(x0), narrow(y0), narrow(x1), narrow(y1)}, to_image.step(), border);
  std::vector<float> x(out.width), y(out.width);
  for (int row = 0; row < out.height; ++row) {
    const auto start = to_image({0, static_cast<double>(row)});
    FERNFACE_KERNEL(Sampling, ramp(narrow(start.x), narrow(to_image.xx), out.width, x.data()));
    FERNFACE_KERNEL(Sampling, ramp(narrow(start.y), narrow(to_image.yx), out.width, y.data()));
    texture.sample(x.data(), y.data(), out.width, out.row(row));
  }
}

}  // namespace fernface::warp
