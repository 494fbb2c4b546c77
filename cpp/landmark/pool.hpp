// Which pixels a new stage reads, and which pairs of them its ferns may test.
#pragma once

#include "fern/selection.hpp"
#include "landmark/stage.hpp"

namespace fernface::landmark {

struct StageOptions {
  PatchSize patch;
  float radius = 0.1F;
  int ferns = 0;  // a multiple of 64
  int depth = 4;
  int pixels = 0;  // the pool: for kPlanes, a multiple of `ferns`
  int candidates = 64;
  int selection_samples = 8192;
  float shrinkage = 0.1F;
  float prior = 0;          // samples added to each leaf's count, as a share of all
  float leaf_step = 0;      // the unit of a leaf's coefficients, in their standard deviations
  float residual_clip = 0;  // residuals are clipped to this many times their mean; 0 for never
};

// A stage with its pool drawn and room for its tests. For kPlanes, the pool is a window of pixels
// round one landmark for each run of 16 ferns; otherwise it is scattered over all landmarks.
StageData draw_pool(const StageOptions& options, const Features& features, int points, Random& random);

// Pairs for the fern with this index. The stage must outlive the proposal.
fern::Proposal pairs_for(const StageData& stage, const Features& features, int fern);

void set_tests(StageData& stage, int index, const fern::Fern& fern);

}  // namespace fernface::landmark
