#include "simd/shapes.hpp"

#include <cstring>

#include "simd/byte_ops.hpp"

namespace fernface::simd {
namespace {

// A leaf is narrower than an AVX-512 vector.
#ifdef FERNFACE_TARGET_AVX512
using LeafPart = xsimd::batch<uint16_t, xsimd::avx2>;
#else
using LeafPart = Batch<uint16_t>;
#endif
constexpr int kPartWords = static_cast<int>(LeafPart::size), kLeafWords = kLeafBytes / 2;
constexpr int kResidualVectors = kCoefficients / kFloats;

}  // namespace

template <Level L>
void Shapes<L>::place_probes(const ProbePlacement& placement, int32_t* offsets) {
  const auto [probes, anchors, count, shared_anchors, shape, a, b, size] = placement;
  const Floats low(kProbeMargin), high(static_cast<float>(size - 1 - kProbeMargin));
  // Comparisons, unlike min and max, send NaN to the margin on every instruction set.
  const auto inside = [&](const Floats& at) {
    return xsimd::to_int(xsimd::select(at > low, xsimd::min(at, high), low) + Floats(0.5F));
  };
  const Ints origin(half_plane_start(0, size)), pitch = Ints(half_plane_start(1, size)) - origin;
  for (int i = 0; i < count; i += kFloats) {
    Floats x(shape[2 * anchors[i]]), y(shape[2 * anchors[i] + 1]);
    if (!shared_anchors) {
      float xs[kFloats], ys[kFloats];
      for (int j = 0; j < kFloats; ++j)
        xs[j] = shape[2 * anchors[i + j]], ys[j] = shape[2 * anchors[i + j] + 1];
      x = load(xs), y = load(ys);
    }
    const Ints probe = as<int32_t>(load(probes + i));
    const Floats dx = xsimd::to_float((probe & Ints(255)) - Ints(128));
    const Floats dy = xsimd::to_float(((probe >> 8) & Ints(255)) - Ints(128));
    const Ints column = inside(x + dx * a - dy * b), row = inside(y + dx * b + dy * a), plane = probe >> 16;
    const Ints on_half = plane * pitch + origin + (row >> 1) * Ints(size / 2) + (column >> 1);
    xsimd::select(plane == Ints(0), row * Ints(size) + column, on_half).store_unaligned(offsets + i);
  }
}

template <Level L>
void Shapes<L>::pick_bytes(const uint8_t* bytes, const int32_t* at, int count, uint8_t flip, int8_t* out) {
  // Single loads beat the gather instructions, and gathering eight in a register saves stores.
  for (int i = 0; i < count; i += 8) {
    uint64_t eight = 0;
    for (int j = 0; j < 8; ++j) eight |= static_cast<uint64_t>(bytes[at[i + j]]) << (8 * j);
    eight ^= 0x0101010101010101ULL * flip;
    std::memcpy(out + i, &eight, 8);
  }
}

template <Level L>
void Shapes<L>::pick_words(const uint32_t* words, const int32_t* at, int count, uint32_t* out) {
  for (int i = 0; i < count; ++i) out[i] = words[at[i]];
}

template <Level L>
void Shapes<L>::sum_leaves(const uint8_t* leaves, const int8_t* codes, int ferns, int depth,
                           float* coefficients) {
  if constexpr (kPlainLoops) {
    int sums[kCoefficients] = {};
    for (int f = 0; f < ferns; ++f) {
      const uint8_t* leaf = leaves + ((f << depth) + codes[f]) * kLeafBytes;
      for (int i = 0; i < kLeafBytes; ++i) sums[i] += leaf[i] & 15, sums[kLeafBytes + i] += leaf[i] >> 4;
    }
    for (int c = 0; c < kCoefficients; ++c) coefficients[c] = static_cast<float>(sums[c] - 8 * ferns);
    return;
  }
  // Words add four nibbles at once. 16 ferns fit the bytes of a word, and 4096 fit whole words.
  constexpr int kGroup = 16, kParts = kLeafWords / kPartWords;
  const LeafPart nibbles(0x0F0F), low_byte(255);
  LeafPart totals[kParts][4];
  for (auto& part : totals) part[0] = part[1] = part[2] = part[3] = LeafPart(0);
  for (int group = 0; group < ferns; group += kGroup) {
    LeafPart whole[kParts], high[kParts];
    for (int p = 0; p < kParts; ++p) whole[p] = high[p] = LeafPart(0);
    for (int f = group; f < group + kGroup; ++f) {
#ifdef __GNUC__
      // The leaves outgrow the nearer caches, and the processor does not look this far ahead itself.
      if (const int next = f + 96; next < ferns)
        __builtin_prefetch(leaves + ((next << depth) + codes[next]) * kLeafBytes);
#endif
      const auto* leaf = reinterpret_cast<const uint16_t*>(leaves) + ((f << depth) + codes[f]) * kLeafWords;
      for (int p = 0; p < kParts; ++p) {
        const LeafPart packed = LeafPart::load_unaligned(leaf + p * kPartWords);
        whole[p] += packed;
        high[p] += (packed >> 4) & nibbles;
      }
    }
    for (int p = 0; p < kParts; ++p) {
      const LeafPart low = whole[p] - (high[p] << 4);
      totals[p][0] += low & low_byte, totals[p][1] += low >> 8;
      totals[p][2] += high[p] & low_byte, totals[p][3] += high[p] >> 8;
    }
  }
  for (int p = 0; p < kParts; ++p) {
    for (int k = 0; k < 4; ++k) {
      uint16_t sums[kPartWords];
      totals[p][k].store_unaligned(sums);
      float* out = coefficients + k / 2 * kLeafBytes + 2 * p * kPartWords + k % 2;
      for (int w = 0; w < kPartWords; ++w) out[2 * w] = static_cast<float>(sums[w] - 8 * ferns);
    }
  }
}

template <Level L>
void Shapes<L>::expand(const float* coefficients, const float* basis, int length, float* out) {
  constexpr int kChains = 4;
  for (int i = 0; i < length; i += kFloats) {
    Floats sums[kChains] = {Floats(0), Floats(0), Floats(0), Floats(0)};
    for (int c = 0; c < kCoefficients; c += kChains) {
      for (int k = 0; k < kChains; ++k) {
        sums[k] = sums[k] + Floats(coefficients[c + k]) * load(basis + (c + k) * length + i);
      }
    }
    ((sums[0] + sums[1]) + (sums[2] + sums[3])).store_unaligned(out + i);
  }
}

template <Level L>
void Shapes<L>::add_to_leaves(const float* residuals, int count, const int8_t* rows, int stride, int ferns,
                              int depth, float* sums) {
  for (int i = 0; i < count; ++i, residuals += kCoefficients) {
    Floats residual[kResidualVectors];
    for (int v = 0; v < kResidualVectors; ++v) residual[v] = load(residuals + v * kFloats);
    for (int f = 0; f < ferns; ++f) {
      float* sum = sums + ((f << depth) + rows[f * stride + i]) * kCoefficients;
      for (int v = 0; v < kResidualVectors; ++v) {
        (load(sum + v * kFloats) + residual[v]).store_unaligned(sum + v * kFloats);
      }
    }
  }
}

template <Level L>
void Shapes<L>::subtract_leaves(float* residuals, int count, const int8_t* rows, int stride, int ferns,
                                int depth, const float* steps) {
  for (int i = 0; i < count; ++i, residuals += kCoefficients) {
    Floats residual[kResidualVectors];
    for (int v = 0; v < kResidualVectors; ++v) residual[v] = load(residuals + v * kFloats);
    for (int f = 0; f < ferns; ++f) {
      const float* step = steps + ((f << depth) + rows[f * stride + i]) * kCoefficients;
      for (int v = 0; v < kResidualVectors; ++v) residual[v] -= load(step + v * kFloats);
    }
    for (int v = 0; v < kResidualVectors; ++v) residual[v].store_unaligned(residuals + v * kFloats);
  }
}

template <Level L>
void Shapes<L>::project(const float* residuals, int count, const float* direction, float* out) {
  for (int i = 0; i < count; ++i, residuals += kCoefficients) {
    Floats sum(0);
    for (int c = 0; c < kCoefficients; c += kFloats)
      sum = xsimd::fma(load(residuals + c), load(direction + c), sum);
    out[i] = xsimd::reduce_add(sum);
  }
}

template struct Shapes<kTarget>;

}  // namespace fernface::simd
