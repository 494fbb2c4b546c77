#include "warp/texture.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <vector>

#include "simd/dispatch.hpp"
#include "support/require.hpp"

namespace fernface::warp {
namespace {

// Block means shrink the image until a step spans at most this many texels; three taps do the rest.
constexpr double kLongestStep = 2.5;

// The texels along one axis: `count` blocks of `block` pixels, from pixel `first`.
struct Axis {
  int first, count, block;
  int side;  // the outer weights of the three taps, in 256ths

  Axis(double low, double high, double step, int size) {
    step = step > 1 ? std::min<double>(step, size) : 1;
    block = static_cast<int>(std::ceil(step / kLongestStep));
    side = static_cast<int>(std::min(64 * (step / block - 1), 64.0));
    const auto inside = [&](double at) { return at > 0 ? static_cast<int>(std::min(at, size - 1.0)) : 0; };
    // Blocks lie on one grid, so that the result does not depend on the region.
    first = inside(low - 3 * block) / block * block;
    count = std::max(inside(high + 3 * block) - first, 0) / block + 1;
  }
  float scale() const { return 1.F / static_cast<float>(block); }
  float shift() const { return static_cast<float>(1 - (first + (block - 1) / 2.0) / block); }
};

// `count` pixels of a row, packed: in the image itself if they already are, else in `spare`.
const uint8_t* packed(const image::View& image, int x, int y, int count, uint8_t* spare) {
  const uint8_t* from = image.pixel(x, y);
  if (image.pixel_stride == image.channels && image.channel_stride == 1) return from;
  const std::ptrdiff_t pixel = image.pixel_stride, channel = image.channel_stride;
  if (image.channels == 1) {
    for (std::ptrdiff_t i = 0; i < count; ++i) spare[i] = from[i * pixel];
    return spare;
  }
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    for (int c = 0; c < 3; ++c) spare[3 * i + c] = from[i * pixel + c * channel];
  }
  return spare;
}

void copy_blocks(const image::View& image, const Axis& x, const Axis& y, uint8_t* out,
                 std::ptrdiff_t stride) {
  const int channels = image.channels, pixels = std::min(x.count * x.block, image.width - x.first);
  const int bytes = pixels * channels;
  const size_t length = static_cast<size_t>(x.count) * x.block * channels;
  std::vector<uint8_t> spare(length + simd::kRunSlack);
  if (x.block == 1 && y.block == 1) {
    for (int row = 0; row < y.count; ++row) {
      std::memcpy(out + row * stride, packed(image, x.first, y.first + row, pixels, spare.data()), bytes);
    }
    return;
  }
  std::vector<uint32_t> sums(spare.size());
  for (int row = 0; row < y.count; ++row) {
    const int top = y.first + row * y.block, rows = std::min(y.block, image.height - top);
    std::fill(sums.begin(), sums.end(), 0);
    for (int i = 0; i < rows; ++i) {
      const uint8_t* from = packed(image, x.first, top + i, pixels, spare.data());
      FERNFACE_KERNEL(Sampling, accumulate(from, bytes, sums.data()));
    }
    for (size_t i = bytes; i < length; ++i) sums[i] = sums[i - channels];
    const float scale = x.scale() / static_cast<float>(rows);
    FERNFACE_KERNEL(Sampling, average_runs(sums.data(), x.count, x.block, channels, scale, spare.data(),
                                           out + row * stride));
  }
}

}  // namespace

Texture::Texture(const image::View& image, const Region& region, geometry::Point step, Border border) {
  const Axis x(region.low.x, region.high.x, step.x, image.width);
  const Axis y(region.low.y, region.high.y, step.y, image.height);
  texels_ = {nullptr, x.count + 2, y.count + 2, image.channels, x.scale(), y.scale(), x.shift(), y.shift()};
  const std::ptrdiff_t bytes = row_bytes() * texels_.height;
  require(bytes < std::numeric_limits<int32_t>::max(), "image: too large to warp");
  storage_.reset(new uint8_t[bytes + simd::kTexelSlack]);
  texels_.data = storage_.get();
  std::memset(row(texels_.height), 0, simd::kTexelSlack);
  copy_blocks(image, x, y, row(1) + image.channels, row_bytes());
  repeat_edges();
  if (x.side > 0 || y.side > 0) {
    smooth(x.side, y.side);
    repeat_edges();
  }
  if (border == Border::kBlack) blacken_edges();
}

void Texture::sample(const float* x, const float* y, int count, uint8_t* out) const {
  FERNFACE_KERNEL(Sampling, bilinear(texels_, x, y, count, out));
}

void Texture::repeat_edges() {
  const int channels = texels_.channels, last = texels_.height - 1;
  for (int y = 1; y < last; ++y) {
    uint8_t *first = row(y), *final = row(y + 1) - channels;
    for (int c = 0; c < channels; ++c) {
      first[c] = first[c + channels];
      final[c] = final[c - channels];
    }
  }
  std::memcpy(row(0), row(1), row_bytes());
  std::memcpy(row(last), row(last - 1), row_bytes());
}

// In place: the filtered rows lag one behind those that are read.
void Texture::smooth(int side_x, int side_y) {
  const int channels = texels_.channels, bytes = (texels_.width - 2) * channels;
  std::vector<uint8_t> ring(size_t{3} * bytes);
  const auto slot = [&](int y) { return ring.data() + std::ptrdiff_t{y % 3} * bytes; };
  for (int y = 0; y < texels_.height; ++y) {
    const uint8_t* middle = row(y) + channels;
    FERNFACE_KERNEL(Sampling, smooth(middle - channels, middle, middle + channels, side_x, bytes, slot(y)));
    if (y < 2) continue;
    FERNFACE_KERNEL(Sampling,
                    smooth(slot(y - 2), slot(y - 1), slot(y), side_y, bytes, row(y - 1) + channels));
  }
}

void Texture::blacken_edges() {
  const int channels = texels_.channels, last = texels_.height - 1;
  for (int y = 1; y <= last; ++y) std::fill(row(y) - channels, row(y) + channels, 0);
  std::memset(row(0), 0, row_bytes());
  std::memset(row(last), 0, row_bytes());
}

}  // namespace fernface::warp
