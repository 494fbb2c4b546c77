#include "detect/crop.hpp"

namespace fernface::detect {

// Keeps the noise of flat or dark crops from being blown up.
constexpr double kSpreadFloor = 4;

void Crop::write_channels(float* out, int stride) const {
  const int side = luma.width;
  int sum = 0, squares = 0;
  for (int y = 0; y < side; ++y) {
    const uint8_t* row = luma.row(y);
    for (int x = 0; x < side; ++x)
      sum += row[x], squares += static_cast<int16_t>(row[x]) * static_cast<int16_t>(row[x]);
  }
  const double area = side * side, mean = sum / area,
               spread = std::sqrt(std::max(0.0, squares / area - mean * mean));
  const auto scale = static_cast<float>(1 / (spread + kSpreadFloor)),
             shift = static_cast<float>(-mean * scale);
  const auto chroma_scale = static_cast<float>(1 / (mean / 5 + kSpreadFloor));
  const int repeats = side / kChromaSide;
  for (int y = 0; y < side; ++y) {
    float* to = out + y * stride;
    const uint8_t *grey = luma.row(y), *red = redness.row(y / repeats), *blue = blueness.row(y / repeats);
    for (int cell = 0; cell < kChromaSide; ++cell) {
      const float r = static_cast<float>(red[cell] - 128) * chroma_scale;
      const float b = static_cast<float>(blue[cell] - 128) * chroma_scale;
      for (int i = 0; i < repeats; ++i, to += kChannels) {
        to[0] = static_cast<float>(*grey++) * scale + shift, to[1] = r, to[2] = b;
      }
    }
  }
}

}  // namespace fernface::detect
