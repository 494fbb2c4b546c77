#include "bindings/shapes.hpp"
#include "mesh/ball_pivoting.hpp"
#include "mesh/butterfly.hpp"
#include "mesh/geodesic.hpp"

namespace fernface::bindings {
namespace {

constexpr py::ssize_t kMaxVertices = 100'000'000, kMaxTriangles = 50'000'000;

void require_vertices(const Array<double>& array, const char* name, py::ssize_t count, py::ssize_t columns) {
  require_shape(array, name, {count, columns});
  require(array.shape(0) <= kMaxVertices, name, ": expected at most ", kMaxVertices, " rows");
  require_bounded(array, name);
}

mesh::Cloud cloud_of(const Array<double>& array, const char* name, py::ssize_t count = -1) {
  require_vertices(array, name, count, 3);
  mesh::Cloud cloud(array.shape(0));
  for (size_t i = 0; i < cloud.size(); ++i) cloud[i] = mesh::Vector::Map(array.data() + 3 * i);
  return cloud;
}

py::tuple subdivide(const Array<double>& values, const Array<int32_t>& triangles, int rounds) {
  require_vertices(values, "vertices", -1, -1);
  const py::ssize_t columns = values.shape(1);
  require(columns >= 1 && columns <= 64, "vertices: expected 1 to 64 values each, got ", columns);
  mesh::Mesh result{static_cast<int>(columns), to_vector(values), triangles_of(triangles, values.shape(0))};
  require(rounds >= 0 && rounds <= 12 && triangles.shape(0) <= kMaxTriangles >> 2 * rounds,
          "rounds: expected 0 or more, and at most ", kMaxTriangles, " triangles in the end; got ", rounds);
  without_gil([&] {
    for (int round = 0; round < rounds; ++round) result = mesh::subdivide(result);
  });
  const auto count = static_cast<py::ssize_t>(result.values.size()) / columns;
  return py::make_tuple(Array<double>({count, columns}, result.values.data()), array_of(result.triangles));
}

Array<double> geodesic_distances(const Array<double>& vertices, const Array<int32_t>& triangles, int32_t seed,
                                 double limit) {
  const auto cloud = cloud_of(vertices, "vertices");
  const auto faces = triangles_of(triangles, vertices.shape(0));
  return to_array(without_gil([&] { return mesh::geodesic_distances(cloud, faces, seed, limit); }));
}

Array<int32_t> ball_pivot(const Array<double>& points, const Array<double>& normals,
                          const std::vector<double>& radii) {
  const auto cloud = cloud_of(points, "points"), outwards = cloud_of(normals, "normals", points.shape(0));
  return array_of(without_gil([&] { return mesh::ball_pivot(cloud, outwards, radii); }));
}

Array<int32_t> thin(const Array<double>& points, double spacing) {
  const auto cloud = cloud_of(points, "points");
  return to_array(without_gil([&] { return mesh::thin(cloud, spacing); }));
}

std::vector<std::pair<int32_t, int32_t>> open_edges(const Array<int32_t>& triangles, int32_t vertices) {
  require(vertices >= 0 && vertices <= kMaxVertices, "vertices: expected 0 to ", kMaxVertices);
  const auto faces = triangles_of(triangles, vertices);
  const mesh::Topology topology(faces, vertices);
  std::vector<std::pair<int32_t, int32_t>> edges;
  for (int32_t side = 0; side < topology.sides(); ++side) {
    if (topology.mate(side) < 0) edges.emplace_back(topology.from(side), topology.to(side));
  }
  return edges;
}

const Submodule kMesh("mesh", [](py::module_& m) {
  m.def("subdivide", &subdivide, "values"_a, "triangles"_a, "rounds"_a);
  m.def("geodesic_distances", &geodesic_distances, "vertices"_a, "triangles"_a, "seed"_a, "limit"_a);
  m.def("ball_pivot", &ball_pivot, "points"_a, "normals"_a, "radii"_a);
  m.def("thin", &thin, "points"_a, "spacing"_a);
  m.def("open_edges", &open_edges, "triangles"_a, "vertices"_a);
});

}  // namespace
}  // namespace fernface::bindings
