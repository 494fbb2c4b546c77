#include "simd/search.hpp"

#include <cmath>

#include "bindings/common.hpp"
#include "simd/dispatch.hpp"
#include "support/parallel.hpp"

namespace fernface::bindings {
namespace {

// A thread takes the largest block of queries at a time, and Ctrl-C is noticed between rounds.
constexpr int kQueriesPerTask = 32, kTasksPerThread = 4;

void require_unit_rows(const Array<float>& rows, const char* name, py::ssize_t dimensions) {
  require_shape(rows, name, {-1, dimensions});
  require(rows.shape(1) <= simd::kMaxDimensions, name, ": expected at most ", simd::kMaxDimensions,
          " values each");
  const float* values = rows.data();
  int large = 0;  // without an early exit, the loop is vectorised
  for (py::ssize_t i = 0, size = rows.size(); i < size; ++i) large |= !(std::abs(values[i]) <= 1.001F);
  require(large == 0, name, ": expected vectors of unit length");
}

std::pair<Array<int8_t>, Array<float>> encode(const Array<float>& vectors) {
  require_unit_rows(vectors, "vectors", -1);
  const py::ssize_t rows = vectors.shape(0), dimensions = vectors.shape(1);
  Array<int8_t> codes({rows, dimensions});
  Array<float> steps(rows);
  without_gil([&] {
    FERNFACE_KERNEL(Search, encode(vectors.data(), rows, static_cast<int>(dimensions), codes.mutable_data(),
                                   steps.mutable_data()));
  });
  return {codes, steps};
}

std::pair<Array<int64_t>, Array<float>> nearest(const Array<float>& vectors, const Array<int8_t>& codes,
                                                const Array<float>& steps, const Array<float>& queries,
                                                int threads) {
  require_shape(vectors, "vectors", {-1, -1});
  const py::ssize_t rows = vectors.shape(0), dimensions = vectors.shape(1);
  require_shape(codes, "codes", {rows, dimensions});
  require_shape(steps, "steps", {rows});
  require_unit_rows(queries, "queries", dimensions);
  const simd::VectorTable table{vectors.data(), codes.data(), steps.data(), rows,
                                static_cast<int>(dimensions)};
  Array<int64_t> found(queries.shape(0));
  Array<float> scores(queries.shape(0));
  require(threads >= 1 && threads <= 1 << 16, "threads: expected 1 to 65536");
  const py::ssize_t total = found.size(), round = py::ssize_t{kQueriesPerTask} * kTasksPerThread * threads;
  const float* values = queries.data();
  int64_t* best_rows = found.mutable_data();
  float* best_scores = scores.mutable_data();
  for (py::ssize_t start = 0; start < total; start += round) {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    const auto tasks = static_cast<int>((std::min(round, total - start) - 1) / kQueriesPerTask + 1);
    const py::gil_scoped_release released;
    parallel_for(tasks, threads, [&](py::ssize_t task) {
      const py::ssize_t first = start + task * kQueriesPerTask;
      const auto count = static_cast<int>(std::min<py::ssize_t>(kQueriesPerTask, total - first));
      FERNFACE_KERNEL(
          Search, nearest(table, values + first * dimensions, count, best_rows + first, best_scores + first));
    });
  }
  return {found, scores};
}

const Submodule kSearch("search", [](py::module_& m) {
  m.def("encode", &encode, "vectors"_a);
  m.def("nearest", &nearest, "vectors"_a, "codes"_a, "steps"_a, "queries"_a, "threads"_a);
});

}  // namespace
}  // namespace fernface::bindings
