#include "landmark/cascade.hpp"

#include <algorithm>

#include "landmark/surround.hpp"
#include "support/require.hpp"

namespace fernface::landmark {
namespace {

using geometry::Similarity;

// Log-odds below which a fit is tried again, from these rolls.
constexpr float kDoubtful = 0;
constexpr double kOtherRolls[] = {0.6, -0.6};
// The share of a given shape's own form that is kept; the rest is the mean's, from which the stages learnt.
constexpr float kOwnShape = 0.35F;

// A fit that has moved this many face sizes may have stopped short, so it starts afresh from there.
constexpr double kLongMove = 0.08;
constexpr int kMostRestarts = 2;
constexpr float kHopeless = -2;
// In pixels: a smaller fit has no form to correct.
constexpr double kCollapsed = 1e-3;
// The box of a unit shape has less area only if its points lie about in a line.
constexpr float kLeastBoxArea = 0.25F;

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
  if (data.judge) judge_.emplace(*data.judge, features_, points_);
  if (!data.correction.empty()) correction_.emplace(data.correction, 2 * points_ + 1, points_);
  for (const int entry : {0, shape_entry_}) {
    require(entry >= 0 && (entry < stages() ? stages_[entry].cuts() : !judge_),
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
float Cascade::in_surround(const image::View& image, const Similarity& pose, double reach, float* points,
                           const Work& work) const {
  // The MSR distances need the photo's colours.
  const bool in_colour = features_.kind == FeatureKind::kDistances;
  const Surround surround = in_colour ? Surround{image, {}} : surround_of(image, pose, reach, finest_face_);
  thread_local Fit fit;
  fit.image = surround.view;
  const float odds = work(fit, surround.to_photo.inverse());
  correct(points);
  surround.to_photo.apply(points, points_, points);
  return odds;
}

void Cascade::correct(float* points) const {
  if (!correction_) return;
  const Similarity pose = geometry::fit_similarity(mean(), points, points_);
  if (!(pose.scale() > kCollapsed)) return;
  std::vector<float> form(2 * static_cast<size_t>(points_) + 1, 1);
  pose.inverse().apply(points, points_, form.data());
  for (int i = 0; i < 2 * points_; ++i) form[i] -= mean()[i];
  correction_->add(form.data(), pose, points);
}

float Cascade::judged(Fit& fit) const { return judge_ ? judge_->log_odds(fit) : 0; }

float Cascade::from_pose(const image::View& image, const Similarity& pose, int starts, float* points) const {
  require(starts >= 1 && starts <= this->starts(), "starts: expected 1 to ", this->starts(), ", got ",
          starts);
  return in_surround(image, pose, kBoxReach, points, [&](Fit& fit, const Similarity& from_photo) {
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
  const float odds =
      in_surround(image, pose, kShapeReach, points, [&](Fit& fit, const Similarity& from_photo) {
        place(fit, points, from_photo);
        return fit_shape(fit, points);
      });
  return settled(image, pose, odds, points);
}

float Cascade::follow(const image::View& image, float* points) const {
  const Similarity pose = pose_of(points);
  // The stages learnt to start from boxes, and on a turned face the closest mean shape lies elsewhere.
  pose.inverse().apply(points, points_, points);
  const image::Box box = tight_box(points, points_);
  const Similarity start = box.width() * box.height() > kLeastBoxArea ? pose * pose_in_box(box) : pose;
  const float odds =
      in_surround(image, start, kShapeReach, points, [&](Fit& fit, const Similarity& from_photo) {
        place(fit, mean(), from_photo * start);
        run(fit, 0);
        std::copy(fit.shape.begin(), fit.shape.end(), points);
        return judged(fit);
      });
  return settled(image, pose, odds, points);
}

float Cascade::settled(const image::View& image, Similarity pose, float odds, float* points) const {
  for (int restart = 0; restart < kMostRestarts && odds > kHopeless; ++restart) {
    const Similarity reached = geometry::fit_similarity(mean(), points, points_),
                     move = pose.inverse() * reached;
    if (!(std::hypot(move.tx, move.ty) + std::hypot(move.a - 1, move.b) / 2 > kLongMove)) break;
    odds = from_pose(image, pose = reached, 1, points);
  }
  return odds;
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
    return judged(fit);
  };
  float best = attempt(pose);
  std::copy(fit.shape.begin(), fit.shape.end(), points);
  for (const double roll : kOtherRolls) {
    if (best >= kDoubtful) break;
    if (const float odds = attempt(pose * Similarity::polar(1, roll)); odds > best) {
      best = odds;
      std::copy(fit.shape.begin(), fit.shape.end(), points);
    }
  }
  return best;
}

float Cascade::fit_shape(Fit& fit, float* points) const {
  const Similarity given = fit.pose;
  for (int i = 0; i < 2 * points_; i += 2) {
    const geometry::Point usual = given({mean()[i], mean()[i + 1]});
    fit.shape[i] += (1 - kOwnShape) * (static_cast<float>(usual.x) - fit.shape[i]);
    fit.shape[i + 1] += (1 - kOwnShape) * (static_cast<float>(usual.y) - fit.shape[i + 1]);
  }
  run(fit, shape_entry_);
  float best = judged(fit);
  std::copy(fit.shape.begin(), fit.shape.end(), points);
  if (best < kDoubtful && shape_entry_ > 0) {
    // The early stages reach further.
    place(fit, mean(), given);
    run(fit, 0);
    if (const float odds = judged(fit); odds > best) {
      best = odds;
      std::copy(fit.shape.begin(), fit.shape.end(), points);
    }
  }
  return best;
}

}  // namespace fernface::landmark
