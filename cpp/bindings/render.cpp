#include "warp/render.hpp"

#include "bindings/shapes.hpp"

namespace fernface::bindings {
namespace {

warp::Scene scene_of(const Array<double>& source, const Array<double>& vertices,
                     const Array<int32_t>& triangles) {
  warp::Scene scene;
  scene.target = points_of(vertices, "vertices", -1, 3);
  scene.source = points_of(source, "source", vertices.shape(0));
  scene.depth.resize(scene.target.size());
  for (size_t i = 0; i < scene.depth.size(); ++i) scene.depth[i] = vertices.data()[3 * i + 2];
  scene.triangles = triangles_of(triangles, vertices.shape(0));
  return scene;
}

void draw(const Pixels& pixels, const Array<double>& source, const Array<double>& vertices,
          const Array<int32_t>& triangles, double step, bool repeat_edge, Output out) {
  const auto image = view_of(pixels);
  const auto canvas = canvas_of(out, image.channels);
  const auto scene = scene_of(source, vertices, triangles);
  const py::gil_scoped_release released;
  warp::render({image, warp::Region(scene.source), {step, step}, border_of(repeat_edge)}, scene, canvas);
}

Array<float> maps(const Array<double>& source, const Array<double>& vertices, const Array<int32_t>& triangles,
                  int width, int height) {
  require(width > 0 && height > 0 && width <= 1 << 20 && height <= 1 << 20,
          "size: expected 1 to 2^20 pixels a side");
  const auto scene = scene_of(source, vertices, triangles);
  Array<float> planes({3, height, width});
  float* out = planes.mutable_data();
  without_gil([&] { warp::render_maps(scene, width, height, out); });
  return planes;
}

Array<double> source_at(const Array<double>& source, const Array<double>& vertices,
                        const Array<int32_t>& triangles, const Array<double>& points) {
  const auto scene = scene_of(source, vertices, triangles);
  const auto asked = points_of(points, "points");
  Array<double> found({points.shape(0), py::ssize_t{2}});
  double* out = found.mutable_data();
  without_gil([&] {
    for (const geometry::Point point : asked) {
      const auto [x, y] = warp::source_at(scene, point);
      *out++ = x;
      *out++ = y;
    }
  });
  return found;
}

const Submodule kRender("render", [](py::module_& m) {
  m.def("draw", &draw, "image"_a, "source"_a, "vertices"_a, "triangles"_a, "step"_a, "repeat_edge"_a,
        "out"_a.noconvert());
  m.def("maps", &maps, "source"_a, "vertices"_a, "triangles"_a, "width"_a, "height"_a);
  m.def("source_at", &source_at, "source"_a, "vertices"_a, "triangles"_a, "points"_a);
});

}  // namespace
}  // namespace fernface::bindings
