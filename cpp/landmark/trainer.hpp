// Trains the next stage of a cascade. The result depends on the seed, and not on the threads.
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

// The judge of a finished cascade.
StageData train_judge(const TrainingSet& set, const Cascade& cascade, StageOptions options, Sampling sampling,
                      const Progress& progress);

}  // namespace fernface::landmark
