#pragma once

#include <cstdint>
#include <vector>
#include <xsimd/memory/xsimd_aligned_allocator.hpp>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace fernface {

constexpr size_t kLargePage = size_t{2} << 20;
using LargeTable = std::vector<uint8_t, xsimd::aligned_allocator<uint8_t, kLargePage>>;

// An empty table with room for `size` bytes that will be read at random. Large pages, where the
// system grants them, save most of the address translations.
inline LargeTable reserve_large_table(size_t size) {
  LargeTable table;
  table.reserve((size + kLargePage - 1) / kLargePage * kLargePage);
#ifdef MADV_HUGEPAGE
  if (size > kLargePage) madvise(table.data(), table.capacity(), MADV_HUGEPAGE);
#endif
  return table;
}

}  // namespace fernface
