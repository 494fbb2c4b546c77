// The per-pixel and per-fern parts of training the fern scan: hard negative mining, and boosting with a
// rejection threshold after each group of ferns.
#pragma once

#include <functional>

#include "detect/fern_scan.hpp"

namespace fernface::detect {

// The side in pixels of the crops that central_window takes, whose face is kWindowFace high.
constexpr int kWindowCropSide = 64;
// Writes the pool of the window at the centre of a crop.
void central_window(const image::Plane& crop, int8_t* pool);

// Hard negative mining. Of the windows that pass the scan and overlap none of `faces`, keeps each with the
// probability `keep_chance`, up to `max_windows`, and appends their pools. Returns how many there were to
// choose from.
int64_t mine_windows(const FernScan& scan, const image::View& photo, double min_size,
                     const std::vector<image::Box>& faces, float keep_chance, int max_windows, Random& random,
                     std::vector<int8_t>& pools);

struct Boosting {
  int groups = 0;       // of ferns, to add
  float miss_rate = 0;  // the share of faces that each group may reject
  float shrinkage = 0;
  int candidates = 0;  // tried for each test
  uint64_t seed = 0;
};

// `pools` holds a window for each label, in random order, and a multiple of 64 of them.
void add_ferns(ScanData& data, const int8_t* pools, const std::vector<float>& labels,
               const Boosting& boosting, const std::function<void(double)>& progress);

}  // namespace fernface::detect
