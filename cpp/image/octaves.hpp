// An image pyramid with one level per octave, used like a mipmap (Williams 1983).
#pragma once

#include <vector>

#include "geometry/similarity.hpp"
#include "image/canvas.hpp"

namespace fernface::image {

// A photo in grey at halving sizes, so that a cut of any scale reads few pixels.
class Octaves {
 public:
  // Cuts will have at least `min_step` photo pixels per pixel; finer ones come out blurred.
  void build(const View& photo, double min_step, int threads, Component component = Component::kLuma);
  // As cut_grey on the photo.
  void cut(const geometry::Similarity& to_photo, const Plane& target) const;

 private:
  int first_factor_ = 1;
  std::vector<Canvas> canvases_;
  std::vector<Plane> planes_;
};

}  // namespace fernface::image
