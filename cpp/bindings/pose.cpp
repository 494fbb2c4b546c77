#include "geometry/pose.hpp"

#include "bindings/common.hpp"

namespace fernface::bindings {
namespace {

using geometry::kPosePoints;
using geometry::PoseFitter;
using simd::kPoseModes;
using simd::kPoseRow;

PoseFitter make_fitter(const Array<float>& mean, const Array<float>& modes, const Array<float>& slide,
                       const Array<float>& lift, const Array<float>& noise, const Array<float>& spread) {
  require_shape(mean, "mean", {kPosePoints, 3});
  require_shape(modes, "modes", {kPosePoints, 3, kPoseModes});
  require_shape(slide, "slide", {kPosePoints, 3});
  require_shape(lift, "lift", {kPosePoints, 3});
  require_shape(noise, "noise", {kPosePoints});
  require_shape(spread, "spread", {2});
  return {mean.data(), modes.data(), slide.data(), lift.data(), noise.data(), spread.data()};
}

// Calls store(pose) for each shape.
template <class Store>
void fit_each(const PoseFitter& fitter, const Array<double>& shapes, float* information, const Store& store) {
  const double* landmarks = shapes.data();
  const py::ssize_t count = shapes.shape(0);
  const py::gil_scoped_release released;
  for (py::ssize_t face = 0; face < count; ++face) {
    store(fitter.fit(landmarks + face * kPosePoints * 2,
                     information == nullptr ? nullptr : information + face * kPoseRow * kPoseRow));
  }
}

// Yaw, pitch and roll in degrees.
Array<float> angles(const PoseFitter& fitter, const Array<double>& shapes) {
  require_shape(shapes, "landmarks", {-1, kPosePoints, 2});
  Array<float> result({shapes.shape(0), py::ssize_t{3}});
  float* out = result.mutable_data();
  fit_each(fitter, shapes, nullptr, [&](const geometry::Pose& pose) {
    for (const double angle : {double{pose.yaw}, double{pose.pitch}, pose.to_image.angle()}) {
      *out++ = static_cast<float>(angle * 57.29577951308232);
    }
  });
  return result;
}

// Returns a row of coefficients, yaw, pitch, roll, scale and shift for each shape, and the information
// matrices.
py::tuple fit(const PoseFitter& fitter, const Array<double>& shapes) {
  require_shape(shapes, "landmarks", {-1, kPosePoints, 2});
  const py::ssize_t count = shapes.shape(0), side = kPoseRow;
  Array<double> result({count, py::ssize_t{simd::kPoseUnknowns}});
  Array<float> information({count, side, side});
  double* out = result.mutable_data();
  fit_each(fitter, shapes, information.mutable_data(), [&](const geometry::Pose& pose) {
    out = std::copy(pose.coefficients.begin(), pose.coefficients.end(), out);
    const auto& map = pose.to_image;
    for (const double value :
         {double{pose.yaw}, double{pose.pitch}, map.angle(), map.scale(), map.tx, map.ty}) {
      *out++ = value;
    }
  });
  return py::make_tuple(result, information);
}

const Submodule kPose("pose", [](py::module_& m) {
  m.attr("MODES") = kPoseModes;
  py::class_<PoseFitter>(m, "PoseFitter")
      .def(py::init(&make_fitter), "mean"_a, "modes"_a, "slide"_a, "lift"_a, "noise"_a, "spread"_a)
      .def("angles", &angles, "shapes"_a)
      .def("fit", &fit, "shapes"_a);
});

}  // namespace
}  // namespace fernface::bindings
