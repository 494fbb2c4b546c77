// The inner loops of the area-filter detector.
#pragma once

#include <cstddef>
#include <cstdint>

#include "simd/level.hpp"

namespace fernface::simd {

// The number of axes in a stage, which is also the most classes of points. A descriptor's length is a
// multiple of it.
constexpr int kAreaLanes = 16;
constexpr int kGateAxes = 4;  // per block

constexpr int kStageTerms = 4;
// Descriptors go through each step together, so that the step's weights stay in the cache.
constexpr int kAreaBlock = 128;

// A projection has a row of weights for each value of a descriptor, then a row of offsets. In a stage,
// rows of factors for 1, z, |z| and z^2 follow, where z is the coordinate on an axis. All those terms add
// to a point's weight, which must be positive after every stage.
struct PointModel {
  int length;  // of a descriptor
  int classes, gate_blocks, stages;
  const float* gate;      // [block][row][axis][class]: every class's first stage, run together
  const float* cascades;  // [class][stage][row][axis]
  const float* heads;     // [class][row][point x, point y, part x, part y, log scale, unused]
};

// Offsets are in pixels from the edge pixel that was classified.
struct PointPrediction {
  float weight, point_x, point_y, part_x, part_y, log_scale;
  int point_class, edge;
};

template <Level>
struct Area {
  // Means of the squares whose top left corners are sums[0], sums[1], ...
  static void square_means(const uint32_t* sums, std::ptrdiff_t stride, int side, int count, float* means);
  // Sobel's gradient as twice |gx| + |gy|, plus 1 where it runs more across than down.
  static void gradients(const uint8_t* pixels, std::ptrdiff_t stride, int count, int16_t* codes);
  // The codes of at least `least` that peak along their gradient; 0 for the others.
  static void thin(const int16_t* codes, std::ptrdiff_t stride, int count, int16_t least, int16_t* edges);
  // For each of `count` centres, the means at these offsets, less their average and divided by their
  // contrast.
  static void describe(const float* means, const int32_t* centres, int count, const int32_t* offsets,
                       int length, float* descriptors);
  // Lists the classes that accept each of up to kAreaBlock descriptors.
  static int classify(const PointModel& model, const float* descriptors, int count,
                      PointPrediction* predictions);
};

}  // namespace fernface::simd
