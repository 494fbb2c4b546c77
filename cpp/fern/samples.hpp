// The training samples of ferns.
#pragma once

#include <optional>

#include "fern/tests.hpp"
#include "simd/ferns.hpp"
#include "support/aligned.hpp"

namespace fernface::fern {

// A run of samples that starts and ends on a multiple of simd::kFernBlock.
struct Range {
  int begin = 0, count = 0;
};

// The pools of all training samples, stored entry by entry so that a test reads two plain rows. An entry is a
// signed byte or, with `distances`, an MSR descriptor (see landmark/patch.hpp).
class Samples {
 public:
  // Both sizes are multiples of simd::kFernBlock.
  Samples(int count, int pool_size, std::optional<simd::MsrWeights> distances = {});

  int count() const { return count_; }
  int pool_size() const { return pool_size_; }
  int pool_bytes() const { return pool_size_ * (distances_ ? 4 * simd::kDescriptorWords : 1); }
  const int8_t* row(int entry) const { return bytes_.data() + entry * stride_; }

  // Stores simd::kFernBlock pools that follow each other, with image::kSlack after them.
  // Threads may store different blocks.
  void store_block(int begin, int8_t* pools);
  void values(const Test& test, Range range, int8_t* out) const;
  void leaves(const Fern& fern, Range range, int8_t* out) const;

 private:
  int count_, pool_size_;
  std::ptrdiff_t stride_;
  std::optional<simd::MsrWeights> distances_;
  AlignedVector<int8_t> bytes_;
  AlignedVector<uint32_t> words_;
};

}  // namespace fernface::fern
