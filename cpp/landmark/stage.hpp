// One stage of the shape cascade, as it is stored and as it is run.
#pragma once

#include <vector>

#include "landmark/basis.hpp"
#include "landmark/patch.hpp"
#include "simd/shapes.hpp"
#include "support/aligned.hpp"
#include "support/large_pages.hpp"

namespace fernface::landmark {

// A stage reads a pool of pixels, each at an offset from a landmark, and its ferns test pairs of them.
struct StageData {
  PatchSize patch;                // a side of 0 keeps the patch of the stage before
  float radius = 0;               // of the offsets, in face sizes
  std::vector<uint16_t> anchors;  // [pool]
  std::vector<int8_t> offsets;    // [pool][2], in 127ths of the radius
  std::vector<uint8_t> planes;    // [pool]
  int depth = 0;
  std::vector<uint16_t> first, second;  // [depth][ferns], into the pool
  std::vector<int8_t> thresholds;       // [depth][ferns]
  std::vector<uint8_t> leaves;  // [ferns][2^depth][simd::kLeafBytes]; one signed byte each for confidence
  std::vector<float> basis;     // [simd::kCoefficients][2 * points], in face sizes; empty for confidence
};

// A shape on its way through the cascade, with the memory that this needs.
struct Fit {
  image::View image;
  std::vector<float> shape;   // (x, y) pairs on the image
  geometry::Similarity pose;  // takes the mean shape closest to it
  Patch patch;

  AlignedVector<float> points;
  AlignedVector<int32_t> offsets;
  AlignedVector<uint32_t> pool, pairs;
  AlignedVector<int8_t> values, codes;
};

// A stage's shape-indexed features. A probe is one pixel of the pool: a landmark, an offset from it, and a
// plane of the patch.
class Probes {
 public:
  Probes(const StageData& data, const Features& features, int points);
  // Cuts a new patch if the stage asks for one, and says where the probes fall on it.
  simd::ProbePlacement place(Fit& fit) const;
  // The same, and gives the pool, which lies in the fit.
  const void* read(Fit& fit) const;
  int size() const { return static_cast<int>(probes_.size()); }
  bool cuts() const { return patch_.side > 0; }
  const Features& features() const { return features_; }

 private:
  Features features_;
  PatchSize patch_;
  float radius_;
  std::vector<uint16_t> anchors_;
  AlignedVector<uint32_t> probes_;
  bool shared_anchors_ = true;
};

// Finds the leaf of each of a stage's ferns.
class FernBank {
 public:
  FernBank(const StageData& data, const Features& features, int points);
  // `table` holds the leaves that will be read next, if any.
  const int8_t* leaves(Fit& fit, const uint8_t* table = nullptr) const;
  int size() const { return count_; }
  int depth() const { return depth_; }
  bool cuts() const { return probes_.cuts(); }

 private:
  void arrange_windows();

  Probes probes_;
  int depth_, count_;
  AlignedVector<int32_t> first_, second_;
  AlignedVector<int8_t> thresholds_;
  // For simd::Shapes::test_windows; empty unless every test stays within its window.
  AlignedVector<uint8_t> first_slots_, second_slots_;
};

// One regressor of the cascade.
class Stage {
 public:
  // The leaves of all stages lie in one table, to which this appends its own.
  Stage(const StageData& data, const Features& features, int points, LargeTable& leaves);
  void move(Fit& fit, const LargeTable& leaves) const;
  bool cuts() const { return ferns_.cuts(); }

 private:
  FernBank ferns_;
  size_t first_leaf_;
  Basis basis_;
};

// Boosted ferns that classify whether a shape lies on a face.
class ConfidenceModel {
 public:
  static constexpr float kVoteUnit = 1.0F / 256;

  ConfidenceModel(const StageData& data, const Features& features, int points);
  float logit(Fit& fit) const;

 private:
  FernBank ferns_;
  std::vector<int8_t> votes_;
};

}  // namespace fernface::landmark
