#include "landmark/pool.hpp"

#include <numeric>

#include "support/require.hpp"

namespace fernface::landmark {
namespace {

constexpr int kWindow = 16;
// Neighbouring pixels of a window lie on one plane in runs of this length.
constexpr int kRun = 8;

void draw_offset(StageData& stage, Random& random, float reach) {
  const float distance = 127 * reach * std::pow(random.uniform(), 0.6F), angle = random.uniform(0, 6.2832F);
  stage.offsets.push_back(static_cast<int8_t>(distance * std::cos(angle)));
  stage.offsets.push_back(static_cast<int8_t>(distance * std::sin(angle)));
}

}  // namespace

StageData draw_pool(const StageOptions& options, const Features& features, int points, Random& random) {
  const bool windows = features.kind == FeatureKind::kPlanes;
  require(options.ferns > 0 && options.pixels > 0 && (!windows || options.pixels % options.ferns == 0),
          "pixels: expected a multiple of the number of ferns");
  require(options.depth >= 1 && options.depth <= fern::kMaxDepth, "depth: expected 1 to ", fern::kMaxDepth);
  // Every landmark anchors a window before any anchors a second.
  std::vector<int> order(points);
  std::iota(order.begin(), order.end(), 0);
  for (int i = 1; i < points; ++i) std::swap(order[i], order[random.below(i + 1)]);

  StageData stage;
  stage.patch = options.patch;
  stage.radius = options.radius;
  stage.depth = options.depth;
  int plane = 0;
  for (int i = 0; i < options.pixels; ++i) {
    // The fine plane is drawn twice as often as the others, and closer to the landmark.
    if (i % kRun == 0) plane = random.below(features.planes() + 1) % features.planes();
    stage.anchors.push_back(
        static_cast<uint16_t>(order[(windows ? i % options.ferns / kWindow : i) % points]));
    stage.planes.push_back(static_cast<uint8_t>(plane));
    draw_offset(stage, random, plane == 0 && windows ? 0.7F : 1);
  }
  const auto tests = static_cast<size_t>(options.ferns) * options.depth;
  stage.first.resize(tests), stage.second.resize(tests), stage.thresholds.resize(tests);
  return stage;
}

fern::Proposal pairs_for(const StageData& stage, const Features& features, int fern) {
  const auto pixels = static_cast<int>(stage.anchors.size());
  const int ferns = static_cast<int>(stage.first.size()) / stage.depth, window = fern - fern % kWindow;
  const bool windows = features.kind == FeatureKind::kPlanes;
  return [=](Random& random, const fern::Test* best) {
    const auto any = [&] {
      return windows ? random.below(pixels / ferns) * ferns + window + random.below(kWindow)
                     : random.below(pixels);
    };
    const int first = best == nullptr ? any() : random.chance(0.5F) ? best->first : best->second;
    const bool same_plane = windows && random.chance(0.5F);
    return fern::Test{first, same_plane ? first ^ (1 + random.below(kRun - 1)) : any()};
  };
}

void set_tests(StageData& stage, int index, const fern::Fern& fern) {
  const size_t ferns = stage.first.size() / stage.depth;
  for (size_t level = 0; level < fern.size(); ++level) {
    stage.first[level * ferns + index] = static_cast<uint16_t>(fern[level].first);
    stage.second[level * ferns + index] = static_cast<uint16_t>(fern[level].second);
    stage.thresholds[level * ferns + index] = fern[level].threshold;
  }
}

}  // namespace fernface::landmark
