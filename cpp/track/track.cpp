#include "track/track.hpp"

#include "support/require.hpp"

namespace fernface::track {
namespace {

constexpr float kLookGain = 0.05F;

template <class Values>
auto as_vector(Values& look) {
  return Eigen::VectorXf::Map(look.data(), static_cast<Eigen::Index>(look.size()));
}

}  // namespace

Track::Track(const image::View& frame, const float* points, int count, const detect::Candidate& face)
    : motion_(points, count, face) {
  seen_ = sight(frame, points);
  usual_look_ = seen_.look;
}

Sighting Track::sight(const image::View& frame, const float* points) const {
  const Look look = look_at(frame, motion_.pose(points));
  return {{points, points + 2 * motion_.count()},
          motion_.box(points),
          look,
          as_vector(look).dot(as_vector(usual_look_)),
          as_vector(look).dot(as_vector(seen_.look))};
}

void Track::follow(float frames, const Sighting& sighting, bool smooth) {
  remember(sighting);
  std::vector<float> filtered = sighting.points;
  motion_.update(frames, filtered.data());
  if (smooth) seen_.box = motion_.box(filtered.data()), seen_.points = std::move(filtered);
}

void Track::resume(float frames, const Sighting& sighting) {
  remember(sighting);
  motion_.jump(frames, sighting.points.data());
}

void Track::remember(const Sighting& sighting) {
  require(sighting.points.size() == seen_.points.size(), "a sighting must come from this track");
  seen_ = sighting;
  as_vector(usual_look_) += kLookGain * as_vector(sighting.look);
  as_vector(usual_look_).normalize();
}

}  // namespace fernface::track
