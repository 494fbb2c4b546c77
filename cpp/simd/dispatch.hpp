// Run-time choice between the builds of the kernels in simd/kernels/.
//
// A header in simd/ declares a group of kernels as `template <Level> struct Group`; its source in
// simd/kernels/ defines them and ends with `template struct Group<kTarget>;`.
#pragma once

#include <string>
#include <vector>

#include "simd/level.hpp"

namespace fernface::simd {

// The best level that this processor runs, unless set_level chose another.
Level level();
std::string level_name();
// The names that set_level accepts on this processor, from the plainest up.
std::vector<std::string> available_levels();
void set_level(const std::string& name);

// Calls body(Group<level()>{}).
template <template <Level> class Group, class Body>
decltype(auto) dispatch(Body&& body) {
  switch (level()) {
#ifdef FERNFACE_X86
    case Level::kAvx512:
      return body(Group<Level::kAvx512>{});
    case Level::kAvx2:
      return body(Group<Level::kAvx2>{});
#endif
    case Level::kScalar:
      return body(Group<Level::kScalar>{});
    default:
      return body(Group<Level::kBaseline>{});
  }
}

}  // namespace fernface::simd

// FERNFACE_KERNEL(Filters, blur(source, target)) runs simd::Filters<level()>::blur.
#define FERNFACE_KERNEL(Group, ...) \
  ::fernface::simd::dispatch<::fernface::simd::Group>([&](auto group) { return group.__VA_ARGS__; })
