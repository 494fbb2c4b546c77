// One tracked face: its motion model and its appearance model. Python's Tracker decides which observation
// belongs to which track.
#pragma once

#include <vector>

#include "track/appearance.hpp"
#include "track/motion.hpp"

namespace fernface::track {

// A fit of a track's landmarks on one frame.
struct Observation {
  std::vector<float> points;
  image::Box box;
  Appearance appearance{};
  // Correlations with the track's running mean appearance, which a brief occlusion changes little, and with
  // its last appearance.
  float similarity_to_mean = 1, similarity_to_last = 1;
};

class Track {
 public:
  // `face` is the detection that `points` were fitted to.
  Track(const image::View& frame, const float* points, int count, const detect::Candidate& face);

  const Motion& motion() const { return motion_; }
  const Observation& last() const { return last_; }
  // Measures a fit against this track, and changes nothing.
  Observation observe(const image::View& frame, const float* points) const;
  // Both accept an observation made `frames` after the last. `follow` is for an unbroken track, and filters
  // it. `resume` is for a face found again, and restarts the filter.
  void follow(float frames, const Observation& observation, bool smooth);
  void resume(float frames, const Observation& observation);

 private:
  void record(const Observation& observation);

  Motion motion_;
  Appearance mean_appearance_{};
  Observation last_;
};

}  // namespace fernface::track
