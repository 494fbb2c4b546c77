#include "track/look.hpp"

#include <Eigen/Core>

#include "image/canvas.hpp"
#include "image/grey.hpp"

namespace fernface::track {

Look look_at(const image::View& frame, const geometry::Similarity& pose) {
  thread_local image::Canvas canvas;
  const image::Plane thumbnail = canvas.packed(kLookSide, kLookSide);
  image::cut_grey(frame, image::centred_on(pose, kLookSide, kLookSide), thumbnail);
  Look look{};
  std::copy_n(thumbnail.data, look.size(), look.begin());
  auto values = Eigen::ArrayXf::Map(look.data(), static_cast<Eigen::Index>(look.size()));
  values -= values.mean();
  values.matrix().normalize();
  return look;
}

}  // namespace fernface::track
