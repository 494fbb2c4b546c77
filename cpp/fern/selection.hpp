// Two ways to choose a fern's tests: the best of random candidates, and correlation-based selection.
#pragma once

#include <functional>

#include "fern/samples.hpp"
#include "support/random.hpp"

namespace fernface::fern {

// Draws the pair of a candidate test: a new one or, if given the best so far, one close to that.
using Proposal = std::function<Test(Random&, const Test* best)>;

// Scales values so that `spread` standard deviations fill a signed byte, clipping the rest.
void quantise(const float* values, int count, float spread, int8_t* out);

// Chooses each test in turn as the one of `candidates` that most lowers the squared error, given
// the tests before it. `rows` holds a weight for each sample of the range, then one row per target.
Fern select_greedily(const Samples& samples, Range range, AlignedVector<int8_t> rows, int depth,
                     int candidates, const Proposal& propose, Random& random);

// Correlation-based selection (Cao et al. 2014): the pair whose difference correlates best with a
// target, found among all pairs from the covariance of the pool.
class CorrelationSelector {
 public:
  // Looks at the first `pool_size` entries on `range`, of at most 65,536 samples.
  CorrelationSelector(const Samples& samples, Range range, int pool_size);
  Test select(const int8_t* target, Random& random) const;

 private:
  float covariance(const int8_t* first, float first_mean, int entry) const;

  const Samples& samples_;
  Range range_;
  std::vector<int8_t> ones_;
  std::vector<float> means_;
  std::vector<float> inverse_spreads_;  // of each pair's difference; 0 where it is constant
};

}  // namespace fernface::fern
