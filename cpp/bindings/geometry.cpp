#include "bindings/common.hpp"
#include "geometry/procrustes.hpp"
#include "geometry/similarity.hpp"

namespace fernface::bindings {
namespace {

using geometry::Points;

py::tuple similarity(const Array<double>& source, const Array<double>& target) {
  require_shape(source, "source", {-1, 2});
  require_shape(target, "target", {source.shape(0), 2});
  require(source.shape(0) >= 2, "source: expected at least 2 points, got ", source.shape(0));
  const auto fit = geometry::fit_similarity(source.data(), target.data(), source.shape(0));
  require(std::isfinite(fit.scale()), "source: all points coincide");
  require(fit.scale() > 0, "target: the points coincide, or are unrelated to the source");
  return py::make_tuple(fit.a, fit.b, fit.tx, fit.ty);
}

py::tuple procrustes(const Array<double>& shapes) {
  require_shape(shapes, "shapes", {-1, -1, 2});
  const py::ssize_t count = shapes.shape(0), points = shapes.shape(1);
  require(points >= 2, "shapes: expected at least 2 points each, got ", points);
  std::vector<Points> list;
  list.reserve(count);
  for (py::ssize_t i = 0; i < count; ++i) list.emplace_back(Points::Map(shapes.data(i), points, 2));
  const auto result = without_gil([&] { return geometry::procrustes(std::move(list)); });
  Array<double> aligned({count, points, py::ssize_t{2}});
  for (py::ssize_t i = 0; i < count; ++i) Points::Map(aligned.mutable_data(i), points, 2) = result.aligned[i];
  return py::make_tuple(Array<double>({points, py::ssize_t{2}}, result.mean.data()), aligned);
}

const Submodule kGeometry("geometry", [](py::module_& m) {
  m.def("similarity", &similarity, "source"_a, "target"_a);
  m.def("procrustes", &procrustes, "shapes"_a);
});

}  // namespace
}  // namespace fernface::bindings
