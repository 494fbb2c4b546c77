#include "track/motion.hpp"

#include <algorithm>

#include "support/require.hpp"

namespace fernface::track {
namespace {

using Eigen::Matrix2Xf;
using Eigen::Vector2f;
using geometry::Similarity;

// The gain per frame while the face is still.
constexpr float kRestingGain = 0.07F;
// The gain is about one half for a change of this many times the noise: of the whole head, and of one point.
constexpr float kHeadChange = 2.5F, kPointChange = 4;
// The range of the noise estimate and its first value, in face heights.
constexpr float kMinNoise = 0.001F, kInitialNoise = 0.005F, kMaxNoise = 0.008F;
// The share of the prediction's error that goes into the velocity, and the share of the velocity that is left
// after a frame at rest.
constexpr float kVelocityGain = 0.6F, kRestingDrag = 0.6F;
// A step of more face heights a frame than this is a jump, and resets the velocity.
constexpr float kMaxSpeed = 0.2F;
// A face this many face heights from its prediction has moved suddenly.
constexpr float kSuddenMove = 0.02F;

// Rises steeply from `resting` to 1 as `change` passes 1. `change` is a squared distance, in units of the one
// that has half gain.
template <class T>
T gain(const T& change, float resting) {
  const T steep = change * change * change;
  return (steep + resting) / (steep + 1);
}

Matrix2Xf moved(const Similarity& map, const Matrix2Xf& points) {
  Matrix2Xf result(2, points.cols());
  map.apply(points.data(), points.cols(), result.data());
  return result;
}

Matrix2Xf fitted_to(const Matrix2Xf& target, const Matrix2Xf& points) {
  return moved(geometry::fit_similarity(points.data(), target.data(), points.cols()), points);
}

}  // namespace

Motion::Motion(const float* points, int count, const detect::Candidate& face)
    : shape_(Matrix2Xf::Map(points, 2, count)),
      unit_shape_(moved(Similarity::polar(face.height, face.roll, {face.x, face.y}).inverse(), shape_)),
      aspect_(face.width / face.height),
      last_measured_(shape_),
      noise_(kInitialNoise) {
  require(count >= 2 && pose(points).scale() > 0, "a track needs a face with a size");
}

Similarity Motion::pose(const float* points) const {
  return geometry::fit_similarity(unit_shape_.data(), points, count());
}

image::Box Motion::box(const float* points) const {
  const Similarity at = pose(points);
  const auto height = static_cast<float>(at.scale());
  return detect::Candidate{static_cast<float>(at.tx), static_cast<float>(at.ty), height * aspect_, height,
                           static_cast<float>(at.angle())}
      .box();
}

void Motion::predict(float frames, float* points) const {
  Matrix2Xf::Map(points, 2, count()) = shape_.colwise() + velocity_ * frames;
}

void Motion::update(float frames, float* points) {
  const Matrix2Xf measured = Matrix2Xf::Map(points, 2, count()),
                  expected = shape_.colwise() + velocity_ * frames;
  const auto height = static_cast<float>(pose(points).scale());

  // Most points hold still against the head most of the time, so the median change is the noise.
  Eigen::ArrayXf changes = (measured - fitted_to(measured, last_measured_)).colwise().squaredNorm();
  std::nth_element(changes.begin(), changes.begin() + count() / 2, changes.end());
  const float measured_noise = std::sqrt(changes[count() / 2]) / height;
  noise_ = std::clamp(noise_ + (measured_noise < noise_ ? 0.1F : 0.05F) * (measured_noise - noise_),
                      kMinNoise, kMaxNoise);
  last_measured_ = measured;
  const float noise = noise_ * height;
  // The first frames of a track get the gain of a plain mean, and so do those after a sudden move.
  const bool sudden = (measured - expected).rowwise().mean().norm() > kSuddenMove * height;
  updates_ = sudden ? 0 : std::min(updates_ + 1, 1000);
  const float resting =
      std::max(1 - std::pow(1 - kRestingGain, frames), 1.F / static_cast<float>(updates_ + 1));

  const Matrix2Xf followed = fitted_to(measured, expected), head = followed - expected,
                  own = measured - followed;
  const float head_change = head.colwise().squaredNorm().mean() / std::pow(kHeadChange * noise, 2.F);
  const float head_gain = gain(head_change, resting);
  // Neighbours in the numbering are neighbours on a contour, and move together.
  Eigen::ArrayXf energy = own.colwise().squaredNorm();
  const Eigen::Index inner = count() - 2;
  for (int pass = 0; pass < 2; ++pass) {
    energy.segment(1, inner) =
        ((energy.head(inner) + energy.segment(1, inner) + energy.tail(inner)) / 3).eval();
  }
  // While the head moves, jitter shows less and the points move as it turns, so their gain rises too.
  const Eigen::ArrayXf own_gain =
      gain<Eigen::ArrayXf>(energy / std::pow(kPointChange * noise, 2.F), resting).max(0.6F * head_gain);
  shape_ = expected + head_gain * head + own * own_gain.matrix().asDiagonal();

  const float moving = gain(head_change, 0);
  const Vector2f innovation = head.rowwise().mean() / frames;
  const float speed = velocity_.norm() / (velocity_.norm() + noise);
  velocity_ = velocity_ * (kRestingDrag + (1 - kRestingDrag) * speed) + kVelocityGain * moving * innovation;
  if (innovation.norm() > kMaxSpeed * height) velocity_.setZero();
  Matrix2Xf::Map(points, 2, count()) = shape_;
}

void Motion::jump(float frames, const float* points) {
  const Matrix2Xf measured = Matrix2Xf::Map(points, 2, count());
  velocity_ = (measured - shape_).rowwise().mean() / frames;
  if (velocity_.norm() > kMaxSpeed * pose(points).scale()) velocity_.setZero();
  shape_ = last_measured_ = measured;
  updates_ = 0;
}

}  // namespace fernface::track
