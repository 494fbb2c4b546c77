#include "track/appearance.hpp"

#include <Eigen/Core>

#include "image/canvas.hpp"
#include "image/grey.hpp"

namespace fernface::track {

Appearance appearance_of(const image::View& frame, const geometry::Similarity& pose) {
  thread_local image::Canvas canvas;
  const image::Plane thumbnail = canvas.packed(kAppearanceSide, kAppearanceSide);
  image::cut_grey(frame, image::centred_on(pose, kAppearanceSide, kAppearanceSide), thumbnail);
  Appearance appearance{};
  std::copy_n(thumbnail.data, appearance.size(), appearance.begin());
  auto values = Eigen::ArrayXf::Map(appearance.data(), static_cast<Eigen::Index>(appearance.size()));
  values -= values.mean();
  values.matrix().normalize();
  return appearance;
}

}  // namespace fernface::track
