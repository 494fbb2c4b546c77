#include "track/track.hpp"

#include "support/require.hpp"

namespace fernface::track {
namespace {

// The weight of each new frame in the running mean.
constexpr float kAppearanceGain = 0.05F;

template <class Values>
auto as_vector(Values& appearance) {
  return Eigen::VectorXf::Map(appearance.data(), static_cast<Eigen::Index>(appearance.size()));
}

}  // namespace

Track::Track(const image::View& frame, const float* points, int count, const detect::Candidate& face)
    : motion_(points, count, face) {
  last_ = observe(frame, points);
  mean_appearance_ = last_.appearance;
}

Observation Track::observe(const image::View& frame, const float* points) const {
  const Appearance appearance = appearance_of(frame, motion_.pose(points));
  return {{points, points + 2 * motion_.count()},
          motion_.box(points),
          appearance,
          as_vector(appearance).dot(as_vector(mean_appearance_)),
          as_vector(appearance).dot(as_vector(last_.appearance))};
}

void Track::follow(float frames, const Observation& observation, bool smooth) {
  record(observation);
  std::vector<float> filtered = observation.points;
  motion_.update(frames, filtered.data());
  if (smooth) last_.box = motion_.box(filtered.data()), last_.points = std::move(filtered);
}

void Track::resume(float frames, const Observation& observation) {
  record(observation);
  motion_.jump(frames, observation.points.data());
}

void Track::record(const Observation& observation) {
  require(observation.points.size() == last_.points.size(), "an observation must come from this track");
  last_ = observation;
  as_vector(mean_appearance_) += kAppearanceGain * as_vector(observation.appearance);
  as_vector(mean_appearance_).normalize();
}

}  // namespace fernface::track
