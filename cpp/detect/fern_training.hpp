// The per-pixel and per-fern parts of training the fern detector.
#pragma once

#include <functional>

#include "detect/fern_scan.hpp"

namespace fernface::detect {

// The side of the crop, at kWindowFace, from which central_window takes a window's pool.
constexpr int kWindowCropSide = 64;
void central_window(const image::Plane& crop, int8_t* pool);

// Appends the pools of the windows that pass the scan and overlap none of `faces`, each with the
// chance `share`, and at most `most`. Gives the number that there were to choose from.
int64_t mine_windows(const FernScan& scan, const image::View& photo, double min_size,
                     const std::vector<image::Box>& faces, float share, int most, Random& random,
                     std::vector<int8_t>& pools);

struct Boosting {
  int groups = 0;  // of ferns, to add
  float loss = 0;  // the share of faces that each group's least score may reject
  float shrinkage = 0;
  int candidates = 0;  // tried for each test
  uint64_t seed = 0;
};

// `pools` holds a window for each label, in random order, and a multiple of 64 of them.
void add_ferns(ScanData& data, const int8_t* pools, const std::vector<float>& labels,
               const Boosting& boosting, const std::function<void(double)>& progress);

}  // namespace fernface::detect
