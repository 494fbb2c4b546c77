// A binary classifier that sums the votes of ferns, boosted by Newton steps on the logistic loss (LogitBoost:
// Friedman, Hastie and Tibshirani 2000).
#pragma once

#include <Eigen/Core>
#include <array>

#include "fern/selection.hpp"

namespace fernface::fern {

// Four tests give 16 leaves, which one byte shuffle looks up.
constexpr int kVoteDepth = 4;
using Votes = std::array<int8_t, 1 << kVoteDepth>;

struct VotingFern {
  Fern tests;
  Votes votes{};
};

struct BoostingOptions {
  float vote_unit = 1.0F / 64;  // the logit that a vote of 1 adds
  float shrinkage = 0.3F;
  int candidates = 128;
  int selection_samples = 1 << 15;
};

class Booster {
 public:
  // `labels` lie in 0..1. The samples come in random order.
  Booster(const Samples& samples, const std::vector<float>& labels, BoostingOptions options);

  // Adds the votes of a fern that was trained before to the scores.
  void apply(const VotingFern& fern);
  // Refits the bias to these samples, after ferns that were trained on easier ones.
  void rebalance();
  // Samples that score less no longer count, as in a cascade that has rejected them.
  void reject_below(int min_score);
  // The score that this share of the remaining positive samples stays below.
  int positive_quantile(float share) const;
  VotingFern add_fern(const Proposal& propose, Random& random);

 private:
  Eigen::ArrayXf probabilities() const;

  const Samples& samples_;
  Eigen::ArrayXf labels_, weights_;
  Eigen::ArrayXi scores_;
  float bias_ = 0;
  BoostingOptions options_;
};

}  // namespace fernface::fern
