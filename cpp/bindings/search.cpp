#include "simd/search.hpp"

#include <cmath>

#include "bindings/common.hpp"
#include "simd/dispatch.hpp"

namespace fernface::bindings {
namespace {

std::pair<py::ssize_t, float> nearest(const Array<float>& vectors, const Array<int8_t>& codes,
                                      const Array<float>& steps, const Array<float>& query) {
  require_shape(vectors, "vectors", {-1, -1});
  const py::ssize_t rows = vectors.shape(0), dimensions = vectors.shape(1);
  require(dimensions <= simd::kMaxDimensions, "vectors: expected at most ", simd::kMaxDimensions,
          " values each");
  require_shape(codes, "codes", {rows, dimensions});
  require_shape(steps, "steps", {rows});
  require_shape(query, "query", {dimensions});
  const float* values = query.data();
  require(std::all_of(values, values + dimensions, [](float value) { return std::abs(value) <= 1.0001F; }),
          "query: expected a vector of unit length");
  const simd::VectorTable table{vectors.data(), codes.data(), steps.data(), rows,
                                static_cast<int>(dimensions)};
  const simd::Nearest best = without_gil([&] { return FERNFACE_KERNEL(Search, nearest(table, values)); });
  return {best.row, best.score};
}

const Submodule kSearch("search", [](py::module_& m) {
  m.def("nearest", &nearest, "vectors"_a, "codes"_a, "steps"_a, "query"_a);
});

}  // namespace
}  // namespace fernface::bindings
