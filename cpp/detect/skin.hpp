// The prefilter of Yang et al. (2018): skin colour, erosion and dilation, then large connected areas.
#pragma once

#include <cstdint>
#include <vector>

#include "image/view.hpp"

namespace fernface::detect {

// Where faces of a given least size may have their centre, on a grid of square cells.
class SkinMask {
 public:
  SkinMask(const image::View& image, float min_size);

  // False for a grey picture, however it is stored: colour says nothing about it.
  bool informative() const { return informative_; }
  bool allows(int x, int y) const { return cells_[static_cast<size_t>(y / cell_) * width_ + x / cell_] != 0; }

 private:
  void classify(const image::View& image);
  // Gives `value` to each cell that has it in its 3 x 3 neighbourhood: 0 erodes and 1 dilates.
  void spread(uint8_t value);
  void drop_small_areas(size_t min_cells);

  int cell_, width_, height_;
  bool informative_ = false;
  std::vector<uint8_t> cells_;
};

}  // namespace fernface::detect
