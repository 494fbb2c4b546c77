// Photometric augmentation and occlusion of training images. Every plane has packed rows and sides of at
// least 32.
#pragma once

#include "image/plane.hpp"
#include "support/random.hpp"

namespace fernface::image {

// Uneven light, another tone curve, blur and noise. `strength` scales how often each is applied,
// and `detail` is the face's size in hundreds of pixels, which scales the blur.
void degrade(const Plane& plane, float strength, float detail, Random& random);

// An ellipse or a bar, with half-axes along and across the angle.
struct Blob {
  float x = 0, y = 0, length = 1, thickness = 1, angle = 0;
  bool bar = false;

  static Blob somewhere_on(const Box& target, Random& random);
  // Over the nose and the mouth.
  static Blob mask_on(const Box& face, Random& random);
};

// Covers the blob with a piece of `texture`.
void occlude(const Plane& plane, const Blob& blob, const View& texture, Random& random);

}  // namespace fernface::image
