// Random damage for training images. Every plane has packed rows and sides of at least 32.
#pragma once

#include "image/plane.hpp"
#include "support/random.hpp"

namespace fernface::image {

// Uneven light, another tone curve, blur and noise. `strength` scales how often each is applied,
// and `detail` is the face's size in hundreds of pixels, which scales the blur.
void degrade(const Plane& plane, float strength, float detail, Random& random);

// Covers an ellipse or a bar near `target` with a piece of `texture`, or with one tone.
void occlude(const Plane& plane, const Box& target, const View& texture, Random& random);

}  // namespace fernface::image
