#include "landmark/cascade.hpp"

#include <algorithm>

#include "landmark/roi.hpp"
#include "support/require.hpp"

namespace fernface::landmark {
namespace {

using geometry::Similarity;

// A fit below this logit is tried again from these rolls, in radians.
constexpr float kRetryLogit = 0;
constexpr double kRetryRolls[] = {0.6, -0.6};
// from_shape blends the given shape, at this weight, with the mean shape, from which the stages learnt to
// start.
constexpr float kGivenShapeWeight = 0.35F;

// A fit that has moved this many face sizes may have stopped short, so it starts again from there, unless its
// logit is below kGiveUpLogit.
constexpr double kLongMove = 0.08;
constexpr int kMaxRestarts = 2;
constexpr float kGiveUpLogit = -2;
// A fit smaller than this many pixels has collapsed to a point, and is not corrected.
constexpr double kCollapsed = 1e-3;
// A shape of unit size whose box has less area than this is nearly a line.
constexpr float kMinBoxArea = 0.25F;

// How far from a face's centre the stages look, in face sizes: from a box, and from a shape.
constexpr double kBoxReach = 1.05, kShapeReach = 0.95;

// `shapes` holds `count` shapes of the same length as `median`.
void take_median(const std::vector<float>& shapes, int count, std::vector<float>& median) {
  std::vector<float> column(count);
  for (size_t i = 0; i < median.size(); ++i) {
    for (int s = 0; s < count; ++s) column[s] = shapes[s * median.size() + i];
    std::stable_sort(column.begin(), column.end());
    median[i] = (column[(count - 1) / 2] + column[count / 2]) / 2;
  }
}

}  // namespace

Cascade::Cascade(const CascadeData& data)
    : features_(data.features), points_(data.points), shape_entry_(data.shape_entry), starts_(data.starts) {
  require(points_ >= 2 && points_ <= 4096, "a shape must have 2 to 4096 points");
  require(!starts_.empty() && starts_.size() % (2 * static_cast<size_t>(points_)) == 0 &&
              std::all_of(starts_.begin(), starts_.end(), [](float value) { return std::abs(value) < 8; }),
          "the starting shapes must be of about unit size");
  require(std::isfinite(geometry::fit_similarity(mean(), mean(), points_).a), "the mean shape has no extent");
  const auto [pixel, region, gradient] = features_.weights;
  require(pixel >= 0 && region >= 0 && gradient >= 0 && std::abs(pixel + region + gradient - 1) < 1e-3F,
          "the weights of the three terms must be 0 or more and add up to 1");
  require(features_.ring == 1 || features_.ring == 2, "the ring must lie 1 or 2 pixels away");
  size_t leaf_bytes = 0;
  for (const StageData& stage : data.stages) leaf_bytes += stage.leaves.size();
  leaves_ = reserve_large_table(leaf_bytes);
  for (const StageData& stage : data.stages) {
    stages_.emplace_back(stage, features_, points_, leaves_);
    if (stages_.back().cuts()) finest_face_ = std::max(finest_face_, stage.patch.face);
  }
  if (data.confidence) confidence_.emplace(*data.confidence, features_, points_);
  if (!data.correction.empty()) correction_.emplace(data.correction, 2 * points_ + 1, points_);
  for (const int entry : {0, shape_entry_}) {
    require(entry >= 0 && (entry < stages() ? stages_[entry].cuts() : !confidence_),
            "a stage at which shapes enter must cut a patch");
  }
}

void Cascade::place(Fit& fit, const float* shape, const Similarity& pose) const {
  fit.shape.resize(2 * static_cast<size_t>(points_));
  pose.apply(shape, points_, fit.shape.data());
  find_pose(fit);
}

void Cascade::find_pose(Fit& fit) const {
  fit.pose = geometry::fit_similarity(mean(), fit.shape.data(), points_);
}

void Cascade::run(Fit& fit, int first) const {
  for (int stage = first; stage < stages(); ++stage) {
    stages_[stage].move(fit, leaves_);
    find_pose(fit);
  }
}

template <class Work>
float Cascade::fit_in_roi(const image::View& image, const Similarity& pose, double reach, float* points,
                          const Work& work) const {
  // The MSR distances need the photo's colours.
  const bool in_colour = features_.kind == FeatureKind::kDistances;
  const RegionOfInterest roi =
      in_colour ? RegionOfInterest{image, {}} : cut_roi(image, pose, reach, finest_face_);
  thread_local Fit fit;
  fit.image = roi.view;
  const float logit = work(fit, roi.to_photo.inverse());
  correct(points);
  roi.to_photo.apply(points, points_, points);
  return logit;
}

void Cascade::correct(float* points) const {
  if (!correction_) return;
  const Similarity pose = geometry::fit_similarity(mean(), points, points_);
  if (!(pose.scale() > kCollapsed)) return;
  std::vector<float> deviation(2 * static_cast<size_t>(points_) + 1, 1);
  pose.inverse().apply(points, points_, deviation.data());
  for (int i = 0; i < 2 * points_; ++i) deviation[i] -= mean()[i];
  correction_->add(deviation.data(), pose, points);
}

float Cascade::confidence_of(Fit& fit) const { return confidence_ ? confidence_->logit(fit) : 0; }

float Cascade::from_pose(const image::View& image, const Similarity& pose, int starts, float* points) const {
  require(starts >= 1 && starts <= this->starts(), "starts: expected 1 to ", this->starts(), ", got ",
          starts);
  return fit_in_roi(image, pose, kBoxReach, points, [&](Fit& fit, const Similarity& from_photo) {
    return fit_pose(fit, from_photo * pose, starts, points);
  });
}

Similarity Cascade::pose_of(const float* points) const {
  const Similarity pose = geometry::fit_similarity(mean(), points, points_);
  require(pose.scale() > 0, "landmarks: the points of a shape coincide");
  return pose;
}

float Cascade::from_shape(const image::View& image, float* points) const {
  const Similarity pose = pose_of(points);
  const float logit =
      fit_in_roi(image, pose, kShapeReach, points, [&](Fit& fit, const Similarity& from_photo) {
        place(fit, points, from_photo);
        return fit_shape(fit, points);
      });
  return refit_if_moved(image, pose, logit, points);
}

float Cascade::follow(const image::View& image, float* points) const {
  const Similarity pose = pose_of(points);
  // The stages learnt to start from boxes, and on a turned face the closest mean shape lies elsewhere.
  pose.inverse().apply(points, points_, points);
  const image::Box box = tight_box(points, points_);
  const Similarity start = box.width() * box.height() > kMinBoxArea ? pose * pose_in_box(box) : pose;
  const float logit =
      fit_in_roi(image, start, kShapeReach, points, [&](Fit& fit, const Similarity& from_photo) {
        place(fit, mean(), from_photo * start);
        run(fit, 0);
        std::copy(fit.shape.begin(), fit.shape.end(), points);
        return confidence_of(fit);
      });
  return refit_if_moved(image, pose, logit, points);
}

float Cascade::refit_if_moved(const image::View& image, Similarity pose, float logit, float* points) const {
  for (int restart = 0; restart < kMaxRestarts && logit > kGiveUpLogit; ++restart) {
    const Similarity reached = geometry::fit_similarity(mean(), points, points_),
                     move = pose.inverse() * reached;
    if (!(std::hypot(move.tx, move.ty) + std::hypot(move.a - 1, move.b) / 2 > kLongMove)) break;
    logit = from_pose(image, pose = reached, 1, points);
  }
  return logit;
}

float Cascade::fit_pose(Fit& fit, const Similarity& pose, int starts, float* points) const {
  std::vector<float> results;
  const auto attempt = [&](const Similarity& from) {
    results.clear();
    for (int start = 0; start < starts; ++start) {
      place(fit, mean() + 2 * points_ * start, from);
      run(fit, 0);
      if (starts > 1) results.insert(results.end(), fit.shape.begin(), fit.shape.end());
    }
    if (starts > 1) {
      take_median(results, starts, fit.shape);
      find_pose(fit);
    }
    return confidence_of(fit);
  };
  float best = attempt(pose);
  std::copy(fit.shape.begin(), fit.shape.end(), points);
  for (const double roll : kRetryRolls) {
    if (best >= kRetryLogit) break;
    if (const float logit = attempt(pose * Similarity::polar(1, roll)); logit > best) {
      best = logit;
      std::copy(fit.shape.begin(), fit.shape.end(), points);
    }
  }
  return best;
}

float Cascade::fit_shape(Fit& fit, float* points) const {
  const Similarity given = fit.pose;
  for (int i = 0; i < 2 * points_; i += 2) {
    const geometry::Point mean_point = given({mean()[i], mean()[i + 1]});
    fit.shape[i] += (1 - kGivenShapeWeight) * (static_cast<float>(mean_point.x) - fit.shape[i]);
    fit.shape[i + 1] += (1 - kGivenShapeWeight) * (static_cast<float>(mean_point.y) - fit.shape[i + 1]);
  }
  run(fit, shape_entry_);
  float best = confidence_of(fit);
  std::copy(fit.shape.begin(), fit.shape.end(), points);
  if (best < kRetryLogit && shape_entry_ > 0) {
    // The early stages can correct larger errors.
    place(fit, mean(), given);
    run(fit, 0);
    if (const float logit = confidence_of(fit); logit > best) {
      best = logit;
      std::copy(fit.shape.begin(), fit.shape.end(), points);
    }
  }
  return best;
}

}  // namespace fernface::landmark
