// The byte operations that xsimd lacks or spells in several instructions. For kernels only.
// A lane is 16 bytes; a vector has one, two or four.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "simd/target.hpp"

#if defined(FERNFACE_TARGET_AVX512)
#define FERNFACE_X86_OP(name) _mm512_##name
#elif defined(FERNFACE_TARGET_AVX2)
#define FERNFACE_X86_OP(name) _mm256_##name
#elif defined(FERNFACE_TARGET_BASELINE) && XSIMD_WITH_SSE4_2
#define FERNFACE_X86_OP(name) _mm_##name
#elif defined(FERNFACE_TARGET_BASELINE) && XSIMD_WITH_NEON64
#define FERNFACE_NEON
#endif

namespace fernface::simd {
namespace {

using Bytes = Batch<uint8_t>;
using SignedBytes = Batch<int8_t>;
using Words = Batch<int16_t>;
using Ints = Batch<int32_t>;
using Floats = Batch<float>;
constexpr int kBytes = static_cast<int>(Bytes::size);
constexpr int kLanes = kBytes / 16;
constexpr int kFloats = static_cast<int>(Floats::size);

// Emulating byte shuffles lane by lane is many times slower than a plain loop, which would overstate the gain
// from vectors in benchmarks. So at the scalar level the hot kernels run plain loops.
constexpr bool kPlainLoops = kTarget == Level::kScalar;

XSIMD_INLINE int clamped(int value, int low, int high) {
  return value < low ? low : value > high ? high : value;
}

template <class To, class From>
XSIMD_INLINE Batch<To> as(const From& vector) {
  return xsimd::bitwise_cast<To>(vector);
}

template <class T>
XSIMD_INLINE Batch<T> load(const T* from) {
  return Batch<T>::load_unaligned(from);
}

// Lane i comes from base + offsets[i].
XSIMD_INLINE Bytes load_lanes(const uint8_t* base, const int* offsets) {
#if defined(FERNFACE_TARGET_AVX512) || defined(FERNFACE_TARGET_AVX2)
  const auto lane = [&](int i) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(base + offsets[i]));
  };
#ifdef FERNFACE_TARGET_AVX512
  const __m512i low = _mm512_inserti32x4(_mm512_castsi128_si512(lane(0)), lane(1), 1);
  return _mm512_inserti32x4(_mm512_inserti32x4(low, lane(2), 2), lane(3), 3);
#else
  return _mm256_set_m128i(lane(1), lane(0));
#endif
#else
  return load(base + offsets[0]);
#endif
}

// The same 16 bytes in every lane.
XSIMD_INLINE Bytes repeat_lane(const void* from) {
#if defined(FERNFACE_TARGET_AVX512)
  return _mm512_broadcast_i32x4(_mm_loadu_si128(static_cast<const __m128i*>(from)));
#elif defined(FERNFACE_TARGET_AVX2)
  return _mm256_broadcastsi128_si256(_mm_loadu_si128(static_cast<const __m128i*>(from)));
#else
  return load(static_cast<const uint8_t*>(from));
#endif
}

// Within each lane, table[index & 15], or 0 where the index has its top bit set.
XSIMD_INLINE Bytes shuffle_lanes(const Bytes& table, const Bytes& index) {
#if defined(FERNFACE_X86_OP)
  return FERNFACE_X86_OP(shuffle_epi8)(table, index);
#elif defined(FERNFACE_NEON)
  return vqtbl1q_u8(table, index & Bytes(0x8F));
#else
  uint8_t from[16], at[16];
  table.store_unaligned(from);
  index.store_unaligned(at);
  for (uint8_t& i : at) i = i < 128 ? from[i & 15] : 0;
  return load(at);
#endif
}

// Word i is values[2i] * weights[2i] + values[2i + 1] * weights[2i + 1], which must fit.
XSIMD_INLINE Words dot_pairs(const Bytes& values, const SignedBytes& weights) {
#if defined(FERNFACE_X86_OP)
  return FERNFACE_X86_OP(maddubs_epi16)(values, weights);
#else
  const auto v = as<uint16_t>(values);
  const auto low_weights = as<int16_t>(as<uint16_t>(weights) << 8) >> 8;
  return as<int16_t>(v & Batch<uint16_t>(255)) * low_weights +
         as<int16_t>(v >> 8) * (as<int16_t>(weights) >> 8);
#endif
}

// Adds to each int the products of its four bytes of `values`, which are below 128, and of `weights`.
XSIMD_INLINE Ints add_dot_quads(const Ints& sums, const Bytes& values, const SignedBytes& weights) {
#if defined(FERNFACE_TARGET_AVX512) && defined(__GNUC__) && !defined(__clang__)
  // Round the intrinsic, GCC copies each sum out of its register and back.
  __m512i result = sums;
  asm("vpdpbusd %2, %1, %0" : "+v"(result) : "v"(values.data), "v"(weights.data));
  return result;
#elif defined(FERNFACE_TARGET_AVX512)
  return _mm512_dpbusd_epi32(sums, values, weights);
#elif defined(FERNFACE_X86_OP)
  return sums + Ints(FERNFACE_X86_OP(madd_epi16)(dot_pairs(values, weights), Words(1)));
#elif defined(FERNFACE_NEON) && defined(__ARM_FEATURE_DOTPROD)
  return vdotq_s32(sums, as<int8_t>(values), weights);
#elif defined(FERNFACE_NEON)
  const SignedBytes v = as<int8_t>(values);
  return vpadalq_s16(sums,
                     vpaddq_s16(vmull_s8(vget_low_s8(v), vget_low_s8(weights)), vmull_high_s8(v, weights)));
#else
  Ints result = sums;
  for (size_t i = 0; i < 16; ++i) result.data[i / 4] += values.data[i] * weights.data[i];
  return result;
#endif
}

// Stores a byte for each int, which lies in 0..255.
XSIMD_INLINE void store_low_bytes(const Ints& values, uint8_t* to) {
#if defined(FERNFACE_TARGET_AVX512)
  _mm_storeu_si128(reinterpret_cast<__m128i*>(to), _mm512_cvtepi32_epi8(values));
#elif defined(FERNFACE_TARGET_AVX2)
  const __m128i words = _mm_packs_epi32(_mm256_castsi256_si128(values), _mm256_extracti128_si256(values, 1));
  _mm_storel_epi64(reinterpret_cast<__m128i*>(to), _mm_packus_epi16(words, words));
#else
  static constexpr uint8_t kLowBytes[16] = {0, 4, 8, 12};
  uint8_t bytes[16];
  shuffle_lanes(as<uint8_t>(values), load(kLowBytes)).store_unaligned(bytes);
  std::memcpy(to, bytes, 4);
#endif
}

// The words of `first`, then those of `second`, clamped to bytes.
XSIMD_INLINE Bytes narrow(const Words& first, const Words& second) {
#if defined(FERNFACE_TARGET_AVX512)
  return _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7),
                                  _mm512_packus_epi16(first, second));
#elif defined(FERNFACE_TARGET_AVX2)
  return _mm256_permute4x64_epi64(_mm256_packus_epi16(first, second), 0xD8);
#elif defined(FERNFACE_X86_OP)
  return _mm_packus_epi16(first, second);
#elif defined(FERNFACE_NEON)
  return vcombine_u8(vqmovun_s16(first), vqmovun_s16(second));
#else
  int16_t words[16];
  uint8_t bytes[16];
  first.store_unaligned(words);
  second.store_unaligned(words + 8);
  for (int i = 0; i < 16; ++i)
    bytes[i] = static_cast<uint8_t>(words[i] < 0 ? 0 : words[i] > 255 ? 255 : words[i]);
  return load(bytes);
#endif
}

// Within each lane, the bytes of the low (or high) halves of a and b in turn.
template <bool kHigh>
XSIMD_INLINE Bytes zip_lanes(const Bytes& a, const Bytes& b) {
#if defined(FERNFACE_X86_OP)
  return kHigh ? FERNFACE_X86_OP(unpackhi_epi8)(a, b) : FERNFACE_X86_OP(unpacklo_epi8)(a, b);
#else
  return kHigh ? xsimd::zip_hi(a, b) : xsimd::zip_lo(a, b);
#endif
}

// a - b, clamped to -128..127.
XSIMD_INLINE SignedBytes clamped_difference(const SignedBytes& a, const SignedBytes& b) {
#if defined(FERNFACE_X86_OP) || defined(FERNFACE_NEON)
  return xsimd::ssub(a, b);
#else
  int8_t x[16], y[16];
  a.store_unaligned(x);
  b.store_unaligned(y);
  for (int i = 0; i < 16; ++i) {
    const int difference = x[i] - y[i];
    x[i] = static_cast<int8_t>(difference < -128 ? -128 : difference > 127 ? 127 : difference);
  }
  return load(x);
#endif
}

// A fern's leaf numbers after one more test.
XSIMD_INLINE SignedBytes with_outcome(const SignedBytes& codes, const SignedBytes& values,
                                      const SignedBytes& thresholds) {
  return xsimd::incr_if(codes + codes, values > thresholds);
}

}  // namespace
}  // namespace fernface::simd
