#include "detect/skin.hpp"

#include <algorithm>
#include <cmath>

namespace fernface::detect {
namespace {

constexpr float kCellsPerFace = 12;
constexpr float kMinSkinShare = 0.15F;  // of the smallest face's square

}  // namespace

SkinMask::SkinMask(const image::View& image, float min_size)
    : cell_(static_cast<int>(std::clamp(min_size / kCellsPerFace, 1.F, 1e6F))),
      width_((image.width + cell_ - 1) / cell_),
      height_((image.height + cell_ - 1) / cell_),
      cells_(static_cast<size_t>(width_) * height_) {
  if (image.channels == 3) classify(image);
  if (!informative_) return;
  spread(0);
  spread(1);
  const float side = std::clamp(min_size / static_cast<float>(cell_), 0.F, 2 * kCellsPerFace);
  drop_small_areas(static_cast<size_t>(kMinSkinShare * side * side));
  // Eyes, glasses and highlights leave holes in the middle of a face.
  spread(1);
  spread(1);
}

void SkinMask::classify(const image::View& image) {
  uint8_t* cell = cells_.data();
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      const uint8_t* pixel = image.pixel(std::min(x * cell_ + cell_ / 2, image.width - 1),
                                         std::min(y * cell_ + cell_ / 2, image.height - 1));
      const int red = pixel[0], green = pixel[image.channel_stride], blue = pixel[2 * image.channel_stride];
      const int cb = 128 + (128 * blue - 43 * red - 85 * green) / 256;
      const int cr = 128 + (128 * red - 107 * green - 21 * blue) / 256;
      *cell++ = static_cast<uint8_t>(cb >= 77 && cb <= 127 && cr >= 133 && cr <= 173);  // Chai and Ngan 1999
      informative_ = informative_ || std::abs(cb - 128) + std::abs(cr - 128) > 3;
    }
  }
}

void SkinMask::spread(uint8_t value) {
  const auto pass = [&](int dx, int dy) {
    const std::vector<uint8_t> before = cells_;
    const size_t step = static_cast<size_t>(dy) * width_ + dx;
    for (int y = 0; y + dy < height_; ++y) {
      const size_t start = static_cast<size_t>(y) * width_;
      for (size_t i = start; i < start + width_ - dx; ++i) {
        if (before[i] != before[i + step]) cells_[i] = cells_[i + step] = value;
      }
    }
  };
  pass(1, 0);
  pass(0, 1);
}

void SkinMask::drop_small_areas(size_t min_cells) {
  constexpr uint8_t kSeen = 2;
  const auto width = static_cast<size_t>(width_);
  std::vector<size_t> area;
  const auto reach = [&](size_t cell) {
    if (cells_[cell] != 1) return;
    cells_[cell] = kSeen;
    area.push_back(cell);
  };
  for (size_t seed = 0; seed < cells_.size(); ++seed) {
    area.clear();
    reach(seed);
    for (size_t next = 0; next < area.size();) {
      const size_t cell = area[next++];
      if (cell % width > 0) reach(cell - 1);
      if (cell % width + 1 < width) reach(cell + 1);
      if (cell >= width) reach(cell - width);
      if (cell + width < cells_.size()) reach(cell + width);
    }
    if (area.size() >= min_cells) continue;
    for (const size_t cell : area) cells_[cell] = 0;
  }
  std::replace(cells_.begin(), cells_.end(), kSeen, uint8_t{1});
}

}  // namespace fernface::detect
