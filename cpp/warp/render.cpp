#include "warp/render.hpp"

#include <algorithm>

#include "simd/dispatch.hpp"
#include "warp/raster.hpp"

namespace fernface::warp {
namespace {

using geometry::Point;

constexpr float kNothing = HUGE_VALF;
// Positions are kept for a band of rows at a time, which stays in the cache.
constexpr int kBandPixels = 16384;

struct Patch {
  Facet facet;
  Plane x, y, depth;
};

// Calls body(top, pixels, x, y, depth) for each band of rows.
template <class Body>
void for_each_band(const Scene& scene, int width, int height, const Body& body) {
  const auto& [source, target, depth, triangles] = scene;
  const int band_rows = std::clamp(kBandPixels / width, 1, height);
  const auto band = [&](double y) { return static_cast<int>(std::clamp(y, 0.0, height - 1.0)) / band_rows; };
  std::vector<Patch> patches;
  patches.reserve(triangles.size());
  std::vector<std::vector<int>> bands(band(height) + 1);
  for (const auto& [a, b, c] : triangles) {
    const Facet facet(target[a], target[b], target[c]);
    const auto [high, low] = std::minmax({target[a].y, target[b].y, target[c].y});
    if (facet.empty() || low < -1 || high > height) continue;
    for (int i = band(high); i <= band(low + 1); ++i) bands[i].push_back(static_cast<int>(patches.size()));
    patches.push_back({facet, facet.plane(source[a].x, source[b].x, source[c].x),
                       facet.plane(source[a].y, source[b].y, source[c].y),
                       depth.empty() ? Plane{} : facet.plane(depth[a], depth[b], depth[c])});
  }
  std::vector<float> xs(static_cast<size_t>(band_rows) * width + simd::kRunSlack), ys(xs), nearest(xs);
  for (int top = 0; top < height; top += band_rows) {
    const int bottom = std::min(top + band_rows, height);
    std::fill(nearest.begin(), nearest.end(), kNothing);
    for (const int index : bands[top / band_rows]) {
      const Patch& patch = patches[index];
      const float steps[] = {narrow(patch.x.along_x), narrow(patch.y.along_x), narrow(patch.depth.along_x)};
      patch.facet.for_each_run(top, bottom, width, [&](int y, int x, int count) {
        const float starts[] = {narrow(patch.x(x, y)), narrow(patch.y(x, y)), narrow(patch.depth(x, y))};
        const int at = (y - top) * width + x;
        FERNFACE_KERNEL(Sampling, nearer_ramps(starts, steps, count, &xs[at], &ys[at], &nearest[at]));
      });
    }
    body(top, (bottom - top) * width, xs.data(), ys.data(), nearest.data());
  }
}

}  // namespace

void render(const Texture& texture, const Scene& scene, const Canvas& out) {
  const auto shade = [&](int top, int pixels, const float* x, const float* y, const float* depth) {
    for (int at = 0; at < pixels;) {
      const int count = FERNFACE_KERNEL(Sampling, count_finite(depth + at, pixels - at));
      texture.sample(x + at, y + at, count, out.pixel(at, top));
      at += count;
      while (at < pixels && depth[at] == kNothing) ++at;
    }
  };
  for_each_band(scene, out.width, out.height, shade);
}

void render_maps(const Scene& scene, int width, int height, float* out) {
  for_each_band(scene, width, height,
                [&](int top, int pixels, const float* x, const float* y, const float* z) {
                  std::ptrdiff_t row = top;
                  for (const float* plane : {x, y, z}) {
                    std::copy_n(plane, pixels, out + row * width);
                    row += height;
                  }
                });
}

Point source_at(const Scene& scene, Point point) {
  Point found = point;
  double least_outside = HUGE_VAL, least_depth = HUGE_VAL;
  for (const auto& [a, b, c] : scene.triangles) {
    const Facet facet(scene.target[a], scene.target[b], scene.target[c]);
    if (facet.empty()) continue;
    const double u = Facet(point, scene.target[b], scene.target[c]).signed_area() / facet.signed_area();
    const double v = Facet(scene.target[a], point, scene.target[c]).signed_area() / facet.signed_area();
    const double w = 1 - u - v, outside = std::max(-std::min({u, v, w}), 1e-9);
    if (outside > least_outside) continue;
    const double depth =
        scene.depth.empty() ? 0 : u * scene.depth[a] + v * scene.depth[b] + w * scene.depth[c];
    if (outside == least_outside && depth >= least_depth) continue;
    least_outside = outside;
    least_depth = depth;
    const Point p = scene.source[a], q = scene.source[b], r = scene.source[c];
    found = {u * p.x + v * q.x + w * r.x, u * p.y + v * q.y + w * r.y};
  }
  return found;
}

}  // namespace fernface::warp
