// The instruction set that a file in simd/kernels/ is being built for. Include it there only.
//
// The linker merges inline functions across builds, so kernels keep their helpers in an unnamed
// namespace and use neither Eigen nor the standard containers.
#pragma once

#ifdef FERNFACE_TARGET_SCALAR
#define XSIMD_WITH_EMULATED 1
#endif

#include <xsimd/xsimd.hpp>

#include "simd/level.hpp"

namespace fernface::simd {
namespace {

#if defined(FERNFACE_TARGET_SCALAR)
constexpr Level kTarget = Level::kScalar;
using Arch = xsimd::emulated<128>;
#elif defined(FERNFACE_TARGET_AVX512)
constexpr Level kTarget = Level::kAvx512;
using Arch = xsimd::avx512bw;
#elif defined(FERNFACE_TARGET_AVX2)
constexpr Level kTarget = Level::kAvx2;
using Arch = xsimd::fma3<xsimd::avx2>;
#else
constexpr Level kTarget = Level::kBaseline;
using Arch = xsimd::default_arch;
#endif

template <class T>
using Batch = xsimd::batch<T, Arch>;

}  // namespace
}  // namespace fernface::simd
