#include "bindings/common.hpp"
#include "simd/dispatch.hpp"

namespace fernface::bindings {
namespace {

const Submodule kSimd("simd", [](py::module_& m) {
  m.def("level", &simd::level_name);
  m.def("available_levels", &simd::available_levels);
  m.def("set_level", &simd::set_level, "name"_a);
});

}  // namespace
}  // namespace fernface::bindings
