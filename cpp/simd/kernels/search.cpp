#include "simd/search.hpp"

#include <cmath>

#include "simd/byte_ops.hpp"

namespace fernface::simd {
namespace {

// With kMaxDimensions codes of up to 128, a sum of products stays within 32 bits.
constexpr float kQueryLevels = 1000;
constexpr float kRoundingSlack = 1e-5F;

float exact_dot(const float* first, const float* second, int count) {
  Floats sums(0);
  int i = 0;
  for (; i + kFloats <= count; i += kFloats) sums = xsimd::fma(load(first + i), load(second + i), sums);
  float sum = xsimd::reduce_add(sums);
  for (; i < count; ++i) sum += first[i] * second[i];
  return sum;
}

// Compilers turn this into each instruction set's widening multiply-add.
int32_t coded_dot(const int8_t* codes, const int16_t* query, int count) {
  int32_t sum = 0;
  for (int i = 0; i < count; ++i) sum += static_cast<int16_t>(codes[i]) * query[i];
  return sum;
}

}  // namespace

template <Level L>
Nearest Search<L>::nearest(const VectorTable& table, const float* query) {
  const int count = table.dimensions;
  int16_t rounded[kMaxDimensions];
  float magnitude = 0, rounding = 0;
  for (int i = 0; i < count; ++i) {
    const float level = nearbyintf(query[i] * kQueryLevels), error = query[i] - level / kQueryLevels;
    rounded[i] = static_cast<int16_t>(level);
    magnitude += fabsf(level);
    rounding += error * error;
  }
  // The rounded query misses by at most its error's length, and the codes by half a step a value.
  const float slack = sqrtf(rounding) + kRoundingSlack;
  Nearest best{-1, -HUGE_VALF};
  for (std::ptrdiff_t row = 0; row < table.rows; ++row) {
    const auto coded = static_cast<float>(coded_dot(table.codes + row * count, rounded, count));
    if ((coded + magnitude / 2) * table.steps[row] * (1 / kQueryLevels) + slack < best.score) continue;
    if (const float score = exact_dot(table.vectors + row * count, query, count); score > best.score) {
      best = {row, score};
    }
  }
  return best;
}

template struct Search<kTarget>;

}  // namespace fernface::simd
