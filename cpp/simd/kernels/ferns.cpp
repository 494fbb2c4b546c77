#include "simd/ferns.hpp"

#include "simd/byte_ops.hpp"

namespace fernface::simd {
namespace {

// The squared distance between the four bytes of each word of two rows.
XSIMD_INLINE Floats squared_distance(const uint32_t* first, const uint32_t* second) {
  if constexpr (kPlainLoops) {
    const auto *a = reinterpret_cast<const uint8_t*>(first), *b = reinterpret_cast<const uint8_t*>(second);
    int sums[kFloats] = {};
    for (int i = 0; i < kBytes; ++i) sums[i / 4] += (a[i] - b[i]) * (a[i] - b[i]);
    return xsimd::to_float(load(sums));
  }
  const Bytes a = as<uint8_t>(load(first)), b = as<uint8_t>(load(second));
  const auto gaps = as<uint16_t>(xsimd::max(a, b) - xsimd::min(a, b));
  const auto even = gaps & Batch<uint16_t>(255), odd = gaps >> 8;
  const auto halves = [](const Batch<uint32_t>& pair) {
    return (pair & Batch<uint32_t>(0xFFFF)) + (pair >> 16);
  };
  return xsimd::to_float(as<int32_t>(halves(as<uint32_t>(even * even)) + halves(as<uint32_t>(odd * odd))));
}

}  // namespace

template <Level L>
int Ferns<L>::vote(const int8_t* planes, const VotingCascade& cascade, int count, int32_t* passed,
                   int16_t* scores) {
  const Words rejected(VotingCascade::kRejected), highest(-VotingCascade::kRejected);
  const Words offset(static_cast<int16_t>(cascade.bonus - 128 * VotingGroup::kFerns));
  int16_t evens[kBytes / 2];
  for (int i = 0; i < kBytes / 2; ++i) evens[i] = static_cast<int16_t>(2 * i);
  int found = 0;
  for (int first = 0; first < count; first += kBytes) {
    const int8_t* windows = planes + first;
    const Words left(static_cast<int16_t>(clamped(count - first, 0, kBytes)));
    Words even = xsimd::select(load(evens) < left, Words(0), rejected);
    Words odd = xsimd::select(load(evens) + Words(1) < left, Words(0), rejected);
    const int32_t* pairs = cascade.pairs;
    bool alive = true;
    for (const VotingGroup *group = cascade.groups, *end = group + cascade.count; alive && group < end;
         ++group) {
      Batch<uint16_t> both(0), high(0);
      for (int fern = 0; fern < VotingGroup::kFerns; ++fern) {
        SignedBytes code(0);
        for (int t = 0; t < 4; ++t, pairs += 2) {
          const SignedBytes values = clamped_difference(load(windows + pairs[0]), load(windows + pairs[1]));
          code = with_outcome(code, values, as<int8_t>(Ints(group->thresholds[4 * fern + t])));
        }
        const auto votes = as<uint16_t>(shuffle_lanes(repeat_lane(group->votes[fern]), as<uint8_t>(code)));
        both += votes, high += votes >> 8;
      }
      const auto updated = [&](const Words& before, const Batch<uint16_t>& votes) {
        const Words after = xsimd::min(before + as<int16_t>(votes) + offset, highest);
        return xsimd::select((after >= Words(group->min_score)) & (before > rejected), after, rejected);
      };
      even = updated(even, both - (high << 8)), odd = updated(odd, high);
      alive = xsimd::any(xsimd::max(even, odd) > rejected);
    }
    if (!alive) continue;
    int16_t totals[2][kBytes / 2];
    even.store_unaligned(totals[0]), odd.store_unaligned(totals[1]);
    for (int w = 0; w < kBytes; ++w) {
      passed[found] = first + w, scores[found] = totals[w % 2][w / 2];
      found += scores[found] != VotingCascade::kRejected ? 1 : 0;
    }
  }
  return found;
}

template <Level L>
void Ferns<L>::differences(const int8_t* first, const int8_t* second, int count, int8_t* values) {
  for (int i = 0; i < count; i += kBytes) {
    clamped_difference(load(first + i), load(second + i)).store_unaligned(values + i);
  }
}

template <Level L>
void Ferns<L>::distances(const uint32_t* first, const uint32_t* second, std::ptrdiff_t stride,
                         const MsrWeights& weights, int count, int8_t* values) {
  // Each norm is divided by the root of its length, and Sobel regains the scale of a step edge.
  const Floats pixel(weights.pixel / 1.7320508F), region(weights.region / 2.8284271F);
  const Floats gradient(2 * weights.gradient / 1.4142136F);
  for (int block = 0; block < count; block += kFernBlock) {
    alignas(64) int32_t totals[kFernBlock];
    for (int i = 0; i < kFernBlock; i += kFloats) {
      const auto word = [&](int w) {
        return squared_distance(first + w * stride + block + i, second + w * stride + block + i);
      };
      const Floats total = pixel * xsimd::sqrt(word(0)) + region * xsimd::sqrt(word(1) + word(2)) +
                           gradient * xsimd::sqrt(word(3));
      (xsimd::to_int(xsimd::min(total, Floats(255))) - Ints(128)).store_aligned(totals + i);
    }
    for (int i = 0; i < kFernBlock; ++i) values[block + i] = static_cast<int8_t>(totals[i]);
  }
}

template <Level L>
void Ferns<L>::test_each(const int8_t* values, const int8_t* thresholds, int count, int8_t* codes) {
  if constexpr (kPlainLoops) {
    for (int i = 0; i < count; ++i)
      codes[i] = static_cast<int8_t>(2 * codes[i] + (values[i] > thresholds[i] ? 1 : 0));
    return;
  }
  for (int i = 0; i < count; i += kBytes) {
    with_outcome(load(codes + i), load(values + i), load(thresholds + i)).store_unaligned(codes + i);
  }
}

template <Level L>
void Ferns<L>::test_all(const int8_t* values, int8_t threshold, int count, int8_t* codes) {
  for (int i = 0; i < count; i += kBytes) {
    with_outcome(load(codes + i), load(values + i), SignedBytes(threshold)).store_unaligned(codes + i);
  }
}

template <Level L>
void Ferns<L>::sum_passing(const int8_t* values, int8_t threshold, const int8_t* weights, int rows, int count,
                           int32_t* sums) {
  // A word gains at most 254 a vector, so 64 vectors fit.
  constexpr int kRun = 64;
  for (int row = 0; row < rows; ++row) sums[row] = 0;
  for (int begin = 0; begin < count; begin += kRun * kBytes) {
    const int vectors = (count - begin) / kBytes < kRun ? (count - begin) / kBytes : kRun;
    Bytes passed[kRun];
    for (int v = 0; v < vectors; ++v) {
      passed[v] = as<uint8_t>(
          with_outcome(SignedBytes(0), load(values + begin + v * kBytes), SignedBytes(threshold)));
    }
    for (int row = 0; row < rows; ++row) {
      const int8_t* from = weights + static_cast<std::ptrdiff_t>(row) * count + begin;
      Words total(0);
      for (int v = 0; v < vectors; ++v) total += dot_pairs(passed[v], load(from + v * kBytes));
      const Ints pairs = as<int32_t>(total);
      sums[row] += xsimd::reduce_add((pairs >> 16) + (as<int32_t>(as<uint32_t>(pairs) << 16) >> 16));
    }
  }
}

template <Level L>
int32_t Ferns<L>::dot(const int8_t* first, const int8_t* second, int count) {
  int32_t sum = 0;
  for (int i = 0; i < count; ++i) sum += static_cast<int16_t>(first[i]) * static_cast<int16_t>(second[i]);
  return sum;
}

template struct Ferns<kTarget>;

}  // namespace fernface::simd
