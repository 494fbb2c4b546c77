#include "simd/resample.hpp"

#include <cstring>

#include "simd/byte_ops.hpp"

namespace fernface::simd {
namespace {

// Weights in 128ths, and what is added to the sum.
struct Mix {
  int red, green, blue, offset;
};
// ITU-R BT.601, in the order of image::Component.
constexpr Mix kMixes[] = {{38, 75, 15, 0}, {90, -75, -15, 128}, {-38, -75, 113, 128}};

SignedBytes weight_pair(int first, int second) {
  return as<int8_t>(Words(static_cast<int16_t>((first & 255) | (second & 255) << 8)));
}

// Eight pixels of kStride bytes lie in two 16-byte reads; these shuffles pair up their channels.
template <int kStride>
struct ChannelPicks {
  static constexpr int kSecondRead = 8 * kStride - 16;
  uint8_t front[2][16] = {}, back[2][16] = {};  // channels 0 and 1; channel 2
  int lanes[4] = {0, 8 * kStride, 16 * kStride, 24 * kStride};

  constexpr ChannelPicks() {
    for (int read = 0; read < 2; ++read) {
      for (int i = 0; i < 16; ++i) {
        const int at = i / 2 * kStride - read * kSecondRead;
        const bool here = i / 8 == read;
        front[read][i] = static_cast<uint8_t>(here ? at + i % 2 : 128);
        back[read][i] = static_cast<uint8_t>(here && i % 2 == 0 ? at + 2 : 128);
      }
    }
  }
};

// `count` is at least one vector; the last one overlaps its neighbour to stay inside the row.
template <int kStride>
void mix_packed(const uint8_t* pixels, const Mix& mix, bool reversed, int count, uint8_t* out) {
  static constexpr ChannelPicks<kStride> kPicks;
  const Bytes front0 = repeat_lane(kPicks.front[0]), front1 = repeat_lane(kPicks.front[1]);
  const Bytes back0 = repeat_lane(kPicks.back[0]), back1 = repeat_lane(kPicks.back[1]);
  const SignedBytes front_weights = weight_pair(reversed ? mix.blue : mix.red, mix.green);
  const SignedBytes back_weights = weight_pair(reversed ? mix.red : mix.blue, 0);
  const Words offset(static_cast<int16_t>(mix.offset));
  const auto half = [&](const uint8_t* from) {
    const Bytes a = load_lanes(from, kPicks.lanes), b = load_lanes(from + kPicks.kSecondRead, kPicks.lanes);
    return ((dot_pairs(shuffle_lanes(a, front0) | shuffle_lanes(b, front1), front_weights) +
             dot_pairs(shuffle_lanes(a, back0) | shuffle_lanes(b, back1), back_weights) + Words(64)) >>
            7) +
           offset;
  };
  for (int next = 0; next < count; next += kBytes) {
    const int i = next + kBytes <= count ? next : count - kBytes;
    narrow(half(pixels + i * kStride), half(pixels + (i + kBytes / 2) * kStride)).store_unaligned(out + i);
  }
}

}  // namespace

template <Level L>
void Resample<L>::grey_row(const image::View& image, int x, int y, int count, uint8_t* out,
                           image::Component component) {
  const Mix mix = kMixes[static_cast<int>(component)];
  const uint8_t* pixels = image.data + y * image.row_stride + x * image.pixel_stride;
  const std::ptrdiff_t step = image.pixel_stride, channel = image.channel_stride;
  if (image.channels == 1) {
    if (component != image::Component::kLuma) return static_cast<void>(std::memset(out, mix.offset, count));
    if (step == 1) return static_cast<void>(std::memcpy(out, pixels, count));
    for (int i = 0; i < count; ++i) out[i] = pixels[i * step];
    return;
  }
  int done = 0;
  if (!kPlainLoops && (channel == 1 || channel == -1) && (step == 3 || step == 4)) {
    const auto mix_row = step == 3 ? mix_packed<3> : mix_packed<4>;
    const uint8_t* lowest = channel == 1 ? pixels : pixels - 2;
    // The fourth byte of the last pixel may lie outside the array.
    done = step == 3 ? count : count - 1;
    if (done >= kBytes) {
      mix_row(lowest, mix, channel == -1, done, out);
    } else {
      uint8_t given[4 * kBytes] = {}, mixed[kBytes];
      std::memcpy(given, lowest, done * step);
      mix_row(given, mix, channel == -1, kBytes, mixed);
      std::memcpy(out, mixed, done);
    }
  }
  for (int i = done; i < count; ++i) {
    const uint8_t* p = pixels + i * step;
    const int value =
        ((mix.red * p[0] + mix.green * p[channel] + mix.blue * p[2 * channel] + 64) >> 7) + mix.offset;
    out[i] = static_cast<uint8_t>(clamped(value, 0, 255));
  }
}

template <Level L>
void Resample<L>::average_rows(const uint8_t* first, const uint8_t* second, int count, uint8_t* out) {
  if constexpr (kPlainLoops) {
    for (int i = 0; i < count; ++i) out[i] = (first[i] + second[i] + 1) >> 1;
    return;
  }
  for (int i = 0; i < count; i += kBytes)
    xsimd::avgr(load(first + i), load(second + i)).store_unaligned(out + i);
}

template <Level L>
void Resample<L>::halve_row(const uint8_t* row, int count, uint8_t* out) {
  if constexpr (kPlainLoops) {
    for (int i = 0; i < count; ++i) out[i] = (row[2 * i] + row[2 * i + 1]) >> 1;
    return;
  }
  const SignedBytes ones(1);
  for (int i = 0; i < count; i += kBytes) {
    narrow(dot_pairs(load(row + 2 * i), ones) >> 1, dot_pairs(load(row + 2 * i + kBytes), ones) >> 1)
        .store_unaligned(out + i);
  }
}

template <Level L>
void Resample<L>::enlarge(const image::Plane& source, const image::Plane& target) {
  const auto [to, width, height, stride] = target;
  for (int y = 0; y < height; ++y) {
    const uint8_t* row = source.data + y / 2 * source.stride;
    uint8_t* out = to + y * stride;
    for (int x = 0; kPlainLoops && x < width; ++x) out[x] = row[x / 2];
    for (int x = 0; !kPlainLoops && x < width; x += kBytes) {
      const Bytes pixels = load(row + x / 2);
      xsimd::zip_lo(pixels, pixels).store_unaligned(out + x);
    }
  }
}

template <Level L>
void Resample<L>::halve(const image::Plane& source, const image::Plane& target) {
  const auto [to, width, height, stride] = target;
  const SignedBytes ones(1);
  for (int y = 0; y < height; ++y) {
    const uint8_t *above = source.data + 2 * y * source.stride, *below = above + source.stride;
    uint8_t* out = to + y * stride;
    for (int x = 0; kPlainLoops && x < width; ++x)
      out[x] = (above[2 * x] + above[2 * x + 1] + below[2 * x] + below[2 * x + 1] + 2) >> 2;
    const auto means = [&](int at) {
      return (dot_pairs(load(above + at), ones) + dot_pairs(load(below + at), ones) + Words(2)) >> 2;
    };
    for (int x = 0; !kPlainLoops && x < width; x += kBytes)
      narrow(means(2 * x), means(2 * x + kBytes)).store_unaligned(out + x);
  }
}

template <Level L>
void Resample<L>::blend_rows(const uint8_t* first, const uint8_t* second, int weight, int count,
                             uint8_t* out) {
  if constexpr (kPlainLoops) {
    for (int i = 0; i < count; ++i) out[i] = (first[i] * (64 - weight) + second[i] * weight + 32) >> 6;
    return;
  }
  const SignedBytes even = weight_pair(64 - weight, 0), even_second = weight_pair(weight, 0);
  const SignedBytes odd = weight_pair(0, 64 - weight), odd_second = weight_pair(0, weight);
  for (int i = 0; i < count; i += kBytes) {
    const Bytes a = load(first + i), b = load(second + i);
    const Words low = (dot_pairs(a, even) + dot_pairs(b, even_second) + Words(32)) >> 6;
    const Words high = (dot_pairs(a, odd) + dot_pairs(b, odd_second) + Words(32)) >> 6;
    as<uint8_t>(as<uint16_t>(low) | as<uint16_t>(high) << 8).store_unaligned(out + i);
  }
}

template <Level L>
void Resample<L>::sample_rows(const image::Plane& source, const RowTaps& taps, double start, double shear,
                              const image::Plane& target) {
  const auto [group_starts, positions, count] = taps;
  for (int y = 0; y < target.height; ++y) {
    const auto shift = static_cast<int>((start + shear * y) * (1 << RowTaps::kFractionBits) + 0.5);
    const uint8_t* row = source.data + y * source.stride + (shift >> RowTaps::kFractionBits);
    const Words fraction(static_cast<int16_t>(shift & ((1 << RowTaps::kFractionBits) - 1)));
    const auto half = [&, starts = group_starts, from = positions](int i) {
      const Words at = load(from + i) + fraction;
      const Words pairs = (at >> RowTaps::kFractionBits) * Words(0x101) + Words(0x100);
      const Words weights = ((at >> 1) & Words(63)) * Words(255) + Words(64);
      const Bytes picked = shuffle_lanes(load_lanes(row, starts + i / 8), as<uint8_t>(pairs));
      return (dot_pairs(picked, as<int8_t>(weights)) + Words(32)) >> 6;
    };
    uint8_t* out = target.data + y * target.stride;
    for (int i = 0; kPlainLoops && i < count; ++i) {
      const int at = positions[i] + (shift & ((1 << RowTaps::kFractionBits) - 1)), weight = (at >> 1) & 63;
      const uint8_t* pair = row + group_starts[i / 8] + (at >> RowTaps::kFractionBits);
      out[i] = (pair[0] * (64 - weight) + pair[1] * weight + 32) >> 6;
    }
    for (int i = 0; !kPlainLoops && i < count; i += kBytes)
      narrow(half(i), half(i + kBytes / 2)).store_unaligned(out + i);
  }
}

template <Level L>
void Resample<L>::transpose(const image::Plane& source, const image::Plane& target) {
  const auto [from, width, height, from_stride] = source;
  uint8_t* const to = target.data;
  const std::ptrdiff_t to_stride = target.stride;
  if constexpr (kPlainLoops) {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) to[x * to_stride + y] = from[y * from_stride + x];
    }
    return;
  }
  for (int y = 0; y < height; y += 16) {
    for (int x = 0; x < width; x += kBytes) {
      Bytes rows[16], zipped[16];
      for (int i = 0; i < 16; ++i) rows[i] = load(from + (y + i) * from_stride + x);
      // Four perfect shuffles turn each 16 x 16 block.
      for (int round = 0; round < 4; ++round) {
        for (int i = 0; i < 8; ++i) {
          zipped[2 * i] = zip_lanes<false>(rows[i], rows[i + 8]);
          zipped[2 * i + 1] = zip_lanes<true>(rows[i], rows[i + 8]);
        }
        for (int i = 0; i < 16; ++i) rows[i] = zipped[i];
      }
      alignas(64) uint8_t turned[16][kBytes];
      for (int i = 0; i < 16; ++i) rows[i].store_aligned(turned[i]);
      for (int lane = 0; lane < kBytes && x + lane < width; lane += 16) {
        for (int i = 0; i < 16; ++i) std::memcpy(to + (x + lane + i) * to_stride + y, turned[i] + lane, 16);
      }
    }
  }
}

template struct Resample<kTarget>;

}  // namespace fernface::simd
