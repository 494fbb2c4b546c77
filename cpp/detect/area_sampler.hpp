// The features of Naruniec's detector (2014): each edge pixel is described by the mean grey of small squares
// round it. The paper's discrete area filters are linear in those means, so they are folded into the
// classifiers' weights.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "geometry/similarity.hpp"
#include "image/canvas.hpp"

namespace fernface::detect {

// Its centre's offset from the edge pixel, and its odd side.
struct Square {
  int dx, dy, side;
};

// Works on one tile of a resampled image at a time, in buffers of its own.
class AreaSampler {
 public:
  static constexpr int kTileWidth = 384, kTileHeight = 128, kMaxSquares = 256;
  using Edge = std::array<int, 2>;

  static void check(const std::vector<Square>& squares);
  explicit AreaSampler(const std::vector<Square>& squares);

  // Resamples the tile whose pixel p lies at `to_image`(p), and gives its edge pixels.
  const std::vector<Edge>& load(const image::View& image, const geometry::Similarity& to_image, int width,
                                int height);
  // For each edge pixel, one value per square.
  void describe(const Edge* edges, int count, float* descriptors);

 private:
  void find_edges(const image::Plane& tile, int width, int height);

  std::vector<int> sides_;
  std::vector<int32_t> offsets_, centres_;
  image::Canvas canvas_;
  std::vector<uint32_t> sums_, squared_sums_;
  std::vector<float> means_;  // a plane per side
  std::vector<int16_t> gradients_;
  std::vector<Edge> edges_;
};

}  // namespace fernface::detect
