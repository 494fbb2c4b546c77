#include "detect/fern_training.hpp"

#include <algorithm>

#include "detect/fern_detector.hpp"
#include "support/require.hpp"

namespace fernface::detect {
namespace {

using simd::kFernBlock;
using simd::VotingGroup;

constexpr float kBackgroundIou = 0.15F;

// Most tests compare nearby cells of one plane; some compare planes, and some distant cells.
fern::Test propose_pair(Random& random, const fern::Test* best) {
  if (best != nullptr) {
    const auto step = [&] { return (random.below(3) - 1) * kWindowWidth + random.below(3) - 1; };
    const int first = step(), second = random.chance(0.3F) ? first : step();
    return {std::clamp(best->first + first, 0, kWindowPool - 1),
            std::clamp(best->second + second, 0, kWindowPool - 1)};
  }
  const auto central = [&](int count) { return (random.below(count) + random.below(count + 1)) / 2; };
  const int plane = random.chance(0.25F) ? kGreyPlane : random.below(kCellPlanes);
  const int x = central(kWindowWidth), y = central(kWindowHeight);
  const bool across = plane != kGreyPlane && random.chance(0.3F);
  const int reach = across ? 1 : random.chance(0.6F) ? 3 : 9;
  const auto near = [&](int at, int count) {
    return std::clamp(at + random.below(2 * reach + 1) - reach, 0, count - 1);
  };
  const int other_plane = across ? kFirstEdgePlane + random.below(kCellPlanes - kFirstEdgePlane) : plane;
  const int other_y = near(y, kWindowHeight), other_x = near(x, kWindowWidth);
  return {(plane * kWindowHeight + y) * kWindowWidth + x,
          (other_plane * kWindowHeight + other_y) * kWindowWidth + other_x};
}

}  // namespace

void central_window(const image::Plane& crop, int8_t* pool) {
  thread_local Cells cells;
  std::copy(crop.data, crop.row(crop.height), cells.level(crop.width, crop.height).data);
  cells.compute();
  cells.copy_window((cells.width() - kWindowWidth) / 2, (cells.height() - kWindowHeight) / 2, pool);
}

int64_t mine_windows(const FernScan& scan, const image::View& photo, double min_size,
                     const std::vector<image::Box>& faces, float keep_chance, int max_windows, Random& random,
                     std::vector<int8_t>& pools) {
  thread_local image::Octaves octaves;
  thread_local Cells cells;
  octaves.build(photo, min_size / kWindowFace, 1);
  int64_t passed = 0;
  int chosen = 0;
  const size_t start = pools.size();
  for (const Band& band : plan_bands(photo.width, photo.height, min_size)) {
    const std::vector<ScanHit> windows = scan.scan(octaves, band, cells);
    for (const ScanHit& window : windows) {
      const bool drawn = random.chance(keep_chance);
      // When very few are kept, nearly all that pass are background, so the rest are counted without checking
      // them against the faces.
      if (!drawn && keep_chance < 0.01F) {
        ++passed;
        continue;
      }
      const image::Box box =
          Candidate{window.centre_x, window.centre_y, window.face * kMeanAspect, window.face}.box();
      if (std::any_of(faces.begin(), faces.end(),
                      [&](const auto& face) { return iou(box, face) > kBackgroundIou; }))
        continue;
      ++passed;
      if (!drawn) continue;
      // Reservoir sampling: past the limit, a new window replaces a random one.
      const int place = chosen++ < max_windows ? chosen - 1 : random.below(chosen);
      if (place >= max_windows) continue;
      pools.resize(start + static_cast<size_t>(std::min(chosen, max_windows)) * kWindowPool);
      cells.copy_window(window.x, window.y, &pools[start + static_cast<size_t>(place) * kWindowPool]);
    }
  }
  return passed;
}

void add_ferns(ScanData& data, const int8_t* pools, const std::vector<float>& labels,
               const Boosting& boosting, const std::function<void(double)>& progress) {
  const auto count = static_cast<int>(labels.size());
  require(count > 0 && count % kFernBlock == 0, "windows: expected a multiple of 64");
  fern::Samples samples(count, kWindowPool);
  std::vector<int8_t> block(kFernBlock * kWindowPool + image::kSlack);
  for (int begin = 0; begin < count; begin += kFernBlock) {
    std::copy_n(pools + static_cast<size_t>(begin) * kWindowPool, kFernBlock * kWindowPool, block.data());
    samples.store_block(begin, block.data());
  }

  fern::Booster booster(samples, labels, {1.F / 64, boosting.shrinkage, boosting.candidates, 1 << 15});
  for (int f = 0; f < data.ferns(); ++f) {
    booster.apply(data.fern(f));
    if ((f + 1) % VotingGroup::kFerns == 0) booster.reject_below(data.min_scores[f / VotingGroup::kFerns]);
  }
  booster.rebalance();

  Random random(boosting.seed, data.ferns());
  for (int group = 0; group < boosting.groups; ++group) {
    progress(static_cast<double>(group) / boosting.groups);
    for (int f = 0; f < VotingGroup::kFerns; ++f) data.add(booster.add_fern(propose_pair, random));
    data.min_scores.push_back(
        static_cast<int16_t>(std::clamp(booster.positive_quantile(boosting.miss_rate), -30000, 30000)));
    booster.reject_below(data.min_scores.back());
  }
}

}  // namespace fernface::detect
