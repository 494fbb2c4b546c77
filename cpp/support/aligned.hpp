#pragma once

#include <vector>
#include <xsimd/memory/xsimd_aligned_allocator.hpp>

namespace fernface {

// Starts on a cache line, so that no vector load straddles two.
template <class T>
using AlignedVector = std::vector<T, xsimd::aligned_allocator<T, 64>>;

}  // namespace fernface
