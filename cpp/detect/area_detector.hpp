// The bottom-up detector of Naruniec (2014). On each level of a pyramid, edge pixels are described
// (area_sampler.hpp) and classified as facial points (simd/area.hpp). The points vote for eyes, noses and
// mouths (area_parts.hpp), and a reference graph joins those into faces (area_graph.hpp).
#pragma once

#include <vector>

#include "detect/area_graph.hpp"
#include "detect/area_sampler.hpp"

namespace fernface::detect {

class AreaDetector {
 public:
  // The arrays of simd::PointModel, and what goes with them.
  struct Model {
    std::vector<Square> squares;
    std::vector<int> part_of_class;
    int gate_blocks = 0, stages = 0;
    std::vector<float> gate, cascades, heads;
    float eye_distance = 0;  // in pixels, at which the classifiers were trained
    ReferenceGraph graph;
  };
  struct Result {
    std::vector<Part> parts;
    std::vector<GraphMatch> faces;
  };

  explicit AreaDetector(Model model);

  int classes() const { return static_cast<int>(model_.part_of_class.size()); }
  // `min_size` is the least height of a face's box. The image is never enlarged.
  Result detect(const image::View& image, float min_size, float min_score, int threads) const;

 private:
  struct alignas(64) Line {
    float values[simd::kAreaLanes];
  };
  struct Tile {
    geometry::Similarity to_image;
    int width, height;
  };

  std::vector<Tile> plan_tiles(const image::View& image, float min_size) const;
  std::vector<Part> collect_votes(const image::View& image, const Tile& tile, AreaSampler& sampler) const;

  Model model_;
  std::vector<Line> gate_, cascades_, heads_;
};

}  // namespace fernface::detect
