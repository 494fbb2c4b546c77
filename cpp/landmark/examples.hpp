// Training examples for the next stage: an augmented view of a face, and where the stages so far take a
// random start on it.
#pragma once

#include <functional>

#include "fern/samples.hpp"
#include "landmark/augment.hpp"
#include "landmark/cascade.hpp"

namespace fernface::landmark {

// Told the fraction done, on the calling thread. It throws to stop the work.
using Progress = std::function<void(double)>;

struct Sampling {
  int samples = 0;  // a multiple of 64
  int starts_per_view = 4;
  float shape_starts = 0;      // the share of starts that are another face's shape, not the mean
  bool with_failures = false;  // also start on backgrounds, and far from the face
  uint64_t seed = 0;
  int threads = 1;
};

struct Examples {
  fern::Samples pools;
  // [samples][points][2]: the true shape less the fit, in the frame of the mean shape. Infinite without a
  // face.
  std::vector<float> residuals;
};

Examples make_examples(const TrainingSet& set, const Cascade& cascade, const Probes& probes,
                       const Sampling& sampling, const Progress& progress);

}  // namespace fernface::landmark
