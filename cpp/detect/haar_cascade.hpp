// A boosted cascade of Haar features (Viola and Jones 2004) or block patterns, as OpenCV stores it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "simd/haar.hpp"

namespace fernface::detect {

class HaarCascade {
 public:
  struct Rectangle {
    int x = 0, y = 0, width = 0, height = 0;
    float weight = 0;
  };
  struct Node {
    std::array<Rectangle, 3> rectangles;  // a pattern has one: its top left block
    bool tilted = false;
    float threshold = 0;
    std::array<int, 2> children{};  // a later node of the tree, or 0 for a leaf
    std::array<float, 2> leaves{};
    std::array<uint32_t, 8> subset{};
  };
  using Tree = std::vector<Node>;
  struct Stage {
    float threshold = 0;
    std::vector<Tree> trees;
  };

  // Where the entries of the integral images lie: the sums, squares and tilted sums are `plane` apart.
  // With a `step` of 2, each row holds its even columns and, from its middle on, its odd ones.
  struct Layout {
    int step, stride, plane;
    int offset(int x, int y) const { return y * stride + x % step * (stride / 2) + x / step; }
  };

  HaarCascade(int width, int height, bool patterns, const std::vector<Stage>& stages);

  int width() const { return width_; }
  int height() const { return height_; }
  bool tilted() const { return tilted_; }

  // The program points into this cascade and into `nodes`, which it fills.
  simd::HaarProgram compile(const Layout& layout, std::vector<simd::HaarNode>& nodes) const;

 private:
  using Corners = std::vector<std::array<int, 2>>;

  void add(const Tree& tree);
  Corners corners_of(const Node& node) const;

  int width_, height_;
  bool patterns_, tilted_ = false;
  std::vector<simd::HaarStage> stages_;
  // Their corners are packed as plane << 20 | y << 10 | x.
  std::vector<simd::HaarNode> nodes_;
  std::vector<uint32_t> subsets_;
};

}  // namespace fernface::detect
