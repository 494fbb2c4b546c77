#pragma once

#include <cmath>
#include <cstdint>

namespace fernface {

// SplitMix64 (Steele et al. 2014). The standard distributions differ between libraries, so a seed would not
// carry over. Each (seed, stream) is independent: one stream per work item makes results the same on any
// number of threads.
class Random {
 public:
  explicit Random(uint64_t seed, uint64_t stream = 0) : state_(seed) {
    state_ = bits() ^ stream;
    state_ = bits();
  }

  uint64_t bits() {
    uint64_t z = state_ += 0x9E3779B97F4A7C15ULL;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ULL;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBULL;
    return z ^ (z >> 31);
  }
  int below(int count) { return static_cast<int>(((bits() >> 32) * static_cast<uint64_t>(count)) >> 32); }
  float uniform() { return static_cast<float>(bits() >> 40) * 0x1p-24F; }
  float uniform(float low, float high) { return low + (high - low) * uniform(); }
  bool chance(float probability) { return uniform() < probability; }
  float normal(float sigma = 1) {
    const float radius = std::sqrt(-2 * std::log(1 - uniform()));
    return sigma * radius * std::cos(6.2831853F * uniform());
  }

 private:
  uint64_t state_;
};

}  // namespace fernface
