// The crops that the detector's networks look at.
#pragma once

#include <algorithm>

#include "image/canvas.hpp"
#include "image/grey.hpp"

namespace fernface::detect {

// A crop has `side` pixels of luma, and is `span` face heights wide.
struct Framing {
  int side = 0;
  double span = 0;

  void check() const;
};

class Crop {
 public:
  // A network's input has a cell for each 4 x 4 pixels: their luma, redness, blueness and two zeros.
  static constexpr int kCell = 4, kChannels = 20, kZero = 64;

  // cut(tone, to_photo, plane) fills each plane.
  template <class Cut>
  void cut(const geometry::Similarity& pose, const Framing& framing, bool mirrored, const Cut& cut) {
    span = framing.span;
    for (const image::Tone tone : {image::Tone::kLuma, image::Tone::kRedness, image::Tone::kBlueness}) {
      const auto index = static_cast<size_t>(tone);
      const int side = tone == image::Tone::kLuma ? framing.side : framing.side / kCell;
      const int whole = image::round_up(side, 16);  // as a cut needs
      image::Plane& plane = planes[index] = canvases_[index].packed(whole, pose.b == 0 ? side : whole);
      cut(tone, image::centred_on(pose, side, side / span), plane);
      plane.width = plane.height = side;
      for (int y = 0; mirrored && y < side; ++y) std::reverse(plane.row(y), plane.row(y) + side);
    }
  }

  // Standardises the planes by the middle of the crop, and writes the cells.
  void write_cells(uint8_t* out);

  image::Plane planes[3];  // by tone
  double span = 0;

 private:
  image::Canvas canvases_[3];
};

}  // namespace fernface::detect
