// Kernels of the Active Shape Model: grey-level profiles, searched along short lines.
#pragma once

#include "image/plane.hpp"
#include "simd/level.hpp"

namespace fernface::simd {

constexpr int kProfileLength = 11;  // differences of grey, one pixel apart
constexpr int kProfileReach = 4;    // a profile slides this many pixels either way
constexpr int kProfilePlaces = 2 * kProfileReach + 1;
// A cost is quadratic in the profile: a constant, then for each value its own factor and those of
// its products with itself and the values after it.
constexpr int kProfileTerms = 1 + kProfileLength + kProfileLength * (kProfileLength + 1) / 2;
// Lines are handled this many at a time, one in each lane.
constexpr int kLines = 16;

struct Lines {
  float x[kLines], y[kLines];    // the middle, in pixels
  float dx[kLines], dy[kLines];  // a unit step along the line
};

struct LineProfiles {
  float values[kProfilePlaces][kProfileLength][kLines];
};

struct LineMatches {
  float offset[kLines], variance[kLines];  // of the place, with each weighted by exp(-cost)
  float cost[kLines];                      // at the middle
};

template <Level>
struct Profiles {
  // The profile at each place, divided by the sum of its magnitudes. The plane is at least 2 x 2.
  static void sample(const image::Plane& plane, const Lines& lines, LineProfiles& out);
  // `terms` is [kProfileTerms][kLines].
  static void match(const LineProfiles& profiles, const float* terms, LineMatches& out);
};

}  // namespace fernface::simd
