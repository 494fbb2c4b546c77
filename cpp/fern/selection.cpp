#include "fern/selection.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <numeric>

#include "simd/dispatch.hpp"

namespace fernface::fern {
namespace {

// Added to each side's weight, in the units of a row, so that a few samples cannot win a split.
constexpr double kWeightPrior = 40;

// The part of the squared error that the sides' means explain. Each leaf has `per_leaf` sums.
double gain(const std::vector<int32_t>& totals, const std::vector<int32_t>& passing, size_t per_leaf) {
  double explained = 0;
  for (size_t leaf = 0; leaf < totals.size(); leaf += per_leaf) {
    for (size_t target = leaf + 1; target < leaf + per_leaf; ++target) {
      const double in = passing[target], out = totals[target] - in;
      explained += in * in / (passing[leaf] + kWeightPrior) +
                   out * out / (totals[leaf] - passing[leaf] + kWeightPrior);
    }
  }
  return explained;
}

// Doubles the rows: the first half keeps the samples that fail, and the second those that pass.
void split(AlignedVector<int8_t>& rows, const AlignedVector<int8_t>& values, int8_t threshold) {
  const size_t half = rows.size(), count = values.size();
  rows.resize(2 * half);
  for (size_t begin = 0; begin < half; begin += count) {
    int8_t* __restrict failing = rows.data() + begin;
    int8_t* __restrict passing = failing + half;
    const int8_t* __restrict value = values.data();
    for (size_t i = 0; i < count; ++i) {
      passing[i] = static_cast<int8_t>(failing[i] & -static_cast<int>(value[i] > threshold));
      failing[i] = static_cast<int8_t>(failing[i] - passing[i]);
    }
  }
}

}  // namespace

void quantise(const float* values, int count, float spread, int8_t* out) {
  const auto row = Eigen::ArrayXf::Map(values, count);
  const float scale = 127 / (spread * std::sqrt(row.square().mean()) + 1e-20F);
  Eigen::Array<int8_t, Eigen::Dynamic, 1>::Map(out, count) =
      (((row * scale).max(-127.F).min(127.F) + 128.5F).cast<int>() - 128).cast<int8_t>();
}

Fern select_greedily(const Samples& samples, Range range, AlignedVector<int8_t> rows, int depth,
                     int candidates, const Proposal& propose, Random& random) {
  const size_t per_leaf = rows.size() / range.count;
  AlignedVector<int8_t> values(range.count, 1);
  const auto sums_above = [&](int8_t threshold, std::vector<int32_t>& sums) {
    FERNFACE_KERNEL(Ferns, sum_passing(values.data(), threshold, rows.data(), static_cast<int>(sums.size()),
                                       range.count, sums.data()));
  };
  rows.reserve(rows.size() << (depth - 1));
  std::vector<int32_t> totals(per_leaf);
  sums_above(0, totals);

  Fern fern;
  while (true) {
    std::vector<int32_t> passing(totals.size()), best_passing;
    Test best;
    double best_gain = -1;
    // The last third of the tries stay near the best pair, and half of those only move its threshold.
    for (int tried = 0; tried < candidates; ++tried) {
      const bool refining = tried > 2 * candidates / 3;
      Test test = refining && tried % 2 == 0 ? best : propose(random, refining ? &best : nullptr);
      samples.values(test, range, values.data());
      test.threshold = values[random.below(range.count)];
      sums_above(test.threshold, passing);
      if (const double explained = gain(totals, passing, per_leaf); explained > best_gain) {
        best_gain = explained, best = test, best_passing = passing;
      }
    }
    fern.push_back(best);
    if (static_cast<int>(fern.size()) == depth) return fern;
    samples.values(best, range, values.data());
    split(rows, values, best.threshold);
    std::transform(totals.begin(), totals.end(), best_passing.begin(), totals.begin(), std::minus<>());
    totals.insert(totals.end(), best_passing.begin(), best_passing.end());
  }
}

CorrelationSelector::CorrelationSelector(const Samples& samples, Range range, int pool_size)
    : samples_(samples), range_(range), ones_(range.count, 1), means_(pool_size, 0) {
  for (int m = 0; m < pool_size; ++m) means_[m] = covariance(ones_.data(), 0, m);
  Eigen::MatrixXf pool(pool_size, pool_size);
  for (int m = 0; m < pool_size; ++m) {
    for (int n = 0; n <= m; ++n)
      pool(m, n) = pool(n, m) = covariance(samples.row(m) + range.begin, means_[m], n);
  }
  for (int m = 0; m < pool_size; ++m) {
    for (int n = 0; n < pool_size; ++n) {
      const float variance = pool(m, m) + pool(n, n) - 2 * pool(m, n);
      inverse_spreads_.push_back(variance > 0.25F ? 1 / std::sqrt(variance) : 0);
    }
  }
}

float CorrelationSelector::covariance(const int8_t* first, float first_mean, int entry) const {
  const int32_t sum = FERNFACE_KERNEL(Ferns, dot(first, samples_.row(entry) + range_.begin, range_.count));
  return static_cast<float>(sum) / static_cast<float>(range_.count) - first_mean * means_[entry];
}

Test CorrelationSelector::select(const int8_t* target, Random& random) const {
  const auto size = static_cast<int>(means_.size());
  const auto mean = static_cast<float>(std::accumulate(target, target + range_.count, 0.0) / range_.count);
  Eigen::ArrayXf with_target(size);
  for (int m = 0; m < size; ++m) with_target[m] = covariance(target, mean, m);
  const auto correlations = [&](int m) {
    return (with_target[m] - with_target) *
           Eigen::ArrayXf::Map(&inverse_spreads_[static_cast<size_t>(m) * size], size);
  };
  Test test;
  Eigen::ArrayXf::NullaryExpr(size,
                              [&](Eigen::Index m) { return correlations(static_cast<int>(m)).maxCoeff(); })
      .eval()
      .maxCoeff(&test.first);
  correlations(test.first).maxCoeff(&test.second);

  AlignedVector<int8_t> values(range_.count);
  samples_.values(test, range_, values.data());
  const auto differences = Eigen::Array<int8_t, Eigen::Dynamic, 1>::Map(values.data(), range_.count);
  const auto largest = static_cast<float>(differences.cast<int>().abs().maxCoeff());
  test.threshold = static_cast<int8_t>(std::lround(random.uniform(-0.2F, 0.2F) * largest));
  return test;
}

}  // namespace fernface::fern
