#include "bindings/shapes.hpp"
#include "warp/affine.hpp"
#include "warp/blend.hpp"
#include "warp/cross.hpp"
#include "warp/piecewise.hpp"
#include "warp/thin_plate.hpp"

namespace fernface::bindings {
namespace {

using geometry::ThinPlateSpline;

void affine(const Pixels& pixels, const Array<double>& matrix, bool repeat_edge, Output out) {
  require_shape(matrix, "matrix", {2, 3});
  const double* m = matrix.data();
  const auto to_image = geometry::Affine{m[0], m[1], m[2], m[3], m[4], m[5]}.inverse();
  const auto image = view_of(pixels);
  const auto canvas = canvas_of(out, image.channels);
  without_gil([&] { warp::affine(image, to_image, border_of(repeat_edge), canvas); });
}

void thin_plate(const Pixels& pixels, const ThinPlateSpline& to_image,
                const std::optional<Array<double>>& around, bool repeat_edge, Output out) {
  const auto image = view_of(pixels);
  const auto canvas = canvas_of(out, image.channels);
  warp::Region region = image::Box{0, 0, static_cast<float>(image.width), static_cast<float>(image.height)};
  if (around) region = warp::Region(points_of(*around, "landmarks")).grown(0.08);
  without_gil([&] { warp::thin_plate(image, region, to_image, border_of(repeat_edge), canvas); });
}

Array<float> spline_positions(const ThinPlateSpline& spline, int width, int height) {
  Array<float> positions({height, width, 2});
  float* out = positions.mutable_data();
  without_gil([&] { warp::spline_positions(spline, width, height, out); });
  return positions;
}

void piecewise_affine(const Pixels& pixels, const Array<double>& source, const Array<double>& target,
                      bool extend, bool repeat_edge, Output out) {
  const auto image = view_of(pixels);
  const auto canvas = canvas_of(out, image.channels);
  const auto from = points_of(source, "source"), to = points_of(target, "target", source.shape(0));
  without_gil([&] { warp::piecewise_affine(image, from, to, extend, border_of(repeat_edge), canvas); });
}

py::tuple cross(const Pixels& pixels, const Array<double>& key_points, bool repeat_edge, Output out) {
  const auto image = view_of(pixels);
  const auto canvas = canvas_of(out, image.channels);
  warp::KeyPoints points;
  std::copy_n(points_of(key_points, "landmarks", points.size()).begin(), points.size(), points.begin());
  const warp::Cross fit = warp::fit_cross(points, canvas.width);
  without_gil([&] { warp::cross_warp(image, fit, border_of(repeat_edge), canvas); });
  const auto& map = fit.to_image;
  return py::make_tuple(py::make_tuple(map.a, map.b, map.tx, map.ty), fit.stretch, fit.eye_angle,
                        fit.nose_angle, fit.cross_angle, fit.roll, fit.yaw);
}

void hull_mask(const Array<double>& landmarks, Output out) {
  const auto points = points_of(landmarks, "landmarks");
  const auto canvas = canvas_of(out, 1);
  without_gil([&] { warp::hull_mask(points, canvas); });
}

void blend(const Array<uint8_t>& other, double weight, Output out) {
  require(other.size() == out.size(), "other: expected as many pixels as out has");
  require(weight >= 0 && weight <= 1, "weight: expected 0 to 1, got ", weight);
  uint8_t* image = out.mutable_data();
  without_gil([&] { warp::blend(image, other.data(), other.size(), weight); });
}

void blend_with_mirror(const Array<uint8_t>& weight, const Array<uint8_t>& gain, Output out) {
  const auto canvas = canvas_of(out, view_of(out).channels);
  require_shape(weight, "weight", {canvas.height, canvas.width});
  require(gain.size() == out.size(), "gain: expected as many values as out has");
  without_gil([&] { warp::blend_with_mirror(canvas, weight.data(), gain.data()); });
}

void brighten(const Array<uint8_t>& gain, Output out) {
  const auto canvas = canvas_of(out, view_of(out).channels);
  require_shape(gain, "gain", {canvas.height, canvas.width});
  without_gil([&] { warp::brighten(canvas, gain.data()); });
}

const Submodule kWarp("warp", [](py::module_& m) {
  const auto out = "out"_a.noconvert();
  m.def("affine", &affine, "image"_a, "matrix"_a, "repeat_edge"_a, out);
  m.def("thin_plate", &thin_plate, "image"_a, "to_image"_a, "around"_a, "repeat_edge"_a, out);
  m.def("spline_positions", &spline_positions, "spline"_a, "width"_a, "height"_a);
  m.def("piecewise_affine", &piecewise_affine, "image"_a, "source"_a, "target"_a, "extend"_a, "repeat_edge"_a,
        out);
  m.def("cross", &cross, "image"_a, "key_points"_a, "repeat_edge"_a, out);
  m.def("hull_mask", &hull_mask, "landmarks"_a, out);
  m.def("blend_with_mirror", &blend_with_mirror, "weight"_a, "gain"_a, out);
  m.def("brighten", &brighten, "gain"_a, out);
  m.def("blend", &blend, "other"_a, "weight"_a, out);
});

}  // namespace
}  // namespace fernface::bindings
