// A fern (Ozuysal et al. 2007) applies the same few binary tests to every sample. Their outcomes, read as a
// binary number, index one of its leaves. The tests choose their inputs from a pool: a fixed list of feature
// values for each sample.
#pragma once

#include <cstdint>
#include <vector>

namespace fernface::fern {

constexpr int kMaxDepth = 6;

// Passes when the value of the pair, as a rule pool[first] - pool[second], exceeds the threshold.
struct Test {
  int first = 0, second = 0;
  int8_t threshold = 0;
};

using Fern = std::vector<Test>;

}  // namespace fernface::fern
