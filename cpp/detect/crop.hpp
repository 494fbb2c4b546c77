// The input of the detector's networks: a square crop with full-size luma and quarter-size chroma.
#pragma once

#include <algorithm>

#include "image/canvas.hpp"
#include "image/grey.hpp"

namespace fernface::detect {

// A crop is `side` pixels wide in luma, and covers `span` face heights.
struct CropSpec {
  int side = 0;
  double span = 0;

  void check() const;
};

class Crop {
 public:
  // A network's input has one cell for each 4 x 4 pixels. Its channels are the 16 luma values, two of chroma
  // and two of padding. The byte kZero stands for 0.
  static constexpr int kCell = 4, kChannels = 20, kZero = 64;

  // `pose` gives the face's centre, roll and height. Calls cut(component, to_photo, plane) to fill each
  // plane.
  template <class Cut>
  void cut(const geometry::Similarity& pose, const CropSpec& spec, bool mirrored, const Cut& cut) {
    span = spec.span;
    for (const image::Component component :
         {image::Component::kLuma, image::Component::kChromaRed, image::Component::kChromaBlue}) {
      const auto index = static_cast<size_t>(component);
      const int side = component == image::Component::kLuma ? spec.side : spec.side / kCell;
      const int whole = image::round_up(side, 16);  // cut_grey needs multiples of 16
      image::Plane& plane = planes[index] = canvases_[index].packed(whole, pose.b == 0 ? side : whole);
      cut(component, image::centred_on(pose, side, side / span), plane);
      plane.width = plane.height = side;
      for (int y = 0; mirrored && y < side; ++y) std::reverse(plane.row(y), plane.row(y) + side);
    }
  }

  // Standardises the planes in place by the mean and contrast of the crop's middle, and writes the cells.
  void write_cells(uint8_t* out);

  image::Plane planes[3];  // indexed by image::Component
  double span = 0;

 private:
  image::Canvas canvases_[3];
};

}  // namespace fernface::detect
