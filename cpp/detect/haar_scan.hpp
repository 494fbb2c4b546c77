// Slides a cascade over an image. Scales, steps and interpolation are those of OpenCV's
// detectMultiScale, so that a cascade accepts the same windows here as there.
#pragma once

#include <vector>

#include "detect/grouping.hpp"
#include "detect/haar_cascade.hpp"
#include "image/view.hpp"

namespace fernface::detect {

struct ScanOptions {
  float min_height = 0;  // of a window, in pixels
  double scale_factor = 1.1;
  bool skin_only = false;
  int threads = 1;
};

// Every accepted window, in an order that does not depend on the threads.
std::vector<Window> scan(const HaarCascade& cascade, const image::View& image, const ScanOptions& options);

}  // namespace fernface::detect
