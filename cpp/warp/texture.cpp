#include "warp/texture.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <vector>

#include "image/packing.hpp"
#include "simd/dispatch.hpp"
#include "support/large_pages.hpp"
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
  bool is_plain() const { return block == 1 && side == 0; }
  float scale() const { return 1.F / static_cast<float>(block); }
  float shift() const { return static_cast<float>(-(first + (block - 1) / 2.0) / block); }
};

constexpr std::ptrdiff_t kMaxBytes = std::numeric_limits<int32_t>::max();

bool has_packed_rows(const image::View& image) {
  return image.pixel_stride == image.channels && image.channel_stride == 1;
}

bool serves_as_texels(const image::View& image) {
  return has_packed_rows(image) && image.width > 1 && image.height > 1 &&
         image.row_stride >= image.width * image.pixel_stride && image.row_stride < kMaxBytes / image.height;
}

void copy_blocks(const image::View& image, const Axis& x, const Axis& y, uint8_t* out,
                 std::ptrdiff_t stride) {
  const int channels = image.channels, pixels = std::min(x.count * x.block, image.width - x.first);
  const int bytes = pixels * channels;
  const size_t length = static_cast<size_t>(x.count) * x.block * channels;
  if (x.block == 1 && y.block == 1) {
    for (int row = 0; row < y.count; ++row)
      image::pack_row(image, x.first, y.first + row, pixels, out + row * stride);
    return;
  }
  std::vector<uint8_t> spare(length + simd::kRunSlack);
  std::vector<uint32_t> sums(spare.size());
  for (int row = 0; row < y.count; ++row) {
    const int top = y.first + row * y.block, rows = std::min(y.block, image.height - top);
    std::fill(sums.begin(), sums.end(), 0);
    for (int i = 0; i < rows; ++i) {
      const uint8_t* from = has_packed_rows(image) ? image.pixel(x.first, top + i) : spare.data();
      if (!has_packed_rows(image)) image::pack_row(image, x.first, top + i, pixels, spare.data());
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
  const int channels = image.channels;
  const bool black = border == Border::kBlack;
  if (x.is_plain() && y.is_plain() && serves_as_texels(image)) {
    texels_ = {image.data, image.width, image.height, channels, static_cast<int>(image.row_stride), 1, 1,
               0,          0,           black};
    return;
  }
  const int stride = (x.count + 2) * channels;
  const std::ptrdiff_t bytes = std::ptrdiff_t{stride} * (y.count + 2);
  require(bytes < kMaxBytes, "image: too large to warp");
  storage_.reset(new uint8_t[bytes]);
  prefer_large_pages(storage_.get(), bytes);
  uint8_t* first = storage_.get() + stride + channels;
  texels_ = {first, x.count, y.count, channels, stride, x.scale(), y.scale(), x.shift(), y.shift(), black};
  copy_blocks(image, x, y, first, stride);
  repeat_edges();
  if (x.side > 0 || y.side > 0) smooth(x.side, y.side);
}

void Texture::sample(const float* x, const float* y, int count, uint8_t* out) const {
  FERNFACE_KERNEL(Sampling, bilinear(texels_, x, y, count, out));
}

void Texture::repeat_edges() {
  const int channels = texels_.channels, last = texels_.height + 1;
  for (int y = 1; y < last; ++y) {
    uint8_t *first = row(y), *final = row(y + 1) - channels;
    for (int c = 0; c < channels; ++c) {
      first[c] = first[c + channels];
      final[c] = final[c - channels];
    }
  }
  std::memcpy(row(0), row(1), texels_.stride);
  std::memcpy(row(last), row(last - 1), texels_.stride);
}

// In place: the filtered rows lag one behind those that are read.
void Texture::smooth(int side_x, int side_y) {
  const int channels = texels_.channels, bytes = texels_.width * channels;
  std::vector<uint8_t> ring(size_t{3} * bytes);
  const auto slot = [&](int y) { return ring.data() + std::ptrdiff_t{y % 3} * bytes; };
  for (int y = 0; y < texels_.height + 2; ++y) {
    const uint8_t* middle = row(y) + channels;
    FERNFACE_KERNEL(Sampling, smooth(middle - channels, middle, middle + channels, side_x, bytes, slot(y)));
    if (y < 2) continue;
    FERNFACE_KERNEL(Sampling,
                    smooth(slot(y - 2), slot(y - 1), slot(y), side_y, bytes, row(y - 1) + channels));
  }
}

}  // namespace fernface::warp
