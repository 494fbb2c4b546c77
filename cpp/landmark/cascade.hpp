// Cascaded shape regression with ferns (Cao et al. 2014). Each stage reads shape-indexed pixels, which are
// placed relative to the current landmarks, and updates the shape:
//
//   shape += pose * basis * sum over the ferns of leaf[outcomes of its tests]
//
// A pose is the similarity that takes the mean shape, of unit size, to the image. After the last stage, a
// confidence model scores the fit and a linear map corrects it.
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
  std::optional<StageData> confidence;
  int shape_entry = 0;  // the first stage that from_shape runs
  // Empty, or [2 * points + 1][2 * points]: the final linear correction. Its input is the shape less the mean
  // shape, followed by a 1.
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

  // The next three write the points and return the logit that they lie on a face.
  //
  // The median of `starts` fits from a pose. A result of low confidence is tried again from other rolls.
  float from_pose(const image::View& image, const geometry::Similarity& pose, int starts,
                  float* points) const;
  // Improves a shape in place.
  float from_shape(const image::View& image, float* points) const;
  // The same for video. It keeps only the shape's box and roll, since errors passed from frame to frame would
  // accumulate.
  float follow(const image::View& image, float* points) const;

  // For the trainer: put a shape of unit size at a pose, and run the stages from `first` on.
  void place(Fit& fit, const float* shape, const geometry::Similarity& pose) const;
  void run(Fit& fit, int first) const;

 private:
  // Fits again from where the last fit ended, for as long as that is far from where it began. `points` and
  // `logit` are the result of the first fit, which began at `pose`.
  float refit_if_moved(const image::View& image, geometry::Similarity pose, float logit, float* points) const;
  geometry::Similarity pose_of(const float* points) const;
  void correct(float* points) const;
  // Calls work(fit, map from the photo) on the face's region of interest, then corrects the points and maps
  // them back to the photo.
  template <class Work>
  float fit_in_roi(const image::View& image, const geometry::Similarity& pose, double reach, float* points,
                   const Work& work) const;
  float fit_pose(Fit& fit, const geometry::Similarity& pose, int starts, float* points) const;
  float fit_shape(Fit& fit, float* points) const;
  void find_pose(Fit& fit) const;
  float confidence_of(Fit& fit) const;

  Features features_;
  int points_, shape_entry_;
  float finest_face_ = 8;
  std::vector<float> starts_;
  LargeTable leaves_;
  std::vector<Stage> stages_;
  std::optional<ConfidenceModel> confidence_;
  std::optional<Basis> correction_;
};

}  // namespace fernface::landmark
