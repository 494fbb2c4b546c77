#include "bindings/shapes.hpp"
#include "geometry/delaunay.hpp"
#include "geometry/procrustes.hpp"
#include "geometry/similarity.hpp"
#include "geometry/thin_plate.hpp"

namespace fernface::bindings {
namespace {

using geometry::Points;
using geometry::ThinPlateSpline;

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

Array<int32_t> delaunay(const Array<double>& points) {
  require_shape(points, "points", {-1, 2});
  return array_of(without_gil([&] { return geometry::delaunay(points.data(), points.shape(0)); }));
}

void require_area(const Array<double>& points, const char* name) {
  require_shape(points, name, {-1, 2});
  geometry::require_area(points.data(), points.shape(0), name);
}

ThinPlateSpline fit_spline(const Array<double>& source, const Array<double>& target,
                           std::optional<double> smoothing) {
  require_shape(source, "source", {-1, 2});
  require_shape(target, "target", {source.shape(0), 2});
  return without_gil(
      [&] { return ThinPlateSpline(source.data(), target.data(), source.shape(0), smoothing); });
}

ThinPlateSpline with_target(const ThinPlateSpline& spline, const Array<double>& target) {
  require_shape(target, "target", {static_cast<py::ssize_t>(spline.knots().size()), 2});
  return spline.with_target(target.data());
}

Array<double> apply_spline(const ThinPlateSpline& spline, const Array<double>& points) {
  require_shape(points, "points", {-1, 2});
  Array<double> moved({points.shape(0), py::ssize_t{2}});
  double* out = moved.mutable_data();
  without_gil([&] { spline.apply(points.data(), points.shape(0), out); });
  return moved;
}

const Submodule kGeometry("geometry", [](py::module_& m) {
  m.def("similarity", &similarity, "source"_a, "target"_a);
  m.def("procrustes", &procrustes, "shapes"_a);
  m.def("delaunay", &delaunay, "points"_a);
  m.def("require_area", &require_area, "points"_a, "name"_a);
  py::class_<ThinPlateSpline>(m, "ThinPlateSpline")
      .def(py::init(&fit_spline), "source"_a, "target"_a, "smoothing"_a)
      .def("with_target", &with_target, "target"_a)
      .def("apply", &apply_spline, "points"_a)
      .def("bending_energy", &ThinPlateSpline::bending_energy, ReleaseGil());
});

}  // namespace
}  // namespace fernface::bindings
