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

// Large pages, where the system grants them, save most of the page faults and address translations.
inline void prefer_large_pages([[maybe_unused]] uint8_t* start, [[maybe_unused]] size_t size) {
#ifdef MADV_HUGEPAGE
  const size_t skipped = -reinterpret_cast<uintptr_t>(start) % kLargePage;
  if (size > skipped + kLargePage) madvise(start + skipped, size - skipped, MADV_HUGEPAGE);
#endif
}

// An empty table with room for `size` bytes that will be read at random.
inline LargeTable reserve_large_table(size_t size) {
  LargeTable table;
  table.reserve((size + kLargePage - 1) / kLargePage * kLargePage);
  prefer_large_pages(table.data(), table.capacity());
  return table;
}

}  // namespace fernface
