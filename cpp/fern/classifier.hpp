// Ferns that vote on a yes-or-no question, boosted by Newton steps on the logistic loss
// (Friedman, Hastie and Tibshirani 2000).
#pragma once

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
  float vote_unit = 1.0F / 64;  // log-odds per step of a vote
  float shrinkage = 0.3F;
  int candidates = 128;
  int selection_samples = 1 << 15;
};

class Booster {
 public:
  // `labels` lie in 0..1; `scores` are the sums of the votes so far. Samples come in random order.
  Booster(const Samples& samples, std::vector<float> labels, std::vector<int32_t> scores,
          BoostingOptions options);
  VotingFern add_fern(const Proposal& propose, Random& random);
  const std::vector<int32_t>& scores() const { return scores_; }

 private:
  const Samples& samples_;
  std::vector<float> labels_;
  std::vector<int32_t> scores_;
  BoostingOptions options_;
};

}  // namespace fernface::fern
