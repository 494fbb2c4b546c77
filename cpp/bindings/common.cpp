#include "bindings/common.hpp"

#include <string>

namespace fernface::bindings {
namespace {

// Keeps fixed-point coordinates and int sizes in range.
constexpr py::ssize_t kMaxSide = 1 << 20;

template <class Lengths>
std::string shape_text(const Lengths& lengths) {
  std::string text;
  for (const py::ssize_t length : lengths) {
    text += (text.empty() ? "" : ", ") + (length < 0 ? "N" : std::to_string(length));
  }
  return "(" + text + ")";
}

}  // namespace

image::View view_of(const Pixels& pixels) {
  const bool grey = pixels.ndim() == 2;
  if (!grey) require_shape(pixels, "image", {-1, -1, 3});
  require(pixels.size() > 0 && pixels.shape(0) <= kMaxSide && pixels.shape(1) <= kMaxSide,
          "image: each side must have 1 to ", kMaxSide, " pixels");
  return {pixels.data(),
          static_cast<int>(pixels.shape(1)),
          static_cast<int>(pixels.shape(0)),
          grey ? 1 : 3,
          pixels.strides(0),
          pixels.strides(1),
          grey ? 1 : pixels.strides(2)};
}

void require_shape(const py::array& array, const char* name, std::initializer_list<py::ssize_t> shape) {
  const py::ssize_t* actual = array.shape();
  if (std::equal(
          shape.begin(), shape.end(), actual, actual + array.ndim(),
          [](py::ssize_t expected, py::ssize_t length) { return expected < 0 || expected == length; })) {
    return;
  }
  refuse(name, ": expected shape ", shape_text(shape), ", got ",
         shape_text(std::vector<py::ssize_t>(actual, actual + array.ndim())));
}

}  // namespace fernface::bindings

PYBIND11_MODULE(_core, core) {
  using fernface::bindings::Submodule;
  for (const Submodule* part = Submodule::first; part != nullptr; part = part->next) {
    auto submodule = core.def_submodule(part->name);
    part->bind(submodule);
  }
}
