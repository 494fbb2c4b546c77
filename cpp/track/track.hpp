// One followed face: its motion, and what it looks like.
#pragma once

#include <vector>

#include "track/look.hpp"
#include "track/motion.hpp"

namespace fernface::track {

// A fit of a track's landmarks on one frame.
struct Sighting {
  std::vector<float> points;
  image::Box box;
  Look look{};
  // Correlations with a slow average of the track's looks, which a passing face spoils little, and with its
  // last.
  float like_usual = 1, like_last = 1;
};

class Track {
 public:
  // `face` is the detection that `points` were fitted to.
  Track(const image::View& frame, const float* points, int count, const detect::Candidate& face);

  const Motion& motion() const { return motion_; }
  const Sighting& seen() const { return seen_; }
  Sighting sight(const image::View& frame, const float* points) const;
  // Both take a sighting made `frames` after the last: of the next frame, and of a face found again.
  void follow(float frames, const Sighting& sighting, bool smooth);
  void resume(float frames, const Sighting& sighting);

 private:
  void remember(const Sighting& sighting);

  Motion motion_;
  Look usual_look_{};
  Sighting seen_;
};

}  // namespace fernface::track
