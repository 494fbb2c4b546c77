#include "detect/fern_scan.hpp"

#include <algorithm>

#include "simd/dispatch.hpp"
#include "support/require.hpp"

namespace fernface::detect {
namespace {

using fern::kVoteDepth;
using simd::kFernBlock;
using simd::VotingGroup;

constexpr double kLevelStep = 1.26;
// Windows hang over the photo's edge by this many cells, to find faces that it cuts.
constexpr int kOverhangX = 6, kOverhangY = 7;
constexpr int kCellsPerBand = 1 << 16, kLeastBandRows = 128;
constexpr double kMaxLevelPixels = 1e9, kMaxLevelWidth = 1 << 17;

}  // namespace

fern::VotingFern ScanData::fern(int index) const {
  fern::VotingFern fern;
  for (size_t t = static_cast<size_t>(index) * kVoteDepth; fern.tests.size() < kVoteDepth; ++t) {
    fern.tests.push_back({pairs[2 * t], pairs[2 * t + 1], thresholds[t]});
  }
  std::copy_n(&votes[index * fern.votes.size()], fern.votes.size(), fern.votes.begin());
  return fern;
}

void ScanData::add(const fern::VotingFern& fern) {
  for (const fern::Test& test : fern.tests) {
    pairs.insert(pairs.end(), {static_cast<uint16_t>(test.first), static_cast<uint16_t>(test.second)});
    thresholds.push_back(test.threshold);
  }
  votes.insert(votes.end(), fern.votes.begin(), fern.votes.end());
}

std::vector<Band> plan_bands(int width, int height, double min_size, int first_level, int stride) {
  std::vector<Band> bands;
  const double largest = std::min(1.25 * height, 1.6 * width), first_step = min_size * 1.08 / kWindowFace;
  require(width / first_step < kMaxLevelWidth && width / first_step * height / first_step < kMaxLevelPixels,
          "min_size: ", min_size, " is too small for an image of ", width, " x ", height);
  for (int level = first_level; first_step * std::pow(kLevelStep, level) * kWindowFace <= largest * 1.08;
       level += stride) {
    const double step = first_step * std::pow(kLevelStep, level);
    const auto windows = [&](int side, int overhang, int window) {
      return std::max(1, static_cast<int>(side / step / 2 + 0.5) + 2 * overhang - window + 1);
    };
    const int columns = windows(width, kOverhangX, kWindowWidth),
              rows = windows(height, kOverhangY, kWindowHeight);
    const auto pixels = [](int cells) { return std::max(48, image::round_up(2 * cells, 16)); };
    const int band_width = pixels(columns + kWindowWidth - 1);
    const int parts = (rows - 1) / std::max(kLeastBandRows, 2 * kCellsPerBand / band_width) + 1;
    for (int part = 0; part < parts; ++part) {
      const int begin = rows * part / parts, end = rows * (part + 1) / parts;
      const int above = part > 0 ? kCellReach : 0, below = part + 1 < parts ? kCellReach : 0;
      const auto position = [&](int cell) { return step * (2 * cell + 0.5) - 0.5; };
      bands.push_back({{step, 0, position(-kOverhangX), position(begin - above - kOverhangY)},
                       band_width,
                       pixels(above + end - begin + kWindowHeight - 1 + below),
                       above,
                       above + end - begin,
                       columns});
    }
  }
  return bands;
}

FernScan::FernScan(const ScanData& data) : groups_(data.least_scores.size()) {
  const size_t tests = groups_.size() * VotingGroup::kTests;
  require(groups_.size() <= 1024 && data.thresholds.size() == tests && data.pairs.size() == 2 * tests &&
              data.votes.size() == 4 * tests,
          "the cascade needs ", VotingGroup::kFerns, " ferns for each of at most 1024 least scores");
  for (const int entry : data.pairs) {
    require(entry < kWindowPool, "a test names a cell outside the window");
    entries_.push_back({static_cast<uint8_t>(entry / kWindowWidth / kWindowHeight),
                        static_cast<uint8_t>(entry / kWindowWidth % kWindowHeight),
                        static_cast<uint8_t>(entry % kWindowWidth)});
  }
  for (size_t g = 0; g < groups_.size(); ++g) {
    std::copy_n(&data.thresholds[g * VotingGroup::kTests], VotingGroup::kTests, groups_[g].thresholds);
    for (int v = 0; v < 16 * VotingGroup::kFerns; ++v) {
      groups_[g].votes[v / 16][v % 16] =
          static_cast<uint8_t>(data.votes[g * 16 * VotingGroup::kFerns + v] + 128);
    }
    groups_[g].least_score = std::max<int16_t>(data.least_scores[g], VotingGroup::kRejected + 1);
  }
}

std::vector<ScanHit> FernScan::scan(const image::Octaves& octaves, const Band& band, Cells& cells) const {
  octaves.cut(band.to_photo, cells.level(band.width, band.height));
  cells.compute();
  const int width = cells.width(), area = cells.area();

  // Windows are numbered like their first cell. Those that would wrap round a side start out dead.
  thread_local AlignedVector<int16_t> scores;
  thread_local std::vector<int32_t> blocks;
  const auto slot = [](int w) { return (w & -kFernBlock) + (w % 2 * kFernBlock + w % kFernBlock) / 2; };
  const int begin = band.first_row * width, end = band.end_row * width;
  scores.assign(image::round_up(end, kFernBlock), 0);
  blocks.clear();
  for (int block = begin & -kFernBlock; block < end; block += kFernBlock) blocks.push_back(block);
  const auto reject = [&](int from, int to) {
    for (int w = from; w < to; ++w) scores[slot(w)] = VotingGroup::kRejected;
  };
  reject(blocks[0], begin);
  for (int row = begin; row < end; row += width) reject(row + band.end_column, row + width);
  reject(end, static_cast<int>(scores.size()));

  auto live = static_cast<int>(blocks.size());
  for (size_t g = 0; g < groups_.size() && live > 0; ++g) {
    int32_t pairs[2 * VotingGroup::kTests];
    const Entry* entry = &entries_[g * std::size(pairs)];
    for (int32_t& offset : pairs) offset = entry->plane * area + entry->y * width + entry->x, ++entry;
    live =
        FERNFACE_KERNEL(Ferns, vote(cells.planes(), pairs, groups_[g], blocks.data(), live, scores.data()));
  }

  std::vector<ScanHit> windows;
  for (int b = 0; b < live; ++b) {
    for (int w = blocks[b]; w < blocks[b] + kFernBlock; ++w) {
      if (scores[slot(w)] == VotingGroup::kRejected) continue;
      const int x = w % width, y = w / width;
      const geometry::Point centre = band.to_photo({2 * x + kWindowWidth - 0.5, 2 * y + kWindowHeight - 0.5});
      windows.push_back({x, y, static_cast<float>(centre.x), static_cast<float>(centre.y),
                         static_cast<float>(band.to_photo.a * kWindowFace), scores[slot(w)]});
    }
  }
  return windows;
}

}  // namespace fernface::detect
