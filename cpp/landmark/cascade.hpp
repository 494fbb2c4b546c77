// Cascaded shape regression with ferns (Cao et al. 2014): each stage reads pixels placed relative
// to the current shape and adds the sum of its ferns' leaves to it.
#pragma once

#include <optional>

#include "landmark/boxes.hpp"
#include "landmark/stage.hpp"

namespace fernface::landmark {

struct CascadeData {
  Features features;
  int points = 0;
  // [shapes][points][2], of unit size about the origin. The first is the mean shape; the others
  // are further starts.
  std::vector<float> starts;
  std::vector<StageData> stages;
  std::optional<StageData> judge;
  int shape_entry = 0;  // the stage at which a given shape joins
  // Empty, or [2 * points + 1][2 * points]: a last change, from the shape's difference to the mean and a 1.
  std::vector<float> correction;
};

// Immutable; each thread works on a Fit of its own.
class Cascade {
 public:
  explicit Cascade(const CascadeData& data);

  int points() const { return points_; }
  int stages() const { return static_cast<int>(stages_.size()); }
  int starts() const { return static_cast<int>(starts_.size()) / (2 * points_); }
  int shape_entry() const { return shape_entry_; }
  const Features& features() const { return features_; }
  const float* mean() const { return starts_.data(); }

  // These write the points and return the log-odds that they lie on a face.
  // The median of `starts` fits from a pose; a doubtful result is tried again from other poses.
  float from_pose(const image::View& image, const geometry::Similarity& pose, int starts,
                  float* points) const;
  // Improves a shape in place.
  float from_shape(const image::View& image, float* points) const;
  // The same from the shape's box and roll alone, for video: what a fit inherits from the last piles up.
  float follow(const image::View& image, float* points) const;

  // The steps of those, for the trainer: put a unit shape at a pose, and run the stages from `first`.
  void place(Fit& fit, const float* shape, const geometry::Similarity& pose) const;
  void run(Fit& fit, int first) const;

 private:
  // Fits from `pose` on while the result moves far. `points` and `odds` are those of the first fit.
  float settled(const image::View& image, geometry::Similarity pose, float odds, float* points) const;
  geometry::Similarity pose_of(const float* points) const;
  void correct(float* points) const;
  // Calls work(fit, map from the photo) on the face's surround, and moves the points back.
  template <class Work>
  float in_surround(const image::View& image, const geometry::Similarity& pose, double reach, float* points,
                    const Work& work) const;
  float fit_pose(Fit& fit, const geometry::Similarity& pose, int starts, float* points) const;
  float fit_shape(Fit& fit, float* points) const;
  void find_pose(Fit& fit) const;
  float judged(Fit& fit) const;

  Features features_;
  int points_, shape_entry_;
  float finest_face_ = 8;
  std::vector<float> starts_;
  LargeTable leaves_;
  std::vector<Stage> stages_;
  std::optional<Judge> judge_;
  std::optional<Basis> correction_;
};

}  // namespace fernface::landmark
