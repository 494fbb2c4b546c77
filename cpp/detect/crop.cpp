#include "detect/crop.hpp"

#include <cstring>

#include "simd/convolution.hpp"
#include "simd/dispatch.hpp"
#include "support/require.hpp"

namespace fernface::detect {

// Keeps the noise of flat or dark crops from being blown up.
constexpr double kSpreadFloor = 4;
// The input values given to one standard deviation of luma, and to about the red chroma of skin.
constexpr double kLumaUnit = 20, kChromaUnit = 24;

void CropSpec::check() const {
  require(side >= 32 && side <= 128 && side % 16 == 0,
          "a crop must have 32 to 128 pixels a side, in steps of 16");
  require(span >= 1 && span <= 4, "a crop must span 1 to 4 faces");
}

void Crop::write_cells(uint8_t* out) {
  const auto& [luma, chroma_red, chroma_blue] = planes;
  const int side = luma.width;
  int sum = 0, squares = 0;
  for (int y = side / 4; y < side * 3 / 4; y += 2) {
    const uint8_t* row = luma.row(y) + side / 4;
    for (int x = 0; x < side / 2; ++x)
      sum += row[x], squares += static_cast<int16_t>(row[x]) * static_cast<int16_t>(row[x]);
  }
  const double area = side * side / 8.0, mean = sum / area,
               spread = std::sqrt(std::max(0.0, squares / area - mean * mean));
  const auto rescale = [](const image::Plane& plane, double centre, double scale) {
    const auto gain = static_cast<int>(256 * scale),
               offset = static_cast<int>(256 * (kZero + 0.5) - centre * gain);
    FERNFACE_KERNEL(Convolutions,
                    rescale(gain, offset, static_cast<int>(plane.stride) * plane.height, plane.data));
  };
  rescale(luma, mean, kLumaUnit / (spread + kSpreadFloor));
  for (const image::Plane& plane : {chroma_red, chroma_blue})
    rescale(plane, 128, kChromaUnit / (mean / 5 + kSpreadFloor));

  for (int y = 0; y < side / kCell; ++y) {
    const uint8_t *grey = luma.row(y * kCell), *red = chroma_red.row(y), *blue = chroma_blue.row(y);
    for (int x = 0; x < side / kCell; ++x, grey += kCell, out += kChannels) {
      for (int row = 0; row < kCell; ++row) std::memcpy(out + row * kCell, grey + row * side, kCell);
      const uint8_t colour[] = {red[x], blue[x], kZero, kZero};
      std::memcpy(out + kCell * kCell, colour, sizeof(colour));
    }
  }
}

}  // namespace fernface::detect
