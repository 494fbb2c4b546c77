#include "warp/piecewise.hpp"

#include <algorithm>

#include "geometry/affine.hpp"
#include "geometry/delaunay.hpp"
#include "warp/raster.hpp"

namespace fernface::warp {
namespace {

using geometry::Point;

std::vector<double> flat(const PointList& points) {
  std::vector<double> values;
  values.reserve(2 * points.size());
  for (const Point p : points) values.insert(values.end(), {p.x, p.y});
  return values;
}

// Adds points round the canvas and the target, where the warp has become `trend`.
void add_frame(const geometry::Affine& trend, const Canvas& out, PointList& source, PointList& target) {
  Region frame(target);
  frame.add({0, 0});
  frame.add({out.width - 1.0, out.height - 1.0});
  const double margin = 1 + 0.1 * std::max(frame.high.x - frame.low.x, frame.high.y - frame.low.y);
  const Point middle{(frame.low.x + frame.high.x) / 2, (frame.low.y + frame.high.y) / 2};
  for (const double y : {frame.low.y - margin, middle.y, frame.high.y + margin}) {
    for (const double x : {frame.low.x - margin, middle.x, frame.high.x + margin}) {
      if (x == middle.x && y == middle.y) continue;
      target.push_back({x, y});
      source.push_back(trend({x, y}));
    }
  }
}

// Target points that coincide, as on closed lips, are first parted a little in the direction of their
// sources, so that each lip keeps its own pixels.
geometry::Triangles triangulate(const PointList& source, const PointList& target) {
  const auto count = static_cast<std::ptrdiff_t>(target.size());
  const std::vector<double> from = flat(source);
  std::vector<double> parted = flat(target);
  const geometry::Affine to_target = geometry::fit_affine(from.data(), parted.data(), count);
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    const Point hint = to_target(source[i]);
    parted[2 * i] += 1e-9 * (hint.x - target[i].x);
    parted[2 * i + 1] += 1e-9 * (hint.y - target[i].y);
  }
  return geometry::delaunay(parted.data(), count);
}

}  // namespace

void piecewise_affine(const image::View& image, PointList source, PointList target, bool extend,
                      Border border, const Canvas& out) {
  const auto count = static_cast<std::ptrdiff_t>(target.size());
  const std::vector<double> from = flat(source), to = flat(target);
  geometry::require_area(from.data(), count, "source");
  geometry::require_area(to.data(), count, "target");
  const geometry::Affine trend = geometry::fit_affine(to.data(), from.data(), count);
  if (extend) add_frame(trend, out, source, target);
  std::fill(out.row(0), out.row(out.height), 0);
  const Texture texture(image, Region(source), trend.step(), border);
  render(texture, {source, target, {}, triangulate(source, target)}, out);
}

void hull_mask(const PointList& points, const Canvas& out) {
  const std::vector<double> values = flat(points);
  const auto count = static_cast<std::ptrdiff_t>(points.size());
  geometry::require_area(values.data(), count, "landmarks");
  std::fill(out.row(0), out.row(out.height), 0);
  for (const auto& [a, b, c] : geometry::delaunay(values.data(), count)) {
    Facet(points[a], points[b], points[c]).for_each_run(0, out.height, out.width, [&](int y, int x, int run) {
      std::fill(out.pixel(x, y), out.pixel(x + run, y), 1);
    });
  }
}

}  // namespace fernface::warp
