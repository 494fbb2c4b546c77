#include "landmark/roi.hpp"

#include "image/grey.hpp"

namespace fernface::landmark {

RegionOfInterest cut_roi(const image::View& photo, const geometry::Similarity& pose, double reach,
                         double finest_face) {
  const double size = pose.scale();
  if (!(size > 1 && size < 3e4 && std::abs(pose.tx) + std::abs(pose.ty) < 1e7)) return {photo, {}};
  int factor = 1;
  while (size > image::kSmoothStep * finest_face * factor) factor *= 2;
  // A turned patch needs more room, though its corners hardly matter.
  const double half = reach * (size + std::abs(pose.a) + std::abs(pose.b)) / 2;
  const auto left = static_cast<int>(std::floor(pose.tx - half)),
             top = static_cast<int>(std::floor(pose.ty - half));
  const int side = static_cast<int>(2 * half / factor) + 2;
  thread_local image::Canvas canvas;
  const image::Plane plane = canvas.padded(side, side);
  image::shrink_to_grey(photo, left, top, factor, plane);
  const double centre = (factor - 1) / 2.0;
  return {plane.view(), {static_cast<double>(factor), 0, left + centre, top + centre}};
}

}  // namespace fernface::landmark
