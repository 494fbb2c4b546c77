// A fern asks the same few questions of every sample; their answers number one of its leaves.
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
