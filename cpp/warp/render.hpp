// A z-buffer renderer for textured triangles, seen straight along z.
#pragma once

#include <vector>

#include "geometry/triangle.hpp"
#include "warp/texture.hpp"

namespace fernface::warp {

using PointList = std::vector<geometry::Point>;

// Coordinates are finite and indices valid. Where triangles overlap, the one of least depth shows.
struct Scene {
  PointList source;           // each vertex in the texture
  PointList target;           // and on the canvas
  std::vector<double> depth;  // one per vertex, or none
  geometry::Triangles triangles;
};

// Leaves the pixels that no triangle covers as they are.
void render(const Texture& texture, const Scene& scene, const Canvas& out);

// Three planes of width x height: the source's x and y, and the depth, which is infinite where
// nothing shows.
void render_maps(const Scene& scene, int width, int height, float* out);

// The source position that shows at a point of the canvas. Beyond the triangles, the nearest one
// carries on.
geometry::Point source_at(const Scene& scene, geometry::Point point);

}  // namespace fernface::warp
