#include "image/octaves.hpp"

#include "image/grey.hpp"
#include "support/parallel.hpp"

namespace fernface::image {
namespace {

constexpr int kSmallestSide = 8, kMaxFirstFactor = 256;
// A thread pays for itself on about this many pixels.
constexpr int kPixelsPerJob = 1 << 21;

}  // namespace

void Octaves::build(const View& photo, double min_step, int threads, Component component) {
  first_factor_ = 1;
  while (min_step > kSmoothStep * first_factor_ && first_factor_ < kMaxFirstFactor) first_factor_ *= 2;
  canvases_.resize(32);
  planes_.clear();
  View source = photo;
  for (int factor = first_factor_; planes_.empty() || std::max(source.width, source.height) > kSmallestSide;
       factor = 2) {
    const Plane plane =
        canvases_[planes_.size()].padded((source.width - 1) / factor + 1, (source.height - 1) / factor + 1);
    const int rows = std::max(1, kPixelsPerJob / source.width / factor);
    parallel_for((plane.height - 1) / rows + 1, threads, [&](std::ptrdiff_t job) {
      const int top = static_cast<int>(job) * rows;
      shrink_to_grey(source, 0, top * factor, factor,
                     {plane.row(top), plane.width, std::min(rows, plane.height - top), plane.stride},
                     component);
    });
    planes_.push_back(plane);
    source = plane.view();
    component = Component::kLuma;  // which leaves a grey plane as it is
  }
}

void Octaves::cut(const geometry::Similarity& to_photo, const Plane& target) const {
  size_t octave = 0;
  double factor = first_factor_;
  while (to_photo.scale() > kSmoothStep * factor && octave + 1 < planes_.size()) ++octave, factor *= 2;
  const double shift = 0.5 / factor - 0.5;
  cut_grey(planes_[octave].view(), geometry::Similarity{1 / factor, 0, shift, shift} * to_photo, target);
}

}  // namespace fernface::image
