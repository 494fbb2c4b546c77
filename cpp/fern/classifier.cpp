#include "fern/classifier.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <utility>

namespace fernface::fern {

Booster::Booster(const Samples& samples, std::vector<float> labels, std::vector<int32_t> scores,
                 BoostingOptions options)
    : samples_(samples), labels_(std::move(labels)), scores_(std::move(scores)), options_(options) {}

VotingFern Booster::add_fern(const Proposal& propose, Random& random) {
  const int count = samples_.count();
  const Eigen::ArrayXf belief =
      (Eigen::ArrayXi::Map(scores_.data(), count).cast<float>() * options_.vote_unit).logistic();
  const Eigen::ArrayXf gradient = Eigen::ArrayXf::Map(labels_.data(), count) - belief;
  const Eigen::ArrayXf curvature = belief * (1 - belief);

  const int chosen = std::min(count, options_.selection_samples);
  const Range range{random.below((count - chosen) / simd::kFernBlock + 1) * simd::kFernBlock, chosen};
  AlignedVector<int8_t> rows(2 * static_cast<size_t>(chosen));
  for (int i = 0; i < chosen; ++i) {
    rows[i] = static_cast<int8_t>(curvature[range.begin + i] * 500 + 0.9F);
    rows[chosen + i] = static_cast<int8_t>(gradient[range.begin + i] * 127);
  }
  VotingFern fern{
      select_greedily(samples_, range, std::move(rows), kVoteDepth, options_.candidates, propose, random)};

  AlignedVector<int8_t> leaves(count);
  samples_.leaves(fern.tests, {0, count}, leaves.data());
  std::array<double, std::tuple_size_v<Votes>> pull{}, stiffness{};
  for (int i = 0; i < count; ++i) pull[leaves[i]] += gradient[i], stiffness[leaves[i]] += curvature[i];
  const double prior = 1 + 0.002 * curvature.sum();
  for (size_t leaf = 0; leaf < fern.votes.size(); ++leaf) {
    const double step = options_.shrinkage * pull[leaf] / (stiffness[leaf] + prior) / options_.vote_unit;
    fern.votes[leaf] = static_cast<int8_t>(std::lround(std::clamp(step, -127.0, 127.0)));
  }
  for (int i = 0; i < count; ++i) scores_[i] += fern.votes[leaves[i]];
  return fern;
}

}  // namespace fernface::fern
