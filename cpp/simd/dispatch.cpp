#include "simd/dispatch.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <xsimd/config/xsimd_cpuid.hpp>

#include "support/require.hpp"

namespace fernface::simd {
namespace {

constexpr std::array<const char*, 4> kNames = {"scalar", "baseline", "avx2", "avx512"};

Level best_level() noexcept {
#ifdef FERNFACE_X86
  const auto has = xsimd::available_architectures();
  if (has.avx512vbmi && has.avx512vnni_bw && has.avx512dq) return Level::kAvx512;
  if (has.fma3_avx2) return Level::kAvx2;
  if (!has.sse4_2) return Level::kScalar;
#endif
  return Level::kBaseline;
}

std::atomic<Level> current{best_level()};

}  // namespace

Level level() { return current.load(std::memory_order_relaxed); }

std::string level_name() { return kNames[static_cast<size_t>(level())]; }

std::vector<std::string> available_levels() {
  return {kNames.begin(), kNames.begin() + static_cast<int>(best_level()) + 1};
}

void set_level(const std::string& name) {
  const auto names = available_levels();
  const auto found = std::find(names.begin(), names.end(), name);
  require(found != names.end(), "this processor has no SIMD level '", name, "'; its best is ", names.back());
  current = static_cast<Level>(found - names.begin());
}

}  // namespace fernface::simd
