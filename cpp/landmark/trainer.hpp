// Trains the next stage of a cascade by gradient boosting: each fern is fitted to the residuals that those
// before it leave (Cao et al. 2014). The result depends on the seed, and not on the threads.
#pragma once

#include "landmark/examples.hpp"
#include "landmark/pool.hpp"

namespace fernface::landmark {

struct TrainedStage {
  StageData data;
  float error = 0;  // of the examples before this stage: mean point distance in face sizes
};

TrainedStage train_stage(const TrainingSet& set, const Cascade& cascade, const StageOptions& options,
                         const Sampling& sampling, const Progress& progress);

// The confidence model of a finished cascade, trained on its good and failed fits.
StageData train_confidence(const TrainingSet& set, const Cascade& cascade, StageOptions options,
                           Sampling sampling, const Progress& progress);

}  // namespace fernface::landmark
