#include "landmark/stage.hpp"

#include <algorithm>

#include "fern/tests.hpp"
#include "simd/dispatch.hpp"
#include "simd/ferns.hpp"
#include "support/require.hpp"

namespace fernface::landmark {
namespace {

using simd::kCoefficients;
using simd::kDescriptorWords;
using simd::kFernBlock;

// Sums of leaves are 16 bits wide.
constexpr int kMaxFerns = 4096;
// In patch pixels: a diverged fit is held within this, so that positions fit ints.
constexpr float kFarthest = 1e4F;

template <class Values, class Limit>
bool all_below(const Values& values, Limit limit) {
  return std::all_of(values.begin(), values.end(), [&](auto value) { return value < limit; });
}

// Only grows, so that memory is cleared once and not for every stage.
template <class Vector>
auto* buffer(Vector& vector, int size) {
  if (vector.size() < static_cast<size_t>(size)) vector.resize(size);
  return vector.data();
}

}  // namespace

Probes::Probes(const StageData& data, const Features& features, int points)
    : features_(features), patch_(data.patch), radius_(data.radius), anchors_(data.anchors) {
  const size_t count = anchors_.size();
  require(patch_.side == 0 || (patch_.side % 16 == 0 && patch_.side >= 32 && patch_.side <= 512 &&
                               patch_.face >= 8 && patch_.face <= 512),
          "a patch must have a side of 32 to 512 pixels, in steps of 16, and a face of 8 to 512");
  require(radius_ > 0 && radius_ < 4, "a stage's radius must lie between 0 and 4");
  require(count > 0 && count <= 65536 && count % kFernBlock == 0 && data.offsets.size() == 2 * count &&
              data.planes.size() == count,
          "a stage needs an anchor, an offset and a plane for each of 64 to 65536 pixels, in steps of 64");
  require(all_below(anchors_, points) && all_below(data.planes, features.planes()),
          "a stage names a landmark or a plane that does not exist");
  for (size_t i = 0; i < count; ++i) {
    const auto byte = [&](size_t at) -> uint32_t { return static_cast<uint8_t>(data.offsets[at]); };
    probes_.push_back(byte(2 * i) << 24 | byte(2 * i + 1) << 16 | data.planes[i]);
    shared_anchors_ = shared_anchors_ && anchors_[i] == anchors_[i - i % 16];
  }
}

simd::ProbePlacement Probes::place(Fit& fit) const {
  if (cuts()) fit.patch.cut(fit.image, fit.pose, patch_, features_);
  const auto values = static_cast<int>(fit.shape.size());
  float* on_patch = buffer(fit.points, values);
  fit.patch.from_image().apply(fit.shape.data(), values / 2, on_patch);
  const auto bounded = [](float value) { return std::abs(value) < kFarthest ? value : 0; };
  for (int i = 0; i < values; ++i) on_patch[i] = bounded(on_patch[i] + 0.5F);
  const geometry::Similarity turn = fit.patch.from_image() * fit.pose * geometry::Similarity{radius_ / 127};
  return {probes_.data(),
          anchors_.data(),
          size(),
          shared_anchors_,
          on_patch,
          bounded(static_cast<float>(turn.a)),
          bounded(static_cast<float>(turn.b)),
          fit.patch.side()};
}

const void* Probes::read(Fit& fit) const {
  const simd::ProbePlacement placement = place(fit);
  int32_t* offsets = buffer(fit.offsets, size());
  uint32_t* pool = buffer(fit.pool, size() * kDescriptorWords);
  FERNFACE_KERNEL(Shapes, place_probes(placement, offsets));
  if (features_.kind == FeatureKind::kDistances) {
    fit.patch.describe(offsets, size(), features_.ring, pool);
  } else {
    FERNFACE_KERNEL(Shapes,
                    pick_bytes(fit.patch.planes(), offsets, size(), 128, reinterpret_cast<int8_t*>(pool)));
  }
  return pool;
}

FernBank::FernBank(const StageData& data, const Features& features, int points)
    : probes_(data, features, points),
      depth_(data.depth),
      count_(static_cast<int>(data.first.size()) / std::max(depth_, 1)),
      first_(data.first.begin(), data.first.end()),
      second_(data.second.begin(), data.second.end()),
      thresholds_(data.thresholds.begin(), data.thresholds.end()) {
  require(depth_ >= 1 && depth_ <= fern::kMaxDepth, "a fern must have 1 to ", fern::kMaxDepth, " tests");
  require(count_ > 0 && count_ <= kMaxFerns && count_ % kFernBlock == 0, "a stage must have 64 to ",
          kMaxFerns, " ferns, in steps of 64");
  const auto tests = static_cast<size_t>(count_) * depth_;
  require(first_.size() == tests && second_.size() == tests && thresholds_.size() == tests,
          "a stage needs two pixels and a threshold for each test");
  require(all_below(first_, probes_.size()) && all_below(second_, probes_.size()),
          "a test names a pixel that does not exist");
  if (features.kind != FeatureKind::kDistances) arrange_windows();
}

// If each run of 16 ferns tests only its own window of the pool, the tests can be byte shuffles. This checks
// for that, and prepares their indices.
void FernBank::arrange_windows() {
  if (probes_.size() % count_ != 0 || probes_.size() / count_ > simd::WindowFerns::kMaxTables) return;
  for (size_t i = 0; i < first_.size(); ++i) {
    const auto window = static_cast<int>(i % count_ / 16);
    if (first_[i] % count_ / 16 != window || second_[i] % count_ / 16 != window) return;
  }
  const auto slot = [&](int pixel) { return static_cast<uint8_t>(pixel / count_ * 16 + pixel % 16); };
  std::transform(first_.begin(), first_.end(), std::back_inserter(first_slots_), slot);
  std::transform(second_.begin(), second_.end(), std::back_inserter(second_slots_), slot);
}

const int8_t* FernBank::leaves(Fit& fit, const uint8_t* table) const {
  int8_t* codes = buffer(fit.codes, count_);
  if (!first_slots_.empty()) {
    const simd::ProbePlacement placement = probes_.place(fit);
    const simd::WindowFerns ferns{first_slots_.data(),
                                  second_slots_.data(),
                                  thresholds_.data(),
                                  probes_.size() / count_,
                                  depth_,
                                  count_,
                                  table};
    FERNFACE_KERNEL(Shapes, test_windows(placement, fit.patch.planes(), ferns, codes));
    return codes;
  }
  const void* pool = probes_.read(fit);
  const int tests = depth_ * count_;
  int8_t* values = buffer(fit.values, tests);
  uint32_t *first = buffer(fit.pairs, 2 * kDescriptorWords * tests),
           *second = first + kDescriptorWords * tests;
  if (probes_.features().kind == FeatureKind::kDistances) {
    for (int word = 0; word < kDescriptorWords; ++word) {
      const uint32_t* words = static_cast<const uint32_t*>(pool) + word * probes_.size();
      FERNFACE_KERNEL(Shapes, pick_words(words, first_.data(), tests, first + word * tests));
      FERNFACE_KERNEL(Shapes, pick_words(words, second_.data(), tests, second + word * tests));
    }
    FERNFACE_KERNEL(Ferns, distances(first, second, tests, probes_.features().weights, tests, values));
  } else {
    auto *a = reinterpret_cast<int8_t*>(first), *b = reinterpret_cast<int8_t*>(second);
    FERNFACE_KERNEL(Shapes, pick_bytes(static_cast<const uint8_t*>(pool), first_.data(), tests, 0, a));
    FERNFACE_KERNEL(Shapes, pick_bytes(static_cast<const uint8_t*>(pool), second_.data(), tests, 0, b));
    FERNFACE_KERNEL(Ferns, differences(a, b, tests, values));
  }
  std::fill_n(codes, count_, 0);
  for (int at = 0; at < tests; at += count_) {
    FERNFACE_KERNEL(Ferns, test_each(values + at, thresholds_.data() + at, count_, codes));
  }
  return codes;
}

Stage::Stage(const StageData& data, const Features& features, int points, LargeTable& leaves)
    : ferns_(data, features, points), first_leaf_(leaves.size()), basis_(data.basis, kCoefficients, points) {
  require(data.leaves.size() == static_cast<size_t>(ferns_.size() << ferns_.depth()) * simd::kLeafBytes,
          "a stage needs ", simd::kLeafBytes, " bytes for each leaf");
  leaves.resize(first_leaf_ + data.leaves.size());
  std::copy(data.leaves.begin(), data.leaves.end(), &leaves[first_leaf_]);
}

void Stage::move(Fit& fit, const LargeTable& leaves) const {
  const int8_t* codes = ferns_.leaves(fit, &leaves[first_leaf_]);
  float coefficients[kCoefficients];
  FERNFACE_KERNEL(Shapes,
                  sum_leaves(&leaves[first_leaf_], codes, ferns_.size(), ferns_.depth(), coefficients));
  basis_.add(coefficients, fit.pose, fit.shape.data());
}

ConfidenceModel::ConfidenceModel(const StageData& data, const Features& features, int points)
    : ferns_(data, features, points), votes_(data.leaves.begin(), data.leaves.end()) {
  require(votes_.size() == static_cast<size_t>(ferns_.size()) << ferns_.depth(),
          "the confidence model needs a vote for each leaf");
}

float ConfidenceModel::logit(Fit& fit) const {
  const int8_t* codes = ferns_.leaves(fit);
  int sum = 0;
  for (int f = 0; f < ferns_.size(); ++f) sum += votes_[(f << ferns_.depth()) + codes[f]];
  return static_cast<float>(sum) * kVoteUnit;
}

}  // namespace fernface::landmark
