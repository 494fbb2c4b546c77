// What every file of bindings shares: its submodule, and NumPy arrays in and out.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "image/view.hpp"
#include "support/require.hpp"

namespace fernface::bindings {

namespace py = pybind11;
using namespace pybind11::literals;

// Converted to a C-ordered array of T where needed.
template <class T>
using Array = py::array_t<T, py::array::c_style | py::array::forcecast>;
// Never copied, so it may have any strides.
using Pixels = py::array_t<uint8_t, 0>;
using ReleaseGil = py::call_guard<py::gil_scoped_release>;

// A submodule of _core. A file of bindings defines one of these at namespace scope.
struct Submodule {
  Submodule(const char* name, void (*bind)(py::module_&)) noexcept : name(name), bind(bind), next(first) {
    first = this;
  }
  const char* name;
  void (*bind)(py::module_&);
  const Submodule* next;
  static inline const Submodule* first = nullptr;
};

// An (H, W) or (H, W, 3) array, which must outlive the view.
image::View view_of(const Pixels& pixels);

// -1 in `shape` accepts any length.
void require_shape(const py::array& array, const char* name, std::initializer_list<py::ssize_t> shape);

template <class T>
std::vector<T> to_vector(const Array<T>& array) {
  return {array.data(), array.data() + array.size()};
}

// A named array of a model.
template <class T>
std::vector<T> field(const py::dict& arrays, const char* name) {
  return to_vector(py::cast<Array<T>>(arrays[name]));
}

template <class T>
Array<T> to_array(const std::vector<T>& values) {
  return Array<T>(static_cast<py::ssize_t>(values.size()), values.data());
}

template <class Work>
auto without_gil(const Work& work) {
  const py::gil_scoped_release released;
  return work();
}

// Calls report(fraction done) from work that has released the GIL, and lets Ctrl-C stop that work.
inline auto interruptible(const py::function& report) {
  return [&report](double done) {
    const py::gil_scoped_acquire held;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    report(done);
  };
}

}  // namespace fernface::bindings
