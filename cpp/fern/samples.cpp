#include "fern/samples.hpp"

#include <algorithm>
#include <cstring>

#include "simd/dispatch.hpp"
#include "simd/resample.hpp"

namespace fernface::fern {

using simd::kFernBlock;

// An odd number of cache lines between rows spreads them over all cache sets.
Samples::Samples(int count, int pool_size, std::optional<simd::MsrWeights> distances)
    : count_(count), pool_size_(pool_size), stride_(count | kFernBlock), distances_(distances) {
  if (distances_) {
    words_.resize(stride_ * pool_size * simd::kDescriptorWords);
  } else {
    bytes_.resize(stride_ * pool_size);
  }
}

void Samples::store_block(int begin, int8_t* pools) {
  if (!distances_) {
    const image::Plane from{reinterpret_cast<uint8_t*>(pools), pool_size_, kFernBlock, pool_size_};
    const image::Plane to{reinterpret_cast<uint8_t*>(bytes_.data()) + begin, kFernBlock, pool_size_, stride_};
    FERNFACE_KERNEL(Resample, transpose(from, to));
    return;
  }
  for (int word = 0; word < pool_size_ * simd::kDescriptorWords; ++word) {
    for (int i = 0; i < kFernBlock; ++i) {
      std::memcpy(&words_[word * stride_ + begin + i], pools + i * pool_bytes() + 4 * word, 4);
    }
  }
}

void Samples::values(const Test& test, Range range, int8_t* out) const {
  if (distances_) {
    const uint32_t* words = words_.data() + range.begin;
    const simd::MsrWeights weights = *distances_;
    FERNFACE_KERNEL(Ferns, distances(words + test.first * stride_, words + test.second * stride_,
                                     pool_size_ * stride_, weights, range.count, out));
  } else {
    FERNFACE_KERNEL(
        Ferns, differences(row(test.first) + range.begin, row(test.second) + range.begin, range.count, out));
  }
}

void Samples::leaves(const Fern& fern, Range range, int8_t* out) const {
  constexpr int kRun = 4096;
  alignas(64) int8_t run[kRun];
  std::fill_n(out, range.count, 0);
  for (int done = 0; done < range.count; done += kRun) {
    const int count = std::min(kRun, range.count - done);
    for (const Test& test : fern) {
      values(test, {range.begin + done, count}, run);
      FERNFACE_KERNEL(Ferns, test_all(run, test.threshold, count, out + done));
    }
  }
}

}  // namespace fernface::fern
