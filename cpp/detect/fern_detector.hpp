// The default detector: a cascade in three steps, whose networks have the roles of the first two in MTCNN
// (Zhang et al. 2016).
//
//   1. A soft cascade of ferns scans every window of an image pyramid (fern_scan.hpp).
//   2. The proposal net rejects most of the windows that pass, and regresses the box and roll of the rest.
//   3. The refinement net scores each remaining candidate, turned upright, and regresses its box again.
//
// Non-maximum suppression follows each step.
#pragma once

#include "detect/convnet.hpp"
#include "detect/fern_scan.hpp"
#include "detect/nms.hpp"

namespace fernface::detect {

// The width of a face over its height, before a network has measured it.
constexpr float kMeanAspect = 0.77F;

// A rotated box: its centre, its size before rotation, and its clockwise roll in radians.
struct Candidate {
  float x = 0, y = 0, width = 0, height = 0, roll = 0;
  float logit = 0;

  // The axis-aligned box round the ellipse that fills the rotated box.
  image::Box box() const;
};

// A network's outputs. Shifts are in face heights along the crop's axes, sizes are logarithms of ratios, and
// the turn is in radians.
enum Output { kLogit, kShiftX, kShiftY, kWidth, kHeight, kTurn };

struct SearchOptions {
  double min_size = 0;
  float min_logit = 0;
  int threads = 1;
  // A tracker spreads one scan over several frames: this call takes every `slices`th pyramid level, starting
  // at `slice`. Windows on the `known` faces are skipped.
  int slice = 0, slices = 1;
  std::vector<image::Box> known;
};

class FernDetector {
 public:
  // `networks` is the proposal net, then the refinement net. Training leaves out the later ones, to mine hard
  // negatives for them. Proposals below `min_proposal_logit` are rejected.
  FernDetector(const ScanData& scan, std::vector<ConvNet> networks, float min_proposal_logit);
  // Best first.
  std::vector<Candidate> detect(const image::View& photo, const SearchOptions& search) const;

 private:
  FernScan scan_;
  std::vector<ConvNet> networks_;
  float min_proposal_logit_;
};

}  // namespace fernface::detect
