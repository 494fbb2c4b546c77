// A linear basis of shape updates, quantised to 8 bits.
#pragma once

#include <cstdint>
#include <vector>

#include "geometry/similarity.hpp"
#include "support/aligned.hpp"

namespace fernface::landmark {

class Basis {
 public:
  // `rows` is [count][2 * points], in face sizes.
  Basis(const std::vector<float>& rows, int count, int points);
  // Adds the sum, turned and scaled as `pose` says, to `shape`.
  void add(const float* weights, const geometry::Similarity& pose, float* shape) const;

 private:
  int points_, length_;  // of a padded row
  // In bytes, with a unit for each row: floats would push the ferns' tests out of the cache.
  AlignedVector<int8_t> bytes_;
  std::vector<float> units_;
};

}  // namespace fernface::landmark
