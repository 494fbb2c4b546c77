// One level of the Active Shape Model's pyramid: a smoothed, upright copy of the face, and the
// lines that are searched on it.
#pragma once

#include <vector>

#include "geometry/similarity.hpp"
#include "image/plane.hpp"
#include "simd/profiles.hpp"

namespace fernface::active_shape {

// A line through `point`, across the chord from `before` to `after`, or along it.
struct Line {
  int point = 0, before = 0, after = 0, along = 0;
};

class Level {
 public:
  // `face` is the size in pixels, on this level, of a shape of unit size. The lines come in blocks of
  // simd::kLines.
  Level(float face, std::vector<Line> lines, int points);

  float face() const { return face_; }
  int blocks() const { return static_cast<int>(lines_.size()) / simd::kLines; }
  const std::vector<Line>& lines() const { return lines_; }

  // `pose` takes the unit face to the image. The plane lasts until this thread's next cut.
  image::Plane cut(const image::View& image, const geometry::Similarity& pose) const;
  // Places a block's lines on a shape in the unit face's frame, and reads their profiles.
  void sample(const image::Plane& plane, const float* shape, int block, simd::Lines& placed,
              simd::LineProfiles& profiles) const;

 private:
  float face_;
  int side_ = 0;
  std::vector<Line> lines_;
};

}  // namespace fernface::active_shape
