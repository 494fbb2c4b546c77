#include "track/track.hpp"

#include "bindings/common.hpp"

namespace fernface::bindings {
namespace {

using track::Sighting;
using track::Track;

py::tuple corners(const image::Box& box) { return py::make_tuple(box.x0, box.y0, box.x1, box.y1); }

Array<float> landmarks_of(const Sighting& sighting) {
  return Array<float>({static_cast<int>(sighting.points.size() / 2), 2}, sighting.points.data());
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

Array<float> expected(const Track& track, float frames) {
  Array<float> points({track.motion().count(), 2});
  track.motion().predict(frames, points.mutable_data());
  return points;
}

Sighting sight(const Track& track, const Pixels& frame, const Array<float>& points) {
  require_shape(points, "landmarks", {track.motion().count(), 2});
  return track.sight(view_of(frame), points.data());
}

const Submodule kTrack("track", [](py::module_& m) {
  py::class_<Sighting>(m, "Sighting")
      .def_property_readonly("box", [](const Sighting& sighting) { return corners(sighting.box); })
      .def_readonly("like_usual", &Sighting::like_usual)
      .def_readonly("like_last", &Sighting::like_last);
  py::class_<Track>(m, "Track")
      .def(py::init(&make_track), "frame"_a, "landmarks"_a, "upright_box"_a, "roll"_a)
      .def_property_readonly("box", [](const Track& track) { return corners(track.seen().box); })
      .def_property_readonly("landmarks", [](const Track& track) { return landmarks_of(track.seen()); })
      .def("expected", &expected)
      .def("expected_box",
           [](const Track& track, float frames) {
             return corners(track.motion().box(expected(track, frames).data()));
           })
      .def("sight", &sight)
      .def("follow", &Track::follow)
      .def("resume", &Track::resume);
});

}  // namespace
}  // namespace fernface::bindings
