#include "simd/filters.hpp"

#include <cstdlib>
#include <cstring>

#include "simd/byte_ops.hpp"

namespace fernface::simd {
namespace {

// target[i] = op(a[i], b[i], c[i]), touching nothing past `count`.
template <class Op>
XSIMD_INLINE void combine(const uint8_t* a, const uint8_t* b, const uint8_t* c, int count, uint8_t* target,
                          Op op) {
  if (count < kBytes) {
    uint8_t out[kBytes];
    op(load(a), load(b), load(c)).store_unaligned(out);
    std::memcpy(target, out, count);
    return;
  }
  const auto at = [&](int i) { op(load(a + i), load(b + i), load(c + i)).store_unaligned(target + i); };
  // Stores that straddle cache lines cost twice as much.
  const auto misaligned = static_cast<int>(-reinterpret_cast<uintptr_t>(target) % kBytes);
  at(0);
  for (int i = misaligned; i + kBytes <= count; i += kBytes) at(i);
  at(count - kBytes);
}

// At the two ends, the centre stands in for the neighbour that is missing.
template <class Op>
XSIMD_INLINE void with_neighbours(const uint8_t* source, int offset, int count, uint8_t* target, Op op) {
  const int last = count - offset;
  combine(source, source, source + offset, offset, target, op);
  combine(source, source + offset, source + 2 * offset, last - offset, target + offset, op);
  combine(source + last - offset, source + last, source + last, offset, target + last, op);
}

XSIMD_INLINE Bytes doubled(const Bytes& value) { return xsimd::sadd(value, value); }
XSIMD_INLINE Bytes gap(const Bytes& a, const Bytes& b) { return xsimd::max(a, b) - xsimd::min(a, b); }

}  // namespace

template <Level L>
void Filters<L>::smooth(const uint8_t* source, int offset, int count, uint8_t* target) {
  if constexpr (kPlainLoops) {
    for (int i = 0; i < count; ++i) {
      const int around = source[i < offset ? i : i - offset] + source[i + offset < count ? i + offset : i];
      target[i] = ((around >> 1) + source[i] + 1) >> 1;
    }
    return;
  }
  with_neighbours(source, offset, count, target,
                  [](const Bytes& before, const Bytes& centre, const Bytes& after) {
                    // One average rounds down and one up, so that repeated smoothing does not brighten.
                    return xsimd::avgr(~xsimd::avgr(~before, ~after), centre);
                  });
}

template <Level L>
void Filters<L>::distance(const uint8_t* first, const uint8_t* second, int count, uint8_t* target) {
  if constexpr (kPlainLoops) {
    for (int i = 0; i < count; ++i) target[i] = clamped(2 * std::abs(first[i] - second[i]), 0, 255);
    return;
  }
  combine(first, second, second, count, target,
          [](const Bytes& a, const Bytes& b, const Bytes&) { return doubled(gap(a, b)); });
}

template <Level L>
void Filters<L>::normalise(const uint8_t* source, const uint8_t* mean, const uint8_t* contrast, float gain,
                           float floor, int count, uint8_t* target) {
  if constexpr (kPlainLoops) {
    for (int i = 0, factor = 0; i < count; ++i) {
      if (i % 2 == 0)
        factor = clamped(static_cast<int>(16 * gain / (static_cast<float>(contrast[i]) + floor)), 0, 127);
      target[i] = clamped(128 + ((source[i] - mean[i]) * factor >> 4), 0, 255);
    }
    return;
  }
  // Contrast is smooth, so two neighbours share one division. Factors are in 16ths and fit 7 bits.
  const auto factor = [=](const Ints& energy) {
    return xsimd::to_int(xsimd::min(Floats(16 * gain) / (xsimd::to_float(energy) + floor), Floats(127)));
  };
  combine(source, mean, contrast, count, target,
          [&](const Bytes& value, const Bytes& centre, const Bytes& energy) {
            const Ints quads = as<int32_t>(energy), low_byte(255);
            const Words factors =
                as<int16_t>(factor(quads & low_byte) | factor((quads >> 16) & low_byte) << 16);
            const auto scaled = [&](const Words& weights) {
              const Words change =
                  (dot_pairs(value, as<int8_t>(weights)) - dot_pairs(centre, as<int8_t>(weights))) >> 4;
              return as<uint16_t>(xsimd::clip(change + Words(128), Words(0), Words(255)));
            };
            return as<uint8_t>(scaled(factors) | scaled(factors << 8) << 8);
          });
}

template <Level L>
void Filters<L>::pool_cells(const uint8_t* row, int width, int area, uint8_t* cells) {
  if constexpr (kPlainLoops) {
    const int offsets[] = {1, width, width + 1, width - 1};
    for (const uint8_t* end = row + width; row < end; row += 2, ++cells) {
      cells[0] = (row[0] + row[1] + row[width] + row[width + 1]) >> 2;
      for (int plane = 0; plane < 4; ++plane) {
        const auto edge = [&](int at) {
          return std::abs(row[at + offsets[plane]] - row[at - offsets[plane]]);
        };
        cells[(plane + 1) * area] = clamped((edge(0) + edge(1) + edge(width) + edge(width + 1)) >> 1, 0, 255);
      }
    }
    return;
  }
  const SignedBytes ones(1);
  for (int x = 0; x < width; x += 2 * kBytes) {
    const auto pool = [&](int plane, int shift, auto value) {
      const auto sums = [&](const uint8_t* at) {
        return dot_pairs(value(at), ones) + dot_pairs(value(at + width), ones);
      };
      narrow(sums(row + x) >> shift, sums(row + x + kBytes) >> shift)
          .store_unaligned(cells + plane * area + x / 2);
    };
    pool(0, 2, [](const uint8_t* at) { return load(at); });
    int plane = 0;
    for (const int offset : {1, width, width + 1, width - 1}) {
      pool(++plane, 1, [=](const uint8_t* at) { return gap(load(at + offset), load(at - offset)); });
    }
  }
}

template <Level L>
void Filters<L>::logarithm(int count, uint8_t* values) {
  // Three tables of growing pitch cover the range; each is too high outside its own part.
  static constexpr uint8_t kByOnes[16] = {0, 11, 19, 26, 32, 37, 41, 45, 49, 52, 55, 58, 60, 63, 65, 255};
  static constexpr uint8_t kByFours[16] = {67, 67, 67,  67,  72,  79,  84,  89,
                                           94, 98, 101, 105, 108, 111, 113, 255};
  static constexpr uint8_t kBySixteens[16] = {116, 116, 116, 116, 121, 128, 134, 140,
                                              144, 149, 153, 156, 159, 162, 165, 167};
  if constexpr (kPlainLoops) {
    for (uint8_t* v = values; v < values + count; ++v)
      *v = 128 ^ (*v < 15 ? kByOnes[*v] : *v < 60 ? kByFours[*v / 4] : kBySixteens[*v / 16]);
    return;
  }
  const Bytes ones = repeat_lane(kByOnes), fours = repeat_lane(kByFours), sixteens = repeat_lane(kBySixteens),
              last(15);
  for (int i = 0; i < count; i += kBytes) {
    const Bytes value = load(values + i);
    const Bytes quarter = as<uint8_t>(as<uint16_t>(value) >> 2) & Bytes(63);
    const Bytes sixteenth = as<uint8_t>(as<uint16_t>(value) >> 4) & last;
    const Bytes low = xsimd::min(shuffle_lanes(ones, xsimd::min(value, last)),
                                 shuffle_lanes(fours, xsimd::min(quarter, last)));
    (xsimd::min(low, shuffle_lanes(sixteens, sixteenth)) ^ Bytes(128)).store_unaligned(values + i);
  }
}

template <Level L>
void Filters<L>::make_signed(int count, uint8_t* values) {
  if constexpr (kPlainLoops) {
    for (int i = 0; i < count; ++i) values[i] ^= 128;
    return;
  }
  for (int i = 0; i < count; i += kBytes) (load(values + i) ^ Bytes(128)).store_unaligned(values + i);
}

template <Level L>
void Filters<L>::sobel(const uint8_t* __restrict source, int width, int count, uint8_t* __restrict along_x,
                       uint8_t* __restrict along_y) {
  for (int i = width + 1; i < count - width - 1; ++i) {
    const uint8_t *above = source + i - width, *here = source + i, *below = source + i + width;
    const int falling = below[1] - above[-1], climbing = above[1] - below[-1];
    along_x[i] = static_cast<uint8_t>((1024 + falling + climbing + 2 * (here[1] - here[-1])) >> 3);
    along_y[i] = static_cast<uint8_t>((1024 + falling - climbing + 2 * (below[0] - above[0])) >> 3);
  }
}

template <Level L>
void Filters<L>::mix_terms(const uint8_t* __restrict grey, const uint8_t* __restrict along_x,
                           const uint8_t* __restrict along_y, int width, int ring, const MsrWeights& weights,
                           int count, uint8_t* __restrict target) {
  const auto [pixel, region, gradient] = weights;
  for (int i = ring * (width + 1); i < count - ring * (width + 1); ++i) {
    const uint8_t *above = grey + i - ring * width, *here = grey + i, *below = grey + i + ring * width;
    const int around = above[-ring] + above[0] + above[ring] + here[-ring] + here[ring] + below[-ring] +
                       below[0] + below[ring];
    const int dx = along_x[i] - 128, dy = along_y[i] - 128;
    const auto mixed =
        static_cast<int>(pixel * static_cast<float>(here[0]) + region / 8 * static_cast<float>(around) +
                         4 * gradient * xsimd::sqrt(static_cast<float>(dx * dx + dy * dy)));
    target[i] = static_cast<uint8_t>(mixed < 255 ? mixed : 255);
  }
}

template struct Filters<kTarget>;

}  // namespace fernface::simd
