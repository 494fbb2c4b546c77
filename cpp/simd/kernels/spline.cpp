#include "simd/spline.hpp"

#include "simd/target.hpp"

namespace fernface::simd {
namespace {

// The logarithm of positive, normal numbers, without the library's care for the others:
// x = 2^e m with m about 1, and log m = 2 atanh((m - 1) / (m + 1)).
template <class T, class Bits, int kMantissa, int kTerms>
Batch<T> series_log(Batch<T> x) {
  const auto bits = [](T value) { return xsimd::bitwise_cast<Bits>(Batch<T>(value)); };
  const T whole = static_cast<T>(Bits{1} << kMantissa), bias = sizeof(T) == 4 ? 127 : 1023;
  const auto lowest = bits(static_cast<T>(0.70710678118654752));
  const auto shifted = xsimd::bitwise_cast<Bits>(x) + (bits(1) - lowest);
  const auto exponent = xsimd::bitwise_cast<T>((shifted >> kMantissa) | bits(whole)) - (whole + bias);
  const auto m = xsimd::bitwise_cast<T>((shifted & Batch<Bits>((Bits{1} << kMantissa) - 1)) + lowest);
  const Batch<T> s = (m - T{1}) / (m + T{1}), square = s * s;
  Batch<T> series(T{2} / (2 * kTerms - 1));
  for (int k = kTerms - 2; k >= 0; --k) series = series * square + T{2} / static_cast<T>(2 * k + 1);
  return series * s + exponent * static_cast<T>(0.69314718055994531);
}

Batch<float> positive_log(Batch<float> x) { return series_log<float, uint32_t, 23, 4>(x); }
Batch<double> positive_log(Batch<double> x) { return series_log<double, uint64_t, 52, 9>(x); }

template <class T>
void add_knots(const KnotSum<T>& sum, T* out_x, T* out_y) {
  using Values = Batch<T>;
  const auto unit = static_cast<T>(sum.unit), tiny = static_cast<T>(1e-30);
  const T *x = sum.x, *y = sum.y;
  const int count = sum.count;
  for (int k = 0; k < sum.knot_count; ++k) {
    const Knot& knot = sum.knots[k];
    const auto at_x = static_cast<T>(knot.x - sum.origin_x), at_y = static_cast<T>(knot.y - sum.origin_y);
    const auto wx = static_cast<T>(knot.wx), wy = static_cast<T>(knot.wy);
    for (int i = 0; i < count; i += Values::size) {
      const Values dx = Values::load_unaligned(x + i) - at_x, dy = Values::load_unaligned(y + i) - at_y;
      const Values q = (dx * dx + dy * dy) * unit + tiny, u = q * positive_log(q);
      (Values::load_unaligned(out_x + i) + u * wx).store_unaligned(out_x + i);
      (Values::load_unaligned(out_y + i) + u * wy).store_unaligned(out_y + i);
    }
  }
}

template <class T>
void interpolate(const double* values, const T* weights, int side, T* out, std::ptrdiff_t stride) {
  using Values = Batch<T>;
  for (int x = 0; x < side; x += Values::size) {
    Values rows[4];
    for (int j = 0; j < 4; ++j) {
      rows[j] = Values(T{0});
      for (int i = 0; i < 4; ++i) {
        rows[j] += Values::load_unaligned(&weights[i * side + x]) * static_cast<T>(values[4 * j + i]);
      }
    }
    for (int y = 0; y < side; ++y) {
      Values total = rows[0] * weights[y];
      for (int j = 1; j < 4; ++j) total += rows[j] * weights[j * side + y];
      total.store_unaligned(out + y * stride + x);
    }
  }
}

}  // namespace

template <Level kLevel>
void Spline<kLevel>::add(const KnotSum<float>& sum, float* out_x, float* out_y) {
  add_knots(sum, out_x, out_y);
}

template <Level kLevel>
void Spline<kLevel>::add(const KnotSum<double>& sum, double* out_x, double* out_y) {
  add_knots(sum, out_x, out_y);
}

template <Level kLevel>
void Spline<kLevel>::bicubic(const double* values, const float* weights, int side, float* out, int stride) {
  interpolate(values, weights, side, out, stride);
}

template <Level kLevel>
void Spline<kLevel>::bicubic(const double* values, const double* weights, int side, double* out, int stride) {
  interpolate(values, weights, side, out, stride);
}

template struct Spline<kTarget>;

}  // namespace fernface::simd
