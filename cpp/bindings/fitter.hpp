// The Python interface that both landmark models share. A Fitter has points(), from_pose(), from_shape() and
// follow().
#pragma once

#include "bindings/common.hpp"
#include "landmark/cascade.hpp"
#include "support/parallel.hpp"

namespace fernface::bindings {
namespace fitting {

// Starting a thread costs about as much as fitting a face.
constexpr py::ssize_t kFacesPerThread = 4;

// Calls fit(face, points), which returns a logit, for each face. Returns the shapes and their confidences.
template <class Fitter, class FitFace>
py::tuple fit_all(const Fitter& fitter, py::ssize_t count, int threads, const FitFace& fit) {
  Array<float> shapes({count, py::ssize_t{fitter.points()}, py::ssize_t{2}}), confidence(count);
  float *points = shapes.mutable_data(), *probabilities = confidence.mutable_data();
  without_gil([&] {
    parallel_for(count, static_cast<int>(std::min<py::ssize_t>(threads, count / kFacesPerThread)),
                 [&](py::ssize_t i) {
                   probabilities[i] = 1 / (1 + std::exp(-fit(i, points + 2 * i * fitter.points())));
                 });
  });
  return py::make_tuple(shapes, confidence);
}

template <class Fitter>
py::tuple predict(const Fitter& fitter, const Pixels& pixels, const Array<float>& boxes,
                  const std::optional<Array<float>>& rolls, int starts, int threads) {
  const image::View view = view_of(pixels);
  require_shape(boxes, "boxes", {-1, 4});
  if (rolls) require_shape(*rolls, "roll", {boxes.shape(0)});
  const float *corners = boxes.data(), *degrees = rolls ? rolls->data() : nullptr;
  return fit_all(fitter, boxes.shape(0), threads, [&](py::ssize_t i, float* points) {
    const image::Box box{corners[4 * i], corners[4 * i + 1], corners[4 * i + 2], corners[4 * i + 3]};
    require(box.width() > 0 && box.height() > 0 &&
                std::abs(box.x0) + std::abs(box.y0) + box.width() + box.height() < 1e7F,
            "boxes: expected x0 y0 x1 y1 in pixels, with x0 < x1 and y0 < y1, got ", box.x0, " ", box.y0, " ",
            box.x1, " ", box.y1);
    return fitter.from_pose(view, landmark::pose_in_box(box, degrees ? degrees[i] / 57.29578 : 0), starts,
                            points);
  });
}

template <class Fitter, auto kImprove>
py::tuple from_shapes(const Fitter& fitter, const Pixels& pixels, const Array<float>& shapes, int threads) {
  const image::View view = view_of(pixels);
  require_shape(shapes, "landmarks", {-1, fitter.points(), 2});
  const float* given = shapes.data();
  const py::ssize_t length = py::ssize_t{2} * fitter.points();
  return fit_all(fitter, shapes.shape(0), threads, [&](py::ssize_t i, float* points) {
    std::copy_n(given + i * length, length, points);
    return (fitter.*kImprove)(view, points);
  });
}

}  // namespace fitting

template <class Fitter>
py::class_<Fitter> bind_fitter(py::module_& m, const char* name) {
  py::class_<Fitter> type(m, name);
  type.def_property_readonly("points", &Fitter::points)
      .def("predict", &fitting::predict<Fitter>, "image"_a, "boxes"_a, "roll"_a, "starts"_a, "threads"_a)
      .def("refine", &fitting::from_shapes<Fitter, &Fitter::from_shape>, "image"_a, "landmarks"_a,
           "threads"_a)
      .def("follow", &fitting::from_shapes<Fitter, &Fitter::follow>, "image"_a, "landmarks"_a, "threads"_a);
  return type;
}

}  // namespace fernface::bindings
