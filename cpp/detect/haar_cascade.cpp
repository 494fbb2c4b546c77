#include "detect/haar_cascade.hpp"

#include <algorithm>

#include "support/require.hpp"

namespace fernface::detect {
namespace {

// Keeps a window's variance within 31 bits.
constexpr int kMaxWindow = 256;
constexpr int kTiltedPlane = 2;
// Absorbs the rounding of the sums, as OpenCV does.
constexpr float kStageMargin = 1e-5F;

}  // namespace

HaarCascade::HaarCascade(int width, int height, bool patterns, const std::vector<Stage>& stages)
    : width_(width), height_(height), patterns_(patterns) {
  require(std::min(width, height) >= 3 && std::max(width, height) <= kMaxWindow,
          "expected a window with sides of 3 to ", kMaxWindow, ", got ", width, " x ", height);
  require(!stages.empty(), "the cascade has no stages");
  for (const Stage& stage : stages) {
    require(!stage.trees.empty(), "a stage has no trees");
    for (const Tree& tree : stage.trees) add(tree);
    stages_.push_back({static_cast<int>(nodes_.size()), stage.threshold - kStageMargin});
  }
}

void HaarCascade::add(const Tree& tree) {
  const auto size = static_cast<int>(tree.size());
  require(size >= 1 && tree.size() <= simd::kMaxTreeNodes, "expected trees of 1 to ", simd::kMaxTreeNodes,
          " nodes, got ", tree.size());
  for (int number = size - 1; number >= 0; --number) {
    const Node& node = tree[number];
    simd::HaarNode packed{};
    int32_t* corner = packed.corners;
    for (const auto& [x, y] : corners_of(node)) {
      require(x >= 0 && x <= width_ && y >= 0 && y <= height_, "a feature lies outside the window");
      *corner++ = (node.tilted ? kTiltedPlane : 0) << 20 | y << 10 | x;
    }
    for (int i = 0; i < 3; ++i) packed.weights[i] = node.rectangles[i].weight;
    for (int side = 0; side < 2; ++side) {
      const int child = node.children[side];
      require(child == 0 || (child > number && child < size), "a branch leads to no later node of its tree");
      packed.children[side] = static_cast<uint8_t>(child);
      packed.leaves[side] = child == 0 ? node.leaves[side] : 0;
    }
    packed.threshold = node.threshold;
    packed.number = static_cast<uint8_t>(number);
    nodes_.push_back(packed);
    if (patterns_) subsets_.insert(subsets_.end(), node.subset.begin(), node.subset.end());
    tilted_ = tilted_ || node.tilted;
  }
}

HaarCascade::Corners HaarCascade::corners_of(const Node& node) const {
  Corners corners;
  for (const auto& [x, y, w, h, weight] : node.rectangles) {
    require(std::min({x, y, w, h}) >= 0 && std::max({x, y, w, h}) <= kMaxWindow,
            "a feature lies outside the window");
    if (patterns_) {
      for (int i = 0; i < 16; ++i) corners.push_back({x + i % 4 * w, y + i / 4 * h});
      break;
    }
    const Corners more = node.tilted ? Corners{{x, y}, {x - h, y + h}, {x + w, y + w}, {x + w - h, y + w + h}}
                                     : Corners{{x, y}, {x + w, y}, {x, y + h}, {x + w, y + h}};
    corners.insert(corners.end(), more.begin(), more.end());
  }
  return corners;
}

simd::HaarProgram HaarCascade::compile(const Layout& layout, std::vector<simd::HaarNode>& nodes) const {
  std::vector<int> columns(width_ + 1);
  for (int x = 0; x <= width_; ++x) columns[x] = layout.offset(x, 0);
  nodes = nodes_;
  for (simd::HaarNode& node : nodes) {
    for (int32_t& corner : node.corners) {
      corner = (corner >> 20) * layout.plane + (corner >> 10 & 1023) * layout.stride + columns[corner & 1023];
    }
  }
  // Contrast is measured without the window's outermost pixels.
  const int right = width_ - 1, bottom = height_ - 1;
  return {
      nodes.data(),
      stages_.data(),
      static_cast<int>(stages_.size()),
      patterns_ ? subsets_.data() : nullptr,
      {layout.offset(1, 1), layout.offset(right, 1), layout.offset(1, bottom), layout.offset(right, bottom)},
      layout.plane,
      (width_ - 2) * (height_ - 2)};
}

}  // namespace fernface::detect
