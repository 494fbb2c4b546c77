#include "simd/integral.hpp"

#include "simd/target.hpp"

namespace fernface::simd {
namespace {

using Words = Batch<uint32_t>;
constexpr int kLanes = Words::size;

template <int kShift = 1>
Words running_sums(Words values) {
  if constexpr (kShift < kLanes) {
    return running_sums<2 * kShift>(values + xsimd::slide_left<kShift * sizeof(uint32_t)>(values));
  } else {
    return values;
  }
}

struct LastLane {
  static constexpr uint32_t get(size_t /*index*/, size_t size) { return static_cast<uint32_t>(size - 1); }
};

Words last_lane(Words values) {
  return xsimd::swizzle(values, xsimd::make_batch_constant<uint32_t, LastLane, Arch>());
}

}  // namespace

template <Level L>
void IntegralRows<L>::accumulate(const uint8_t* __restrict pixels, int count, const uint32_t* sums_above,
                                 uint32_t* __restrict sums, const uint32_t* squares_above,
                                 uint32_t* __restrict squares) {
  for (int x = 0; x < count; ++x) sums[x] = pixels[x];
  int x = 0;
  uint32_t sum = 0, square = 0;
  if constexpr (L != Level::kScalar) {
    Words sum_so_far(0), square_so_far(0);
    for (; x + kLanes <= count; x += kLanes) {
      const Words values = Words::load_unaligned(sums + x);
      const Words row_sums = running_sums(values), row_squares = running_sums(values * values);
      (row_sums + sum_so_far + Words::load_unaligned(sums_above + x)).store_unaligned(sums + x);
      (row_squares + square_so_far + Words::load_unaligned(squares_above + x)).store_unaligned(squares + x);
      sum_so_far += last_lane(row_sums);
      square_so_far += last_lane(row_squares);
    }
    sum = sum_so_far.first();
    square = square_so_far.first();
  }
  for (; x < count; ++x) {
    sum += pixels[x];
    square += pixels[x] * pixels[x];
    sums[x] = sums_above[x] + sum;
    squares[x] = squares_above[x] + square;
  }
}

template struct IntegralRows<kTarget>;

}  // namespace fernface::simd
