#include "bindings/common.hpp"
#include "warp/affine.hpp"

namespace fernface::bindings {
namespace {

using Output = py::array_t<uint8_t, py::array::c_style>;

warp::Canvas canvas_of(Output& out, const image::View& source) {
  const image::View view = view_of(out);
  require(view.channels == source.channels, "out: expected as many channels as the image has");
  return {out.mutable_data(), view.width, view.height, view.channels};
}

warp::Border border_of(bool repeat_edge) { return repeat_edge ? warp::Border::kEdge : warp::Border::kBlack; }

void affine(const Pixels& pixels, const Array<double>& matrix, bool repeat_edge, Output out) {
  require_shape(matrix, "matrix", {2, 3});
  const double* m = matrix.data();
  const auto to_image = warp::Affine{m[0], m[1], m[2], m[3], m[4], m[5]}.inverse();
  const auto image = view_of(pixels);
  const auto canvas = canvas_of(out, image);
  without_gil([&] { warp::affine(image, to_image, border_of(repeat_edge), canvas); });
}

const Submodule kWarp("warp", [](py::module_& m) {
  m.def("affine", &affine, "image"_a, "matrix"_a, "repeat_edge"_a, "out"_a.noconvert());
});

}  // namespace
}  // namespace fernface::bindings
