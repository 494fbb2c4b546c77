#include "landmark/patch.hpp"

#include <cstring>

#include "image/blur.hpp"
#include "image/grey.hpp"
#include "simd/resample.hpp"
#include "simd/shapes.hpp"

namespace fernface::landmark {
namespace {

using image::blur;
using image::Plane;

// After the first, which is fine grey, the default planes have half the side.
enum HalfPlane { kCoarse = 1, kEdges, kWideEdges = kEdges + 4, kWideGrey = kWideEdges + 4, kDefaultPlanes };
enum MsrPlane { kMixed, kGrey, kAlongX, kAlongY, kColours, kAllPlanes = kColours + 3 };
// Whole planes past the half ones, as scratch space.
enum ScratchPlane { kRaw = kAllPlanes - 3, kMean, kContrast };

constexpr int kSpareRows = 4;
constexpr float kContrastGain = 56, kContrastFloor = 8;

uint32_t word_of(uint32_t a, uint32_t b, uint32_t c = 0, uint32_t d = 0) {
  return a | b << 8 | c << 16 | d << 24;
}

}  // namespace

int Features::planes() const { return kind == FeatureKind::kPlanes ? kDefaultPlanes : 1; }

Plane Patch::plane(int index) const { return {planes_.row(index * side()), side(), side(), planes_.stride}; }

void Patch::cut(const image::View& image, const geometry::Similarity& pose, PatchSize size,
                const Features& features) {
  const geometry::Similarity to_image = image::centred_on(pose, size.side, size.face);
  from_image_ = to_image.inverse();
  planes_ = canvas_.packed(size.side, size.side * kAllPlanes + kSpareRows);
  planes_.data = planes_.row(kSpareRows);
  if (features.kind == FeatureKind::kPlanes) {
    image::cut_grey(image, to_image, plane(kRaw));
    return derive_planes();
  }
  const simd::MsrWeights& weights = features.weights;
  const bool mixed = features.kind == FeatureKind::kEsr;
  if (mixed && weights.region == 0 && weights.gradient == 0)
    return image::cut_grey(image, to_image, plane(kMixed));

  const int count = side() * side();
  const uint8_t* grey = plane(kGrey).data;
  image::cut_grey(image, to_image, plane(kGrey));
  FERNFACE_KERNEL(Filters, sobel(grey, side(), count, plane(kAlongX).data, plane(kAlongY).data));
  if (mixed) {
    FERNFACE_KERNEL(Filters, mix_terms(grey, plane(kAlongX).data, plane(kAlongY).data, side(), features.ring,
                                       weights, count, plane(kMixed).data));
  } else {
    for (int c = 0; c < 3; ++c) image::cut_grey(image.channel(c), to_image, plane(kColours + c));
  }
}

Plane Patch::half_plane(int index) const {
  return {planes_.data + simd::half_plane_start(index, side()), side() / 2, side() / 2, side() / 2};
}

void Patch::derive_planes() {
  const int count = side() * side();
  const Plane grey = plane(kRaw), mean = plane(kMean), contrast = plane(kContrast), fine = plane(0);
  // Both are smooth, so they are found at half the side.
  const auto widely_blurred = [&](const Plane& source, const Plane& target) {
    const Plane halved = half_plane(kCoarse);
    FERNFACE_KERNEL(Resample, halve(source, halved));
    for (const int spread : {1, 2}) blur(halved, spread, halved);
    FERNFACE_KERNEL(Resample, enlarge(halved, target));
  };
  widely_blurred(grey, mean);
  FERNFACE_KERNEL(Filters, distance(grey.data, mean.data, count, contrast.data));
  widely_blurred(contrast, contrast);
  FERNFACE_KERNEL(Filters, normalise(grey.data, mean.data, contrast.data, kContrastGain, kContrastFloor,
                                     count, fine.data));

  // The edge filters read one row past each end of the fine plane.
  std::memset(fine.row(-1) - 1, 128, side() + 1);
  std::memset(fine.row(side()), 128, side() + 1);
  const auto pitch = static_cast<int>(half_plane(2).data - half_plane(1).data);
  for (int y = 0; y < side() / 2; ++y) {
    FERNFACE_KERNEL(Filters, pool_cells(fine.row(2 * y), side(), pitch, half_plane(kCoarse).row(y)));
  }
  blur(fine, 1, fine);
  blur(half_plane(kCoarse), 1, half_plane(kCoarse));
  blur(half_plane(kCoarse), 2, half_plane(kWideGrey));
  for (int direction = 0; direction < 4; ++direction) {
    const Plane edges = half_plane(kEdges + direction), wide = half_plane(kWideEdges + direction);
    blur(edges, 1, edges);
    blur(edges, 2, wide);
    for (uint8_t* values : {edges.data, wide.data}) {
      FERNFACE_KERNEL(Filters, logarithm(count / 4, values));
      FERNFACE_KERNEL(Filters, make_signed(count / 4, values));
    }
  }
}

void Patch::describe(const int32_t* offsets, int count, int ring, uint32_t* words) const {
  const int area = side() * side(), rows = ring * side();
  for (int i = 0; i < count; ++i) {
    const uint8_t *at = planes() + offsets[i], *grey = at + kGrey * area, *colour = at + kColours * area;
    words[i] = word_of(colour[0], colour[area], colour[2 * area]);
    words[count + i] = word_of(grey[-rows - ring], grey[-rows], grey[-rows + ring], grey[-ring]);
    words[2 * count + i] = word_of(grey[ring], grey[rows - ring], grey[rows], grey[rows + ring]);
    words[3 * count + i] = word_of(at[kAlongX * area], at[kAlongY * area]);
  }
}

}  // namespace fernface::landmark
