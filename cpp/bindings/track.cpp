#include "bindings/common.hpp"
#include "track/look.hpp"
#include "track/motion.hpp"

namespace fernface::bindings {
namespace {

using track::Motion;

const float* points_for(const Motion& motion, const Array<float>& points) {
  require_shape(points, "landmarks", {motion.count(), 2});
  return points.data();
}

Motion make_motion(const Array<float>& points, const std::array<float, 4>& box, float roll) {
  require_shape(points, "landmarks", {-1, 2});
  const auto [x0, y0, x1, y1] = box;
  return {points.data(),
          static_cast<int>(points.shape(0)),
          {(x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0, roll / 57.29578F}};
}

const Submodule kTrack("track", [](py::module_& m) {
  py::class_<Motion>(m, "Motion")
      .def(py::init(&make_motion), "landmarks"_a, "upright_box"_a, "roll"_a)
      .def("predict",
           [](const Motion& motion, float frames) {
             Array<float> points({motion.count(), 2});
             motion.predict(frames, points.mutable_data());
             return points;
           })
      .def("update",
           [](Motion& motion, float frames, const Array<float>& measured) {
             Array<float> points({motion.count(), 2}, points_for(motion, measured));
             motion.update(frames, points.mutable_data());
             return points;
           })
      .def("jump", [](Motion& motion, float frames,
                      const Array<float>& points) { motion.jump(frames, points_for(motion, points)); })
      .def("box",
           [](const Motion& motion, const Array<float>& points) {
             const image::Box box = motion.box(points_for(motion, points));
             return py::make_tuple(box.x0, box.y0, box.x1, box.y1);
           })
      .def("look", [](const Motion& motion, const Pixels& frame, const Array<float>& points) {
        const track::Look look = track::look_at(view_of(frame), motion.pose(points_for(motion, points)));
        return Array<float>(static_cast<py::ssize_t>(look.size()), look.data());
      });
});

}  // namespace
}  // namespace fernface::bindings
