#include "simd/shapes.hpp"

#include <cstring>

#include "simd/byte_ops.hpp"
#include "simd/ferns.hpp"
#include "support/prefetch.hpp"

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

// Writes the offsets into the patch of `count` probes, from `first` on.
XSIMD_INLINE void place(const ProbePlacement& placement, int first, int count, int32_t* offsets) {
  const uint16_t* anchors = placement.anchors + first;
  const float *shape = placement.shape, a = placement.a, b = placement.b;
  const int size = placement.size;
  const Ints low(kProbeMargin), high(size - 1 - kProbeMargin);
  const Ints origin(half_plane_start(0, size)), pitch = Ints(half_plane_start(1, size)) - origin;
  for (int i = 0; i < count; i += kFloats) {
    Floats x(shape[2 * anchors[i]]), y(shape[2 * anchors[i] + 1]);
    if (!placement.shared_anchors) {
      float xs[kFloats], ys[kFloats];
      for (int j = 0; j < kFloats; ++j)
        xs[j] = shape[2 * anchors[i + j]], ys[j] = shape[2 * anchors[i + j] + 1];
      x = load(xs), y = load(ys);
    }
    const Ints probe = as<int32_t>(load(placement.probes + first + i));
    const Floats dx = xsimd::to_float(probe >> 24),
                 dy = xsimd::to_float(as<int32_t>(as<uint32_t>(probe) << 8) >> 24);
    const auto inside = [&](const Floats& at) {
      return xsimd::min(xsimd::max(xsimd::to_int(at), low), high);
    };
    const Ints column = inside(x + dx * a - dy * b), row = inside(y + dx * b + dy * a),
               plane = probe & Ints(255);
    const Ints on_half = plane * pitch + origin + (row >> 1) * Ints(size / 2) + (column >> 1);
    xsimd::select(plane == Ints(0), row * Ints(size) + column, on_half).store_unaligned(offsets + i);
  }
}

XSIMD_INLINE void pick(const uint8_t* bytes, const int32_t* at, int count, uint8_t flip, int8_t* out) {
  // Single loads beat the gather instructions, and gathering eight in a register saves stores.
  for (int i = 0; i < count; i += 8) {
    uint64_t eight = 0;
    for (int j = 0; j < 8; ++j) eight |= static_cast<uint64_t>(bytes[at[i + j]]) << (8 * j);
    eight ^= 0x0101010101010101ULL * flip;
    std::memcpy(out + i, &eight, 8);
  }
}

// The codes of the kFernBlock ferns from `block` on, whose rows of the pool are given.
XSIMD_INLINE void test_block(const int8_t* pool, const WindowFerns& ferns, int block, int8_t* codes) {
  const int end = ferns.depth * ferns.count;
  for (int i = 0; kPlainLoops && i < kFernBlock; ++i) {
    const auto pixel = [&](int slot) { return pool[slot / 16 * kFernBlock + (i & -16) + slot % 16]; };
    int code = 0;
    for (int at = block + i; at < end; at += ferns.count) {
      const int value = clamped(pixel(ferns.first[at]) - pixel(ferns.second[at]), -128, 127);
      code = 2 * code + (value > ferns.thresholds[at] ? 1 : 0);
    }
    codes[block + i] = static_cast<int8_t>(code);
  }
  for (int i = 0; !kPlainLoops && i < kFernBlock; i += kBytes) {
    const auto look_up = [&](Bytes slots) {
      Bytes found(0);
      for (int table = 0; table < ferns.tables; ++table, slots -= Bytes(16)) {
        // Adding 0x70 sets the top bit of every slot outside this table.
        found |=
            shuffle_lanes(as<uint8_t>(load(pool + table * kFernBlock + i)), xsimd::sadd(slots, Bytes(0x70)));
      }
      return as<int8_t>(found);
    };
    SignedBytes code(0);
    for (int at = block + i; at < end; at += ferns.count) {
      const SignedBytes values =
          clamped_difference(look_up(load(ferns.first + at)), look_up(load(ferns.second + at)));
      code = with_outcome(code, values, load(ferns.thresholds + at));
    }
    code.store_unaligned(codes + block + i);
  }
}

}  // namespace

template <Level L>
void Shapes<L>::place_probes(const ProbePlacement& placement, int32_t* offsets) {
  place(placement, 0, placement.count, offsets);
}

template <Level L>
void Shapes<L>::pick_bytes(const uint8_t* bytes, const int32_t* at, int count, uint8_t flip, int8_t* out) {
  pick(bytes, at, count, flip, out);
}

// A software pipeline, since the leaves do not fit the nearer caches. Each block of ferns has its probes
// placed, its pixels read, its tests run and its leaves prefetched on successive turns, so the prefetches
// overlap the work on later blocks.
template <Level L>
void Shapes<L>::test_windows(const ProbePlacement& given, const uint8_t* planes, const WindowFerns& tests,
                             int8_t* codes) {
  const ProbePlacement placement = given;
  const WindowFerns ferns = tests;
  constexpr int kPool = WindowFerns::kMaxTables * kFernBlock;
  alignas(64) int32_t offsets[2][kPool];
  alignas(64) int8_t pools[2][kPool];
  const int blocks = ferns.count / kFernBlock;
  for (int turn = 0; turn < blocks + 3; ++turn) {
    const auto due = [&](int delay) { return turn >= delay && turn < blocks + delay; };
    const auto fetch = [&](int half) {
      const int first = (turn - 3) * kFernBlock + half * kFernBlock / 2;
      if (!due(3) || ferns.leaves == nullptr) return;
      for (int f = first; f < first + kFernBlock / 2; ++f)
        prefetch(ferns.leaves + ((f << ferns.depth) + codes[f]) * kLeafBytes);
    };
    fetch(0);
    for (int table = 0; due(0) && table < ferns.tables; ++table)
      place(placement, table * ferns.count + turn * kFernBlock, kFernBlock,
            offsets[turn % 2] + table * kFernBlock);
    if (due(2)) test_block(pools[turn % 2], ferns, (turn - 2) * kFernBlock, codes);
    fetch(1);
    if (due(1)) pick(planes, offsets[1 - turn % 2], ferns.tables * kFernBlock, 128, pools[1 - turn % 2]);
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
void Shapes<L>::expand(const float* coefficients, int count, const int8_t* basis, int length, float* out) {
  for (int i = 0; i < length; i += kFloats) {
    Floats sums[4] = {Floats(0), Floats(0), Floats(0), Floats(0)};
    for (int c = 0; c < count; c += 4) {
      const auto quads = as<uint32_t>(load(basis + c * length + 4 * i));
      for (int k = 0; k < 4; ++k)
        sums[k] =
            sums[k] + Floats(coefficients[c + k]) * xsimd::to_float(as<int32_t>(quads << (24 - 8 * k)) >> 24);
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
