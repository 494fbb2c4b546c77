#include "detect/fern_scan.hpp"

#include <algorithm>
#include <cstring>

#include "simd/dispatch.hpp"
#include "support/require.hpp"

namespace fernface::detect {
namespace {

using fern::kVoteDepth;
using simd::VotingGroup;

// The networks correct a loose box, so levels can lie far apart and every other row of windows is skipped.
constexpr double kLevelStep = 1.4142;
constexpr int kRowStep = 2;
// The height of the faces that the first level finds, over `min_size`.
constexpr double kFirstFace = 1.13;
// Large windows are few, so they can have a lower threshold: each group adds one vote per octave, up to this
// many.
constexpr int kMaxBonus = 3;
// Windows hang over the photo's edge by this many cells, to find faces that it cuts.
constexpr int kOverhangX = 6, kOverhangY = 7;
constexpr int kCellsPerBand = 1 << 16, kMinBandRows = 128;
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
  const double largest = std::min(1.25 * height, 1.6 * width),
               first_step = min_size * kFirstFace / kWindowFace;
  require(width / first_step < kMaxLevelWidth && width / first_step * height / first_step < kMaxLevelPixels,
          "min_size: ", min_size, " is too small for an image of ", width, " x ", height);
  for (int level = first_level;
       first_step * std::pow(kLevelStep, level) * kWindowFace <= largest * kFirstFace; level += stride) {
    const double step = first_step * std::pow(kLevelStep, level);
    const auto windows = [&](int side, int overhang, int window) {
      return std::max(1, static_cast<int>(side / step / 2 + 0.5) + 2 * overhang - window + 1);
    };
    const int columns = windows(width, kOverhangX, kWindowWidth),
              rows = windows(height, kOverhangY, kWindowHeight);
    const auto pixels = [](int cells) { return std::max(48, image::round_up(2 * cells, 16)); };
    const int band_width = pixels(columns + kWindowWidth - 1);
    const int parts = (rows - 1) / std::max(kMinBandRows, 2 * kCellsPerBand / band_width) + 1;
    for (int part = 0; part < parts; ++part) {
      const int begin = rows * part / parts, end = rows * (part + 1) / parts;
      const int above = part > 0 ? kCellReach : 0, below = part + 1 < parts ? kCellReach : 0;
      const auto position = [&](int cell) { return step * (2 * cell + 0.5) - 0.5; };
      bands.push_back({{step, 0, position(-kOverhangX), position(begin - above - kOverhangY)},
                       band_width,
                       pixels(above + end - begin + kWindowHeight - 1 + below),
                       above,
                       above + end - begin,
                       columns,
                       level});
    }
  }
  return bands;
}

FernScan::FernScan(const ScanData& data) : groups_(data.min_scores.size()) {
  const size_t tests = groups_.size() * VotingGroup::kTests;
  require(groups_.size() <= 1024 && data.thresholds.size() == tests && data.pairs.size() == 2 * tests &&
              data.votes.size() == 4 * tests,
          "the cascade needs ", VotingGroup::kFerns, " ferns for each of at most 1024 minimum scores");
  for (const int entry : data.pairs) {
    require(entry < kWindowPool, "a test names a cell outside the window");
    entries_.push_back({static_cast<uint8_t>(entry / kWindowWidth / kWindowHeight),
                        static_cast<uint8_t>(entry / kWindowWidth % kWindowHeight),
                        static_cast<uint8_t>(entry % kWindowWidth)});
  }
  for (size_t g = 0; g < groups_.size(); ++g) {
    for (int t = 0; t < VotingGroup::kTests; ++t)
      std::memset(&groups_[g].thresholds[t], data.thresholds[g * VotingGroup::kTests + t], sizeof(int32_t));
    for (int v = 0; v < 16 * VotingGroup::kFerns; ++v) {
      groups_[g].votes[v / 16][v % 16] =
          static_cast<uint8_t>(data.votes[g * 16 * VotingGroup::kFerns + v] + 128);
    }
    groups_[g].min_score = std::max<int16_t>(data.min_scores[g], simd::VotingCascade::kRejected + 1);
  }
}

std::vector<ScanHit> FernScan::scan(const image::Octaves& octaves, const Band& band, Cells& cells) const {
  octaves.cut(band.to_photo, cells.level(band.width, band.height));
  cells.compute();
  const int width = cells.width(), area = cells.area();

  thread_local std::vector<int32_t> pairs, columns;
  thread_local std::vector<int16_t> scores;
  pairs.resize(entries_.size());
  std::transform(entries_.begin(), entries_.end(), pairs.begin(),
                 [=](const Entry& entry) { return entry.plane * area + entry.y * width + entry.x; });
  columns.resize(band.end_column + 1), scores.resize(columns.size());
  const simd::VotingCascade cascade{groups_.data(), static_cast<int>(groups_.size()), pairs.data(),
                                    std::min(band.level / 2, kMaxBonus)};

  std::vector<ScanHit> windows;
  for (int y = band.first_row; y < band.end_row; y += kRowStep) {
    const int found = FERNFACE_KERNEL(
        Ferns, vote(cells.planes() + y * width, cascade, band.end_column, columns.data(), scores.data()));
    for (int i = 0; i < found; ++i) {
      const int x = columns[i];
      const geometry::Point centre = band.to_photo({2 * x + kWindowWidth - 0.5, 2 * y + kWindowHeight - 0.5});
      windows.push_back({x, y, static_cast<float>(centre.x), static_cast<float>(centre.y),
                         static_cast<float>(band.to_photo.a * kWindowFace), scores[i]});
    }
  }
  return windows;
}

}  // namespace fernface::detect
