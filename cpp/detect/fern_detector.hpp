// The default detector. Ferns scan the pyramid; a first network sifts their windows and finds
// each one's roll; a second judges the few that are left, turned upright.
#pragma once

#include "detect/convnet.hpp"
#include "detect/fern_scan.hpp"
#include "detect/suppress.hpp"

namespace fernface::detect {

// The width of a face over its height, before a network has measured it.
constexpr float kUsualAspect = 0.77F;

// A face in its own frame: the box that it would have if it were upright.
struct Candidate {
  float x = 0, y = 0, width = 0, height = 0, roll = 0;
  float log_odds = 0;

  // The upright box round the ellipse that fills that one.
  image::Box box() const;
};

// A network's outputs. Shifts are in face heights along the crop's axes; sizes are logarithms of ratios.
enum Output { kLogOdds, kShiftX, kShiftY, kWidth, kHeight, kTurn };

struct Search {
  double min_size = 0;
  float least_odds = 0;
  int threads = 1;
  // A tracker spreads the pyramid's levels over `parts` frames, and has no use for the faces it knows.
  int part = 0, parts = 1;
  std::vector<image::Box> known;
};

class FernDetector {
 public:
  // With fewer than two networks, the result is what the next one would be given.
  FernDetector(const ScanData& scan, std::vector<ConvNet> networks, float least_first_odds);
  // Best first.
  std::vector<Candidate> detect(const image::View& photo, const Search& search) const;

 private:
  FernScan scan_;
  std::vector<ConvNet> networks_;
  float least_first_odds_;
};

}  // namespace fernface::detect
