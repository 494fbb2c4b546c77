#include "landmark/trainer.hpp"

#include <array>
#include <numeric>

#include "fern/classifier.hpp"
#include "landmark/residuals.hpp"
#include "simd/dispatch.hpp"
#include "support/parallel.hpp"
#include "support/require.hpp"

namespace fernface::landmark {
namespace {

using fern::Range;
using simd::kCoefficients;
using simd::kFernBlock;
using simd::kLeafBytes;
using Direction = std::array<float, kCoefficients>;

// Sums are made per slice and added in order, so the number of threads cannot change them.
constexpr int kSlices = 8;
// The share of a stage's time that goes into its examples, for the progress bar.
constexpr double kExampleShare = 0.6;
// The confidence model's label falls from 1 to 0 between these mean errors, in face sizes.
constexpr float kGoodFit = 0.06F, kFailedFit = 0.12F;

// Boosts the ferns of one stage. Ferns of a batch are fitted to the same residuals, which saves
// passes over memory and is safe while batch size x shrinkage stays below 2.
class Regression {
 public:
  Regression(const fern::Samples& pools, Residuals residuals, const Features& features,
             const StageOptions& options, const Sampling& sampling, StageData& stage)
      : pools_(pools),
        residuals_(std::move(residuals)),
        features_(features),
        options_(options),
        sampling_(sampling),
        selection_size_(std::min(pools.count(), options.selection_samples)),
        stage_(stage) {
    if (features.kind == FeatureKind::kEsr)
      correlations_.emplace(pools, Range{0, selection_size_}, pools.pool_size());
    stage.leaves.resize(static_cast<size_t>(options.ferns << options.depth) * kLeafBytes);
    stage.basis = residuals_.basis;
    for (float& value : stage.basis) value *= options.leaf_step;
  }

  void add(const std::vector<int>& batch) {
    const auto size = static_cast<int>(batch.size());
    const int count = pools_.count(), leaves = 1 << options_.depth;
    codes_.resize(static_cast<size_t>(size) * count);
    std::vector<int> members(static_cast<size_t>(size) * leaves);
    // The batch selects on one range, which then stays in the cache.
    Random random(~sampling_.seed, options_.ferns + batch[0]);
    const int spare_blocks = correlations_ ? 0 : (count - selection_size_) / kFernBlock;
    const Range range{random.below(spare_blocks + 1) * kFernBlock, selection_size_};
    parallel_for(size, sampling_.threads, [&](std::ptrdiff_t i) {
      const fern::Fern fern = select(batch[i], range);
      set_tests(stage_, batch[i], fern);
      int8_t* codes = &codes_[i * count];
      pools_.leaves(fern, {0, count}, codes);
      std::vector<int> counts(4 * static_cast<size_t>(leaves));
      for (int s = 0; s < count; ++s) ++counts[4 * codes[s] + s % 4];
      for (int k = 0; k < 4 * leaves; ++k) members[i * leaves + k / 4] += counts[k];
    });

    const size_t values = members.size() * kCoefficients;
    AlignedVector<float> sums(kSlices * values), steps(values);
    for_slices([&](int slice, float* residuals, int length, const int8_t* codes) {
      FERNFACE_KERNEL(Shapes, add_to_leaves(residuals, length, codes, count, size, options_.depth,
                                            &sums[slice * values]));
    });
    for (int slice = 1; slice < kSlices; ++slice) {
      for (size_t v = 0; v < values; ++v) sums[v] += sums[slice * values + v];
    }
    for (int leaf = 0; leaf < size * leaves; ++leaf) {
      const float weight = static_cast<float>(members[leaf]) + options_.prior * static_cast<float>(count) + 1;
      set_leaf(batch[leaf / leaves] * leaves + leaf % leaves, &sums[leaf * kCoefficients],
               options_.shrinkage / weight, &steps[leaf * kCoefficients]);
    }
    for_slices([&](int, float* residuals, int length, const int8_t* codes) {
      FERNFACE_KERNEL(Shapes,
                      subtract_leaves(residuals, length, codes, count, size, options_.depth, steps.data()));
    });
  }

 private:
  template <class Body>
  void for_slices(const Body& body) {
    parallel_for(kSlices, sampling_.threads, [&](std::ptrdiff_t slice) {
      const std::ptrdiff_t length = pools_.count() / kSlices, begin = slice * length;
      body(static_cast<int>(slice), &residuals_.coefficients[begin * kCoefficients], static_cast<int>(length),
           &codes_[begin]);
    });
  }

  // Rounds the leaf to four bits a value. The rounding error stays in the residuals, so later ferns correct
  // it.
  void set_leaf(int leaf, const float* sums, float scale, float* steps) {
    uint8_t* packed = &stage_.leaves[static_cast<size_t>(leaf) * kLeafBytes];
    for (int c = 0; c < kCoefficients; ++c) {
      const auto level = static_cast<int>(std::clamp(sums[c] * scale / options_.leaf_step, -7.F, 7.F) + 8.5F);
      packed[c % kLeafBytes] |= static_cast<uint8_t>(level << (c / kLeafBytes * 4));
      steps[c] = static_cast<float>(level - 8) * options_.leaf_step;
    }
  }

  // Writes the residuals' component along a change of shape as a row of bytes.
  void target(const std::vector<float>& change, Range range, int8_t* row) const {
    Direction direction{};
    for (int c = 0; c < kCoefficients; ++c) {
      direction[c] =
          std::inner_product(change.begin(), change.end(), &residuals_.basis[c * change.size()], 0.F);
    }
    std::vector<float> along(range.count);
    const float* first = &residuals_.coefficients[static_cast<size_t>(range.begin) * kCoefficients];
    FERNFACE_KERNEL(Shapes, project(first, range.count, direction.data(), along.data()));
    fern::quantise(along.data(), range.count, 2.5F, row);
  }

  fern::Fern select(int index, Range range) const {
    Random random(~sampling_.seed, index);
    std::vector<float> change(residuals_.basis.size() / kCoefficients);
    const auto randomise = [&] {
      std::generate(change.begin(), change.end(), [&] { return random.normal(); });
    };
    AlignedVector<int8_t> rows(3 * static_cast<size_t>(range.count), 1);
    if (correlations_) {
      fern::Fern fern;
      for (int level = 0; level < options_.depth; ++level) {
        randomise();
        target(change, range, rows.data());
        fern.push_back(correlations_->select(rows.data(), random));
      }
      return fern;
    }
    for (int axis = 0; axis < 2; ++axis) {
      if (features_.kind == FeatureKind::kPlanes) {
        // A window's tests are chosen for its own landmark, though their leaves move all.
        std::fill(change.begin(), change.end(), 0.F);
        change[2 * stage_.anchors[index] + axis] = 1;
      } else {
        randomise();
      }
      target(change, range, &rows[static_cast<size_t>(1 + axis) * range.count]);
    }
    return fern::select_greedily(pools_, range, std::move(rows), options_.depth, options_.candidates,
                                 pairs_for(stage_, features_, index), random);
  }

  const fern::Samples& pools_;
  Residuals residuals_;
  const Features& features_;
  const StageOptions& options_;
  const Sampling& sampling_;
  int selection_size_;
  std::optional<fern::CorrelationSelector> correlations_;
  AlignedVector<int8_t> codes_;
  StageData& stage_;
};

// Takes the windows in turn, so that ferns trained together look at different landmarks.
int fern_at(int turn, int ferns) { return turn % (ferns / 16) * 16 + turn / (ferns / 16); }

std::pair<StageData, Examples> prepare(const TrainingSet& set, const Cascade& cascade,
                                       const StageOptions& options, const Sampling& sampling,
                                       const Progress& progress) {
  set.validate();
  require(set.points == cascade.points(), "the cascade and the faces have different numbers of points");
  for (const int size : {sampling.samples, options.selection_samples, options.ferns}) {
    require(size > 0 && size % kFernBlock == 0, "samples and ferns: expected multiples of 64, got ", size);
  }
  require(options.selection_samples <= 1 << 16 && options.candidates > 0 && sampling.starts_per_view > 0 &&
              sampling.threads > 0 && options.residual_clip >= 0 && options.shrinkage > 0 &&
              options.shrinkage <= 1 && options.prior >= 0 && options.leaf_step > 0,
          "a training option is out of range");
  const bool enters = cascade.stages() == 0 || cascade.stages() == cascade.shape_entry();
  require(!enters || options.patch.side > 0, "a stage at which shapes enter must cut a patch");
  Random random(sampling.seed, ~uint64_t{0});
  StageData stage = draw_pool(options, cascade.features(), set.points, random);
  const Probes probes(stage, cascade.features(), set.points);
  return {stage, make_examples(set, cascade, probes, sampling,
                               [&](double done) { progress(done * kExampleShare); })};
}

void report_fern(const Progress& progress, int turn, int ferns) {
  progress(kExampleShare + (1 - kExampleShare) * turn / ferns);
}

}  // namespace

TrainedStage train_stage(const TrainingSet& set, const Cascade& cascade, const StageOptions& options,
                         const Sampling& sampling, const Progress& progress) {
  auto [stage, examples] = prepare(set, cascade, options, sampling, progress);
  const std::vector<float> errors = point_errors(examples.residuals, set.points);
  Regression regression(
      examples.pools,
      compress(std::move(examples.residuals), set.points, options.residual_clip, sampling.threads),
      cascade.features(), options, sampling, stage);
  const auto batch_size = static_cast<size_t>(std::clamp(1.7F / options.shrinkage, 1.F, 16.F));
  std::vector<int> batch;
  for (int turn = 0; turn < options.ferns; ++turn) {
    batch.push_back(fern_at(turn, options.ferns));
    if (batch.size() < batch_size && turn + 1 < options.ferns) continue;
    report_fern(progress, turn, options.ferns);
    regression.add(batch);
    batch.clear();
  }
  return {stage, static_cast<float>(std::accumulate(errors.begin(), errors.end(), 0.0) / sampling.samples)};
}

StageData train_confidence(const TrainingSet& set, const Cascade& cascade, StageOptions options,
                           Sampling sampling, const Progress& progress) {
  options.depth = fern::kVoteDepth;
  sampling.with_failures = true;
  auto [stage, examples] = prepare(set, cascade, options, sampling, progress);
  std::vector<float> labels = point_errors(examples.residuals, set.points);
  for (float& label : labels) label = std::clamp((kFailedFit - label) / (kFailedFit - kGoodFit), 0.F, 1.F);
  fern::Booster booster(
      examples.pools, labels,
      {ConfidenceModel::kVoteUnit, options.shrinkage, options.candidates, options.selection_samples});
  stage.leaves.resize(static_cast<size_t>(options.ferns) << options.depth);
  Random random(~sampling.seed);
  for (int turn = 0; turn < options.ferns; ++turn) {
    report_fern(progress, turn, options.ferns);
    const int index = fern_at(turn, options.ferns);
    const fern::VotingFern fern = booster.add_fern(pairs_for(stage, cascade.features(), index), random);
    set_tests(stage, index, fern.tests);
    std::copy(fern.votes.begin(), fern.votes.end(),
              &stage.leaves[static_cast<size_t>(index) << options.depth]);
  }
  return stage;
}

}  // namespace fernface::landmark
