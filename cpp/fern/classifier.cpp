#include "fern/classifier.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <utility>

#include "support/require.hpp"

namespace fernface::fern {

Booster::Booster(const Samples& samples, const std::vector<float>& labels, BoostingOptions options)
    : samples_(samples),
      labels_(Eigen::ArrayXf::Map(labels.data(), samples.count())),
      weights_(Eigen::ArrayXf::Ones(samples.count())),
      scores_(Eigen::ArrayXi::Zero(samples.count())),
      options_(options) {}

Eigen::ArrayXf Booster::probabilities() const {
  return (scores_.cast<float>() * options_.vote_unit + bias_).logistic();
}

void Booster::apply(const VotingFern& fern) {
  AlignedVector<int8_t> leaves(samples_.count());
  samples_.leaves(fern.tests, {0, samples_.count()}, leaves.data());
  for (int i = 0; i < samples_.count(); ++i) scores_[i] += fern.votes[leaves[i]];
}

void Booster::rebalance() {
  // Bisection for the bias at which the loss is least.
  for (int halving = 0; halving < 12; ++halving) {
    bias_ += std::ldexp((weights_ * (labels_ - probabilities())).sum() > 0 ? 16.F : -16.F, -halving);
  }
}

void Booster::reject_below(int min_score) { weights_ *= (scores_ >= min_score).cast<float>(); }

int Booster::positive_quantile(float share) const {
  std::vector<int> scores;
  for (int i = 0; i < samples_.count(); ++i) {
    if (weights_[i] * labels_[i] > 0.5F) scores.push_back(scores_[i]);
  }
  require(!scores.empty(), "the ferns reject every positive sample");
  const auto lowest =
      scores.begin() + static_cast<std::ptrdiff_t>(share * static_cast<float>(scores.size() - 1));
  std::nth_element(scores.begin(), lowest, scores.end());
  return *lowest;
}

VotingFern Booster::add_fern(const Proposal& propose, Random& random) {
  const int count = samples_.count();
  const Eigen::ArrayXf probability = probabilities();
  const Eigen::ArrayXf gradient = weights_ * (labels_ - probability);
  const Eigen::ArrayXf curvature = weights_ * probability * (1 - probability);

  const int chosen = std::min(count, options_.selection_samples);
  const Range range{random.below((count - chosen) / simd::kFernBlock + 1) * simd::kFernBlock, chosen};
  // The selection works on bytes. The curvature is at most 1/4, and the gradient at most 1 in size.
  AlignedVector<int8_t> rows(2 * static_cast<size_t>(chosen));
  for (int i = 0; i < chosen; ++i) {
    rows[i] = static_cast<int8_t>(curvature[range.begin + i] * 500 + 0.9F);
    rows[chosen + i] = static_cast<int8_t>(gradient[range.begin + i] * 127);
  }
  VotingFern fern{
      select_greedily(samples_, range, std::move(rows), kVoteDepth, options_.candidates, propose, random)};

  AlignedVector<int8_t> leaves(count);
  samples_.leaves(fern.tests, {0, count}, leaves.data());
  std::array<double, std::tuple_size_v<Votes>> gradient_sums{}, curvature_sums{};
  for (int i = 0; i < count; ++i)
    gradient_sums[leaves[i]] += gradient[i], curvature_sums[leaves[i]] += curvature[i];
  const double prior = 1 + 0.002 * curvature.sum();
  for (size_t leaf = 0; leaf < fern.votes.size(); ++leaf) {
    const double step =
        options_.shrinkage * gradient_sums[leaf] / (curvature_sums[leaf] + prior) / options_.vote_unit;
    fern.votes[leaf] = static_cast<int8_t>(std::lround(std::clamp(step, -127.0, 127.0)));
  }
  apply(fern);
  return fern;
}

}  // namespace fernface::fern
