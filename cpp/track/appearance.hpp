// The appearance model of the tracker, which tells a face from another that takes its place.
#pragma once

#include <array>

#include "geometry/similarity.hpp"
#include "image/view.hpp"

namespace fernface::track {

constexpr int kAppearanceSide = 16;
using Appearance = std::array<float, static_cast<size_t>(kAppearanceSide) * kAppearanceSide>;

// A grey thumbnail of the face with zero mean and unit length, so that the dot product of two is their
// normalised cross-correlation.
Appearance appearance_of(const image::View& frame, const geometry::Similarity& pose);

}  // namespace fernface::track
