#include "bindings/shapes.hpp"
#include "image/packing.hpp"
#include "warp/stroke.hpp"

namespace fernface::bindings {
namespace {

void pack(const Pixels& pixels, Output out) {
  const auto image = view_of(pixels);
  require(out.size() >= pixels.size(), "out: expected room for ", pixels.size(), " values");
  uint8_t* to = out.mutable_data();
  without_gil([&] { image::pack(image, to); });
}

void strokes(const Array<double>& starts, const Array<double>& ends, const Array<double>& radii,
             std::array<uint8_t, 3> colour, Output out) {
  const auto from = points_of(starts, "points"), to = points_of(ends, "points", starts.shape(0));
  require_shape(radii, "radii", {starts.shape(0)});
  require_bounded(radii, "radii");
  const auto canvas = canvas_of(out, 3);
  const double* radius = radii.data();
  without_gil([&] {
    for (size_t i = 0; i < from.size(); ++i) warp::stroke(from[i], to[i], radius[i], colour, canvas);
  });
}

const Submodule kPixels("pixels", [](py::module_& m) {
  m.def("pack", &pack, "image"_a, "out"_a.noconvert());
  m.def("strokes", &strokes, "starts"_a, "ends"_a, "radii"_a, "colour"_a, "out"_a.noconvert());
});

}  // namespace
}  // namespace fernface::bindings
