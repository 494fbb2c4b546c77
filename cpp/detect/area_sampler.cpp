#include "detect/area_sampler.hpp"

#include <algorithm>
#include <cstdlib>

#include "image/grey.hpp"
#include "image/integral.hpp"
#include "simd/area.hpp"
#include "simd/dispatch.hpp"
#include "support/require.hpp"

namespace fernface::detect {
namespace {

constexpr int kMargin = 16;  // round a tile, for the squares to reach into
constexpr std::ptrdiff_t kStride = AreaSampler::kTileWidth + 2 * kMargin + 16;
constexpr std::ptrdiff_t kPlane = kStride * (AreaSampler::kTileHeight + 2 * kMargin + 1);
constexpr std::ptrdiff_t kOrigin = kMargin * kStride + kMargin;
// Sobel's response to a step of five grey levels, in the kernel's doubled units.
constexpr int16_t kMinEdge = 40;

}  // namespace

void AreaSampler::check(const std::vector<Square>& squares) {
  require(!squares.empty() && squares.size() <= kMaxSquares && squares.size() % simd::kAreaLanes == 0,
          "squares: expected a multiple of ", simd::kAreaLanes, " up to ", kMaxSquares, ", got ",
          squares.size());
  for (const auto& [dx, dy, side] : squares) {
    const int reach = kMargin - side / 2;
    require(side % 2 == 1 && std::min(dx, dy) >= -reach && std::max(dx, dy) <= reach,
            "squares: expected odd sides, within ", kMargin, " pixels of the centre");
  }
}

AreaSampler::AreaSampler(const std::vector<Square>& squares)
    : sums_(kPlane), squared_sums_(kPlane), gradients_(kPlane) {
  check(squares);
  for (const auto& [dx, dy, side] : squares) {
    const auto plane = std::find(sides_.begin(), sides_.end(), side) - sides_.begin();
    if (static_cast<size_t>(plane) == sides_.size()) sides_.push_back(side);
    offsets_.push_back(static_cast<int32_t>(plane * kPlane + dy * kStride + dx));
  }
  means_.resize(sides_.size() * kPlane);
}

const std::vector<AreaSampler::Edge>& AreaSampler::load(const image::View& image,
                                                        const geometry::Similarity& to_image, int width,
                                                        int height) {
  require(width >= 1 && width <= kTileWidth && height >= 1 && height <= kTileHeight, "a tile may have up to ",
          kTileWidth, " x ", kTileHeight, " pixels, got ", width, " x ", height);
  const image::Plane tile =
      canvas_.padded(image::round_up(width, 16) + 2 * kMargin, image::round_up(height, 16) + 2 * kMargin);
  geometry::Similarity with_margin = to_image;
  with_margin.tx -= kMargin * (to_image.a - to_image.b);
  with_margin.ty -= kMargin * (to_image.a + to_image.b);
  image::cut_grey(image, with_margin, tile);
  image::integrate(tile.view(), sums_.data(), squared_sums_.data(), kStride);
  float* plane = means_.data();
  for (const int side : sides_) {
    for (int y = 0; y + side <= tile.height; ++y) {
      FERNFACE_KERNEL(Area, square_means(sums_.data() + y * kStride, kStride, side, tile.width - side + 1,
                                         plane + (y + side / 2) * kStride + side / 2));
    }
    plane += kPlane;
  }
  find_edges(tile, width, height);
  return edges_;
}

// Sobel edges, thinned by non-maximum suppression along the gradient. Each 2 x 2 cell keeps its strongest.
void AreaSampler::find_edges(const image::Plane& tile, int width, int height) {
  width = image::round_up(width, 2);
  int16_t* gradients = gradients_.data() + kOrigin;
  for (int y = -1; y <= height + 1; ++y) {
    FERNFACE_KERNEL(Area, gradients(tile.row(kMargin + y) + kMargin - 1, tile.stride, width + 2,
                                    gradients + y * kStride - 1));
  }
  edges_.resize(static_cast<size_t>(width / 2) * ((height + 1) / 2));
  size_t count = 0;
  std::array<std::array<int16_t, kTileWidth>, 2> rows{};
  for (int y = 0; y < height; y += 2) {
    for (int i = 0; i < 2; ++i) {
      FERNFACE_KERNEL(Area, thin(gradients + (y + i) * kStride, kStride, width, kMinEdge, rows[i].data()));
    }
    for (int x = 0; x < width; x += 2) {
      // The two low bits carry the position within the cell through the maximum.
      const int best = std::max(std::max(rows[0][x] * 4, rows[0][x + 1] * 4 + 1),
                                std::max(rows[1][x] * 4 + 2, rows[1][x + 1] * 4 + 3));
      edges_[count] = {x + (best & 1), y + (best >> 1 & 1)};
      count += static_cast<size_t>(best > 3);
    }
  }
  edges_.resize(count);
}

void AreaSampler::describe(const Edge* edges, int count, float* descriptors) {
  centres_.resize(count);
  for (int i = 0; i < count; ++i)
    centres_[i] = static_cast<int32_t>(kOrigin + edges[i][1] * kStride + edges[i][0]);
  FERNFACE_KERNEL(Area, describe(means_.data(), centres_.data(), count, offsets_.data(),
                                 static_cast<int>(offsets_.size()), descriptors));
}

}  // namespace fernface::detect
