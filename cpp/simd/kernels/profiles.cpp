#include "simd/profiles.hpp"

#include "simd/byte_ops.hpp"

namespace fernface::simd {
namespace {

constexpr int kSamples = kProfileLength + kProfilePlaces;
// Keeps the noise of flat skin from being scaled up into edges.
constexpr float kContrastFloor = 12;

Floats bilinear(const image::Plane& plane, const Floats& x, const Floats& y) {
  // Comparisons, unlike min and max, send NaN to the edge on every instruction set.
  const auto inside = [](const Floats& at, int size) {
    return xsimd::select(at > Floats(0), xsimd::min(at, Floats(static_cast<float>(size) - 1.01F)), Floats(0));
  };
  const Floats u = inside(x, plane.width), v = inside(y, plane.height);
  const Ints column = xsimd::to_int(u), row = xsimd::to_int(v);
  int32_t offsets[kFloats], corners[kFloats];
  (row * Ints(static_cast<int>(plane.stride)) + column).store_unaligned(offsets);
  for (int i = 0; i < kFloats; ++i) {
    const uint8_t *above = plane.data + offsets[i], *below = above + plane.stride;
    corners[i] = static_cast<int32_t>((above[0] | above[1] << 8U) | (below[0] | below[1] * 256U) << 16U);
  }
  const Ints packed = Ints::load_unaligned(corners);
  const auto corner = [&](int index) { return xsimd::to_float((packed >> (8 * index)) & Ints(255)); };
  const Floats across = u - xsimd::to_float(column), down = v - xsimd::to_float(row);
  const Floats top = xsimd::fma(corner(1) - corner(0), across, corner(0));
  const Floats bottom = xsimd::fma(corner(3) - corner(2), across, corner(2));
  return xsimd::fma(bottom - top, down, top);
}

Floats cost_of(const float* profile, const float* terms) {
  Floats values[kProfileLength];
  for (int i = 0; i < kProfileLength; ++i) values[i] = load(profile + i * kLines);
  const auto next = [&] { return load(terms += kLines); };
  Floats cost = load(terms);
  for (int i = 0; i < kProfileLength; ++i) {
    Floats factor = next();
    for (int j = i; j < kProfileLength; ++j) factor = xsimd::fma(next(), values[j], factor);
    cost = xsimd::fma(factor, values[i], cost);
  }
  return cost;
}

}  // namespace

template <Level L>
void Profiles<L>::sample(const image::Plane& plane, const Lines& lines, LineProfiles& out) {
  for (int lane = 0; lane < kLines; lane += kFloats) {
    Floats grey[kSamples];
    for (int i = 0; i < kSamples; ++i) {
      const Floats along(static_cast<float>(i) - (kSamples - 1) / 2.0F);
      grey[i] = bilinear(plane, xsimd::fma(load(lines.dx + lane), along, load(lines.x + lane)),
                         xsimd::fma(load(lines.dy + lane), along, load(lines.y + lane)));
    }
    for (int i = 0; i + 1 < kSamples; ++i) grey[i] = grey[i + 1] - grey[i];
    for (int place = 0; place < kProfilePlaces; ++place) {
      Floats sum(kContrastFloor);
      for (int i = 0; i < kProfileLength; ++i) sum += xsimd::abs(grey[place + i]);
      const Floats scale = Floats(1) / sum;
      for (int i = 0; i < kProfileLength; ++i)
        (grey[place + i] * scale).store_unaligned(out.values[place][i] + lane);
    }
  }
}

template <Level L>
void Profiles<L>::match(const LineProfiles& profiles, const float* terms, LineMatches& out) {
  for (int lane = 0; lane < kLines; lane += kFloats) {
    Floats costs[kProfilePlaces];
    for (int place = 0; place < kProfilePlaces; ++place) {
      costs[place] = cost_of(profiles.values[place][0] + lane, terms + lane);
    }
    Floats least = costs[0], total(0), first(0), second(0);
    for (const Floats& cost : costs) least = xsimd::min(least, cost);
    for (int place = 0; place < kProfilePlaces; ++place) {
      const Floats weight = xsimd::exp(xsimd::max(least - costs[place], Floats(-30)));
      const Floats offset(static_cast<float>(place - kProfileReach));
      total += weight, first += weight * offset, second += weight * offset * offset;
    }
    const Floats mean = first / total;
    mean.store_unaligned(out.offset + lane);
    (second / total - mean * mean).store_unaligned(out.variance + lane);
    costs[kProfileReach].store_unaligned(out.cost + lane);
  }
}

template struct Profiles<kTarget>;

}  // namespace fernface::simd
