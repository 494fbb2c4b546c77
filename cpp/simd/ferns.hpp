// Kernels of fern tests. A test passes when its value, a signed byte, exceeds its threshold; the
// outcomes of a fern's tests, first one highest, number its leaf. Counts are multiples of 64.
#pragma once

#include <cstddef>
#include <cstdint>

#include "simd/filters.hpp"
#include "simd/level.hpp"

namespace fernface::simd {

constexpr int kFernBlock = 64;
// An MSR descriptor in words of four bytes: colour, two of the ring, and the Sobel pair.
constexpr int kDescriptorWords = 4;

// Ferns that vote on every window of an image.
struct VotingGroup {
  static constexpr int kFerns = 8, kTests = 4 * kFerns;

  int32_t thresholds[kTests];  // each a byte, four times over
  uint8_t votes[kFerns][16];   // plus 128
  int16_t min_score;           // that a window needs after this group
};

// Test t of window w compares planes[w + pairs[2t]] with planes[w + pairs[2t + 1]].
struct VotingCascade {
  static constexpr int16_t kRejected = -30000;

  const VotingGroup* groups;
  int count;
  const int32_t* pairs;
  int bonus;  // votes that each group adds
};

template <Level>
struct Ferns {
  // Of a row of `count` windows, lists those that pass every group, with their scores, and gives
  // their number. Reads up to a vector's worth of windows more.
  static int vote(const int8_t* planes, const VotingCascade& cascade, int count, int32_t* passed,
                  int16_t* scores);

  // first - second, clamped.
  static void differences(const int8_t* first, const int8_t* second, int count, int8_t* values);
  // Equations 10 to 13 of Yang et al. (2018) with Euclidean norms, less 128. The words of one
  // descriptor lie `stride` apart.
  static void distances(const uint32_t* first, const uint32_t* second, std::ptrdiff_t stride,
                        const MsrWeights& weights, int count, int8_t* values);

  // Many ferns on one sample: each has its own threshold.
  static void test_each(const int8_t* values, const int8_t* thresholds, int count, int8_t* codes);

  // One fern on many samples.
  static void test_all(const int8_t* values, int8_t threshold, int count, int8_t* codes);
  // For each of `rows` rows of `count` weights, its sum over the samples that pass.
  static void sum_passing(const int8_t* values, int8_t threshold, const int8_t* weights, int rows, int count,
                          int32_t* sums);
  static int32_t dot(const int8_t* first, const int8_t* second, int count);
};

}  // namespace fernface::simd
