#include "track/track.hpp"

#include "bindings/common.hpp"

namespace fernface::bindings {
namespace {

using track::Observation;
using track::Track;

py::tuple corners(const image::Box& box) { return py::make_tuple(box.x0, box.y0, box.x1, box.y1); }

Array<float> landmarks_of(const Observation& observation) {
  return Array<float>({static_cast<int>(observation.points.size() / 2), 2}, observation.points.data());
}

Track make_track(const Pixels& frame, const Array<float>& points, const std::array<float, 4>& box,
                 float roll) {
  require_shape(points, "landmarks", {-1, 2});
  const auto [x0, y0, x1, y1] = box;
  return {view_of(frame),
          points.data(),
          static_cast<int>(points.shape(0)),
          {(x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0, roll / 57.29578F}};
}

Array<float> predict(const Track& track, float frames) {
  Array<float> points({track.motion().count(), 2});
  track.motion().predict(frames, points.mutable_data());
  return points;
}

Observation observe(const Track& track, const Pixels& frame, const Array<float>& points) {
  require_shape(points, "landmarks", {track.motion().count(), 2});
  return track.observe(view_of(frame), points.data());
}

const Submodule kTrack("track", [](py::module_& m) {
  py::class_<Observation>(m, "Observation")
      .def_property_readonly("box", [](const Observation& observation) { return corners(observation.box); })
      .def_readonly("similarity_to_mean", &Observation::similarity_to_mean)
      .def_readonly("similarity_to_last", &Observation::similarity_to_last);
  py::class_<Track>(m, "Track")
      .def(py::init(&make_track), "frame"_a, "landmarks"_a, "upright_box"_a, "roll"_a)
      .def_property_readonly("box", [](const Track& track) { return corners(track.last().box); })
      .def_property_readonly("landmarks", [](const Track& track) { return landmarks_of(track.last()); })
      .def("predict", &predict)
      .def("predict_box",
           [](const Track& track, float frames) {
             return corners(track.motion().box(predict(track, frames).data()));
           })
      .def("observe", &observe)
      .def("follow", &Track::follow)
      .def("resume", &Track::resume);
});

}  // namespace
}  // namespace fernface::bindings
