#include "simd/search.hpp"

#include <cmath>
#include <cstring>

#include "simd/byte_ops.hpp"

namespace fernface::simd {
namespace {

// With kMaxDimensions codes of up to 128, a sum of products stays within 32 bits.
constexpr float kQueryLevels = 1000;
constexpr float kRoundingSlack = 1e-5F;
// A block is two vectors of queries against this many rows, whose sums fit in the registers.
constexpr int kBlockQueries = 2 * kFloats, kBlockRows = kFloats < 16 ? 3 : 4;
// Fewer or longer queries are scanned one by one.
constexpr int kMinBlockQueries = 5, kMaxBlockDimensions = 1024;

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

// Lane i sums a[2i] * b[2i] + a[2i + 1] * b[2i + 1] over the calls of `add`.
struct PairSums {
#if defined(FERNFACE_NEON)
  int32x4_t low = vdupq_n_s32(0), high = vdupq_n_s32(0);
  XSIMD_INLINE void add(const Words& a, const Words& b) {
    low = vmlal_s16(low, vget_low_s16(a), vget_low_s16(b));
    high = vmlal_high_s16(high, a, b);
  }
  XSIMD_INLINE Ints total() const { return vpaddq_s32(low, high); }
#else
  Ints sums = Ints(0);
  XSIMD_INLINE void add(const Words& a, const Words& b) {
#if defined(FERNFACE_X86_OP)
    sums += Ints(FERNFACE_X86_OP(madd_epi16)(a, b));
#else
    const Ints x = as<int32_t>(a), y = as<int32_t>(b);
    const auto low = [](const Ints& pairs) { return as<int32_t>(as<uint32_t>(pairs) << 16) >> 16; };
    sums += low(x) * low(y) + (x >> 16) * (y >> 16);
#endif
  }
  XSIMD_INLINE Ints total() const { return sums; }
#endif
};

// A bound on the error of the dot product of a rounded query and a row's codes: half a step a value for the
// codes, and the length of its rounding error for the query.
template <class Number>
struct Error {
  Number codes, query;
  Number bound(const Number& coded, float step) const {
    return (coded + codes) * Number(step * (1 / kQueryLevels)) + query;
  }
};

// Each pair of rounded values lies `pair_stride` after the one before.
Error<float> round_query(const float* query, int count, int16_t* rounded, int pair_stride) {
  float magnitude = 0, squares = 0;
  for (int i = 0; i < count; ++i) {
    const float level = nearbyintf(query[i] * kQueryLevels), error = query[i] - level / kQueryLevels;
    rounded[i / 2 * pair_stride + i % 2] = static_cast<int16_t>(level);
    magnitude += fabsf(level);
    squares += error * error;
  }
  return {magnitude / 2, sqrtf(squares) + kRoundingSlack};
}

void consider(const VectorTable& table, std::ptrdiff_t row, const float* query, int64_t& best_row,
              float& best) {
  const float score = exact_dot(table.vectors + row * table.dimensions, query, table.dimensions);
  if (score > best) {
    best = score;
    best_row = row;
  }
}

void scan_one(const VectorTable& table, const float* query, int64_t& best_row, float& score) {
  const int length = table.dimensions;
  int16_t rounded[kMaxDimensions];
  const Error<float> error = round_query(query, length, rounded, 2);
  float best = -HUGE_VALF;
  for (std::ptrdiff_t row = 0; row < table.rows; ++row) {
    const auto coded = static_cast<float>(coded_dot(table.codes + row * length, rounded, length));
    if (error.bound(coded, table.steps[row]) >= best) consider(table, row, query, best_row, best);
  }
  score = best;
}

// A query in each lane, so the codes are read once for all and no sum crosses lanes.
void scan_block(const VectorTable& table, const float* queries, int count, int64_t* rows, float* scores) {
  const std::ptrdiff_t length = table.dimensions, pairs = (length + 1) / 2;
  int16_t rounded[kMaxBlockDimensions * kBlockQueries] = {}, codes[kBlockRows][kMaxBlockDimensions + 32] = {};
  float code_errors[kBlockQueries] = {}, query_errors[kBlockQueries] = {}, best[kBlockQueries];
  for (int lane = 0; lane < kBlockQueries; ++lane) best[lane] = lane < count ? -HUGE_VALF : HUGE_VALF;
  for (std::ptrdiff_t lane = 0; lane < count; ++lane) {
    const auto own =
        round_query(queries + lane * length, table.dimensions, rounded + 2 * lane, 2 * kBlockQueries);
    code_errors[lane] = own.codes;
    query_errors[lane] = own.query;
  }
  for (std::ptrdiff_t first = 0; first < table.rows; first += kBlockRows) {
    const auto used = table.rows - first < kBlockRows ? table.rows - first : kBlockRows;
    for (std::ptrdiff_t row = 0; row < used; ++row) {
      const int8_t* from = table.codes + (first + row) * length;
      for (std::ptrdiff_t i = 0; i < length; ++i) codes[row][i] = static_cast<int16_t>(from[i]);
    }
    PairSums sums[kBlockRows][2];
    for (std::ptrdiff_t pair = 0; pair < pairs; ++pair) {
      const int16_t* values = rounded + 2 * pair * kBlockQueries;
      for (int row = 0; row < kBlockRows; ++row) {
        int32_t two_codes = 0;
        std::memcpy(&two_codes, codes[row] + 2 * pair, sizeof two_codes);
        sums[row][0].add(as<int16_t>(Ints(two_codes)), load(values));
        sums[row][1].add(as<int16_t>(Ints(two_codes)), load(values + Words::size));
      }
    }
    Floats coded[kBlockRows][2];  // a copy, so that the sums stay in registers
    for (int row = 0; row < kBlockRows; ++row) {
      for (int half = 0; half < 2; ++half) coded[row][half] = xsimd::to_float(sums[row][half].total());
    }
    for (std::ptrdiff_t row = 0; row < used; ++row) {
      for (int half = 0; half < 2; ++half) {
        int lane = half * kFloats;
        const Error<Floats> error{load(code_errors + lane), load(query_errors + lane)};
        auto candidates =
            (error.bound(coded[row][half], table.steps[first + row]) >= load(best + lane)).mask();
        for (; candidates != 0 && lane < count; ++lane, candidates >>= 1U) {
          if ((candidates & 1U) != 0)
            consider(table, first + row, queries + lane * length, rows[lane], best[lane]);
        }
      }
    }
  }
  std::memcpy(scores, best, count * sizeof *scores);
}

}  // namespace

template <Level L>
void Search<L>::encode(const float* vectors, std::ptrdiff_t rows, int dimensions, int8_t* codes,
                       float* steps) {
  for (std::ptrdiff_t row = 0; row < rows; ++row, vectors += dimensions, codes += dimensions) {
    Floats peaks(1e-6F);
    int i = 0;
    for (; i + kFloats <= dimensions; i += kFloats) peaks = xsimd::max(peaks, xsimd::abs(load(vectors + i)));
    float peak = xsimd::reduce_max(peaks);
    for (; i < dimensions; ++i) peak = fmaxf(peak, fabsf(vectors[i]));
    steps[row] = peak / 127;
    // Truncating a positive number rounds it down, which compilers vectorise.
    const float scale = 127 / peak;
    for (i = 0; i < dimensions; ++i) {
      codes[i] = static_cast<int8_t>(static_cast<int>(vectors[i] * scale + 128.5F) - 128);
    }
  }
}

template <Level L>
void Search<L>::nearest(const VectorTable& table, const float* queries, int count, int64_t* rows,
                        float* scores) {
  for (int query = 0; query < count; ++query) rows[query] = -1;
  const bool blocks = !kPlainLoops && table.dimensions <= kMaxBlockDimensions;
  std::ptrdiff_t done = 0;
  for (; blocks && count - done >= kMinBlockQueries; done += kBlockQueries) {
    const int lanes = clamped(static_cast<int>(count - done), 0, kBlockQueries);
    scan_block(table, queries + done * table.dimensions, lanes, rows + done, scores + done);
  }
  for (; done < count; ++done) scan_one(table, queries + done * table.dimensions, rows[done], scores[done]);
}

template struct Search<kTarget>;

}  // namespace fernface::simd
