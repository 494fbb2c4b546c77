// The cross warp (Yang et al. 2018). The eye line fits the four eye corners and the mouth line joins
// the mouth corners; the nose line passes through the nose tip, square to both as nearly as it can.
#pragma once

#include <array>

#include "warp/texture.hpp"

namespace fernface::warp {

// Four eye corners from left to right, the nose tip, and the left and right mouth corners.
using KeyPoints = std::array<geometry::Point, 7>;

// Angles are in degrees, clockwise.
struct Cross {
  double eye_angle, nose_angle;  // from the horizontal, and from the vertical
  double cross_angle;            // between the two lines; trusted from 80 to 100
  double roll;
  double yaw;      // 0, 3 or 6, positive with the nose to the right
  double stretch;  // the left half of the crop spans 1 + stretch times its share, the right 1 - stretch
  geometry::Similarity to_image;  // from the crop, before the stretch
};

Cross fit_cross(const KeyPoints& points, int size);

// `out` is square, of the size that the cross was fitted for.
void cross_warp(const image::View& image, const Cross& cross, Border border, const Canvas& out);

}  // namespace fernface::warp
