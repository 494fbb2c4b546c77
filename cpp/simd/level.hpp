#pragma once

namespace fernface::simd {

// kBaseline is SSE4.2 on x86-64 and NEON on Arm. kScalar runs the kernels without vector
// instructions, as the reference for tests and benchmarks.
enum class Level { kScalar, kBaseline, kAvx2, kAvx512 };

}  // namespace fernface::simd
