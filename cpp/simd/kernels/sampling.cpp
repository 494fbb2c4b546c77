#include "simd/sampling.hpp"

#include <cstring>

#include "simd/byte_ops.hpp"

namespace fernface::simd {
namespace {

using Unsigned = Batch<uint32_t>;
using Longs = Batch<uint64_t>;
using Shorts = Batch<uint16_t>;

// Pixels pass each step in runs: taps that are stored one by one and loaded as a vector at once
// would stall the processor. Plain loads are no slower than gather instructions, and portable.
constexpr int kRun = 128;

struct Run {
  alignas(64) int32_t offset[kRun];
  // Weights of 0..256, in both halves of a word. `inside` is the share that a black border leaves.
  alignas(64) uint32_t across[kRun], down[kRun], inside[kRun];
  bool meets_border;
  // Colour: a pixel's left and right taps, as [upper or lower row][even or odd pixel].
  alignas(64) uint64_t pairs[2][2][kRun / 2];
  alignas(64) uint32_t taps[kRun];  // grey: all four
};

XSIMD_INLINE void store_weight(Ints weight, uint32_t* to) {
  as<uint32_t>(weight | (weight << 16)).store_aligned(to);
}

XSIMD_INLINE Floats within(Floats value, int most) {
  return xsimd::min(xsimd::select(value > 0.F, value, Floats(0.F)), Floats(static_cast<float>(most)));
}

// The whole part of a coordinate. Its 256ths go to `weight`.
XSIMD_INLINE Ints split(Floats position, int size, uint32_t* weight) {
  const Ints fixed = xsimd::to_int(position * 256.F + 0.5F);
  const Ints whole = xsimd::min(fixed >> 8, Ints(size > 1 ? size - 2 : 0));
  store_weight(fixed - (whole << 8), weight);
  return whole;
}

XSIMD_INLINE void locate(const Texels& texels, const float* xs, const float* ys, int at, Run& run) {
  const Floats x = load(xs) * texels.scale_x + texels.shift_x, y = load(ys) * texels.scale_y + texels.shift_y;
  const Floats near_x = within(x, texels.width - 1), near_y = within(y, texels.height - 1);
  const Ints column = split(near_x, texels.width, run.across + at);
  const Ints row = split(near_y, texels.height, run.down + at);
  (row * texels.stride + column * texels.channels).store_aligned(run.offset + at);
  Ints inside(256);
  if (texels.black_border && xsimd::any((x != near_x) | (y != near_y))) {
    const Floats share = within(1.F - xsimd::abs(x - near_x), 1) * within(1.F - xsimd::abs(y - near_y), 1);
    inside = xsimd::to_int(share * 256.F + 0.5F);
    run.meets_border = true;
  }
  store_weight(inside, run.inside + at);
}

Shorts shorts(const uint32_t* words) { return as<uint16_t>(Unsigned::load_aligned(words)); }

Shorts mix(Shorts from, Shorts to, Shorts weight) {
  return ((from << 8) + (to - from) * weight + Shorts(128)) >> 8;
}

XSIMD_INLINE Shorts mix_rows(Shorts upper, Shorts lower, const Run& run, int at) {
  const Shorts mixed = mix(upper, lower, shorts(run.down + at));
  return run.meets_border ? mix(Shorts(0), mixed, shorts(run.inside + at)) : mixed;
}

void sample_colour(const Texels& texels, Run& run, int count, int padded, uint8_t* out) {
  // Eight bytes are read for six. The spare two follow the upper taps and precede the lower, so they too
  // lie in the image.
  const uint8_t *upper = texels.data, *lower = upper + texels.stride - 2;
  for (std::ptrdiff_t i = 0; i < padded / 2; ++i) {
    const int32_t even = run.offset[2 * i], odd = run.offset[2 * i + 1];
    std::memcpy(&run.pairs[0][0][i], upper + even, 8);
    std::memcpy(&run.pairs[1][0][i], lower + even, 8);
    std::memcpy(&run.pairs[0][1][i], upper + odd, 8);
    std::memcpy(&run.pairs[1][1][i], lower + odd, 8);
  }
  const Longs first(0xFFFFFF);
  uint64_t* results = run.pairs[0][0];  // two pixels in six bytes
  for (int i = 0; i < padded; i += kFloats) {
    const Shorts across = shorts(run.across + i), low(255);
    Shorts red_blue[2], green[2];
    for (int row = 0; row < 2; ++row) {
      const Longs even = Longs::load_aligned(run.pairs[row][0] + i / 2) >> (16 * row);
      const Longs odd = Longs::load_aligned(run.pairs[row][1] + i / 2) >> (16 * row);
      const Shorts left = as<uint16_t>((even & first) | (odd << 32));
      const Shorts right = as<uint16_t>(((even >> 24) & first) | ((odd << 8) & (first << 32)));
      red_blue[row] = mix(left & low, right & low, across);
      green[row] = mix(left >> 8, right >> 8, across);
    }
    const Shorts mixed =
        mix_rows(red_blue[0], red_blue[1], run, i) | (mix_rows(green[0], green[1], run, i) << 8);
    const Longs both = as<uint64_t>(mixed);
    ((both & first) | ((both >> 32) << 24)).store_aligned(results + i / 2);
  }
  for (; count > 2; count -= 2, out += 6) std::memcpy(out, results++, 8);
  std::memcpy(out, results, 3);
  if (count == 2) std::memcpy(out, results, 6);
}

void sample_grey(const Texels& texels, Run& run, int count, int padded, uint8_t* out) {
  const uint8_t *upper = texels.data, *lower = upper + texels.stride;
  for (int i = 0; i < padded; ++i) {
    uint16_t above, below;
    std::memcpy(&above, upper + run.offset[i], 2);
    std::memcpy(&below, lower + run.offset[i], 2);
    run.taps[i] = above | uint32_t{below} << 16;
  }
  for (int i = 0; i < padded; i += kFloats) {
    const Shorts taps = shorts(run.taps + i);
    const Shorts rows = mix(taps & Shorts(255), taps >> 8, shorts(run.across + i));
    const Shorts below = as<uint16_t>(as<uint32_t>(rows) >> 16);
    as<uint32_t>(mix_rows(rows, below, run, i)).store_aligned(run.taps + i);
  }
  for (int i = 0; i < count; ++i) out[i] = static_cast<uint8_t>(run.taps[i]);
}

template <int kChannels>
void pick(const uint8_t* __restrict means, int pixels, std::ptrdiff_t run, uint8_t* __restrict out) {
  for (std::ptrdiff_t i = 0; i < pixels; ++i) {
    std::memcpy(out + i * kChannels, means + i * run * kChannels, kChannels == 1 ? 1 : 4);
  }
}

}  // namespace

template <Level kLevel>
void Sampling<kLevel>::bilinear(const Texels& texels, const float* x, const float* y, int count,
                                uint8_t* out) {
  Run run;
  for (; count > 0; count -= kRun, x += kRun, y += kRun) {
    const int length = count < kRun ? count : kRun;
    int done = 0;
    run.meets_border = false;
    for (; done + kFloats <= length; done += kFloats) locate(texels, x + done, y + done, done, run);
    if (done < length) {
      float last_x[kFloats] = {}, last_y[kFloats] = {};
      std::memcpy(last_x, x + done, (length - done) * sizeof(float));
      std::memcpy(last_y, y + done, (length - done) * sizeof(float));
      locate(texels, last_x, last_y, done, run);
      done += kFloats;
    }
    (texels.channels == 1 ? sample_grey : sample_colour)(texels, run, length, done, out);
    out += std::ptrdiff_t{length} * texels.channels;
    if (length < kRun) return;
  }
}

template <Level kLevel>
void Sampling<kLevel>::ramp(float start, float step, int count, float* out) {
  for (int i = 0; i < count; ++i) out[i] = start + static_cast<float>(i) * step;
}

template <Level kLevel>
void Sampling<kLevel>::nearer_ramps(const float* starts, const float* steps, int count, float* x, float* y,
                                    float* depth) {
  constexpr float kCounting[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  const Floats x0(starts[0]), y0(starts[1]), z0(starts[2]), dx(steps[0]), dy(steps[1]), dz(steps[2]);
  Floats index = Floats::load_unaligned(kCounting);
  for (int i = 0; i < count; i += kFloats, index += kFloats) {
    const Floats z = z0 + index * dz, before = Floats::load_unaligned(depth + i);
    const auto shows = (z < before) & (index < static_cast<float>(count));
    xsimd::select(shows, z, before).store_unaligned(depth + i);
    xsimd::select(shows, x0 + index * dx, Floats::load_unaligned(x + i)).store_unaligned(x + i);
    xsimd::select(shows, y0 + index * dy, Floats::load_unaligned(y + i)).store_unaligned(y + i);
  }
}

template <Level kLevel>
int Sampling<kLevel>::count_finite(const float* values, int count) {
  int i = 0;
  while (i < count && xsimd::all(Floats::load_unaligned(values + i) < HUGE_VALF)) i += kFloats;
  while (i < count && values[i] != HUGE_VALF) ++i;
  return i < count ? i : count;
}

template <Level kLevel>
void Sampling<kLevel>::accumulate(const uint8_t* __restrict row, int count, uint32_t* __restrict sums) {
  for (int i = 0; i < count; ++i) sums[i] += row[i];
}

template <Level kLevel>
void Sampling<kLevel>::average_runs(uint32_t* sums, int pixels, int run, int channels, float scale,
                                    uint8_t* __restrict spare, uint8_t* out) {
  // A mean at every position vectorises, and one at every run-th does not.
  const int count = ((pixels - 1) * run + 1) * channels;
  for (int i = 0; i < count; i += kFloats) {
    Floats total(0.F);
    for (std::ptrdiff_t k = 0; k < run; ++k) {
      total += xsimd::to_float(as<int32_t>(Unsigned::load_unaligned(sums + i + k * channels)));
    }
    as<uint32_t>(xsimd::to_int(total * scale + 0.5F)).store_unaligned(sums + i);
  }
  for (int i = 0; i < count; ++i) spare[i] = static_cast<uint8_t>(sums[i]);
  (channels == 1 ? pick<1> : pick<3>)(spare, pixels, run, out);
}

template <Level kLevel>
void Sampling<kLevel>::smooth(const uint8_t* before, const uint8_t* middle, const uint8_t* after, int side,
                              int count, uint8_t* __restrict out) {
  const auto outer = static_cast<uint16_t>(side), inner = static_cast<uint16_t>(256 - 2 * side);
  for (int i = 0; i < count; ++i) {
    out[i] = static_cast<uint16_t>(outer * (before[i] + after[i]) + inner * middle[i] + 128) >> 8;
  }
}

template struct Sampling<kTarget>;

}  // namespace fernface::simd
