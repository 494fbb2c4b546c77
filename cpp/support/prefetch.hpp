#pragma once

#include <cstddef>
#include <cstdint>

#if defined(_MSC_VER) && defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace fernface {
namespace {

// Asks for the cache lines of `count` bytes that will soon be read.
inline void prefetch([[maybe_unused]] const void* from, std::ptrdiff_t count = 1) {
  for (std::ptrdiff_t i = 0; i < count; i += 64) {
#if defined(__GNUC__)
    __builtin_prefetch(static_cast<const char*>(from) + i);
    asm volatile("");  // or GCC removes a function that only prefetches
#elif defined(_MSC_VER) && defined(_M_X64)
    _mm_prefetch(static_cast<const char*>(from) + i, _MM_HINT_T0);
#endif
  }
}

}  // namespace
}  // namespace fernface
