#include "asm/level.hpp"

#include <utility>

#include "image/blur.hpp"
#include "image/grey.hpp"
#include "support/require.hpp"

namespace fernface::active_shape {

Level::Level(float face, std::vector<Line> lines, int points) : face_(face), lines_(std::move(lines)) {
  require(face >= 4 && face <= 1024, "a level's face must be 4 to 1024 pixels wide");
  require(!lines_.empty() && lines_.size() % simd::kLines == 0, "a level's lines must come in blocks of ",
          simd::kLines);
  for (const Line& line : lines_) {
    for (const int index : {line.point, line.before, line.after}) {
      require(index >= 0 && index < points, "a line must name points below ", points);
    }
  }
  side_ = image::round_up(static_cast<int>(1.25F * face) + simd::kProfileLength + simd::kProfilePlaces, 16);
}

image::Plane Level::cut(const image::View& image, const geometry::Similarity& pose) const {
  thread_local image::Canvas canvas;
  const image::Plane plane = canvas.packed(side_, side_);
  const double corner = -(side_ - 1) / (2.0 * face_);
  image::cut_grey(image, pose * geometry::Similarity{1 / face_, 0, corner, corner}, plane);
  image::blur(plane, 1, plane);
  return plane;
}

void Level::sample(const image::Plane& plane, const float* shape, int block, simd::Lines& placed,
                   simd::LineProfiles& profiles) const {
  const float middle = static_cast<float>(side_ - 1) / 2;
  for (int lane = 0; lane < simd::kLines; ++lane) {
    const Line& line = lines_[block * simd::kLines + lane];
    const float dx = shape[2 * line.after] - shape[2 * line.before];
    const float dy = shape[2 * line.after + 1] - shape[2 * line.before + 1];
    const float scale = 1 / std::sqrt(dx * dx + dy * dy + 1e-12F);
    placed.x[lane] = middle + face_ * shape[2 * line.point];
    placed.y[lane] = middle + face_ * shape[2 * line.point + 1];
    placed.dx[lane] = scale * (line.along != 0 ? dx : -dy);
    placed.dy[lane] = scale * (line.along != 0 ? dy : dx);
  }
  FERNFACE_KERNEL(Profiles, sample(plane, placed, profiles));
}

}  // namespace fernface::active_shape
