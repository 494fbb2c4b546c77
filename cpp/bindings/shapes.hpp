// Points, triangles and canvases between NumPy and the warp and mesh code.
#pragma once

#include <cstring>

#include "bindings/common.hpp"
#include "geometry/triangle.hpp"
#include "warp/render.hpp"

namespace fernface::bindings {

// Written in place, so never converted.
using Output = py::array_t<uint8_t, py::array::c_style>;

inline warp::Canvas canvas_of(Output& out, int channels) {
  const image::View view = view_of(out);
  require(view.channels == channels, "out: expected ", channels, " channels");
  return {out.mutable_data(), view.width, view.height, channels};
}

inline warp::Border border_of(bool repeat_edge) {
  return repeat_edge ? warp::Border::kEdge : warp::Border::kBlack;
}

inline void require_bounded(const Array<double>& values, const char* name) {
  require(
      std::all_of(values.data(), values.data() + values.size(), [](double v) { return std::abs(v) <= 1e12; }),
      name, ": expected coordinates within 1e12 of zero");
}

// The first two of `columns` columns. A negative count accepts any.
inline warp::PointList points_of(const Array<double>& array, const char* name, py::ssize_t count = -1,
                                 py::ssize_t columns = 2) {
  require_shape(array, name, {count, columns});
  require_bounded(array, name);
  warp::PointList points(array.shape(0));
  const double* row = array.data();
  for (size_t i = 0; i < points.size(); ++i, row += columns) points[i] = {row[0], row[1]};
  return points;
}

inline geometry::Triangles triangles_of(const Array<int32_t>& array, py::ssize_t vertices) {
  require_shape(array, "triangles", {-1, 3});
  geometry::Triangles triangles(array.shape(0));
  const int32_t* index = array.data();
  for (auto& triangle : triangles) {
    for (int32_t& corner : triangle) {
      corner = *index++;
      require(corner >= 0 && corner < vertices, "triangles: expected indices below ", vertices, ", got ",
              corner);
    }
  }
  return triangles;
}

inline Array<int32_t> array_of(const geometry::Triangles& triangles) {
  Array<int32_t> array({static_cast<py::ssize_t>(triangles.size()), py::ssize_t{3}});
  if (!triangles.empty()) std::memcpy(array.mutable_data(), triangles.data(), array.nbytes());
  return array;
}

}  // namespace fernface::bindings
