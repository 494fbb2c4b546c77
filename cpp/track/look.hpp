// What a tracked face looks like, to tell it from another that takes its place.
#pragma once

#include <array>

#include "geometry/similarity.hpp"
#include "image/view.hpp"

namespace fernface::track {

constexpr int kLookSide = 16;
using Look = std::array<float, static_cast<size_t>(kLookSide) * kLookSide>;

// A grey thumbnail of the head with no mean and of unit length: a dot product compares two.
Look look_at(const image::View& frame, const geometry::Similarity& pose);

}  // namespace fernface::track
