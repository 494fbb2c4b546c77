#include "landmark/patch.hpp"

#include "image/blur.hpp"
#include "image/grey.hpp"

namespace fernface::landmark {
namespace {

using image::blur;
using image::Plane;

enum DefaultPlane { kFine, kCoarse, kEdges, kDefaultPlanes = kEdges + 4 };
enum MsrPlane { kMixed, kGrey, kAlongX, kAlongY, kColours, kAllPlanes = kColours + 3 };

constexpr float kContrastGain = 56, kContrastFloor = 8;

uint32_t word_of(uint32_t a, uint32_t b, uint32_t c = 0, uint32_t d = 0) {
  return a | b << 8 | c << 16 | d << 24;
}

}  // namespace

int Features::planes() const { return kind == FeatureKind::kPlanes ? kDefaultPlanes : 1; }

Plane Patch::plane(int index) const { return {planes_.row(index * side()), side(), side(), planes_.stride}; }

void Patch::cut(const image::View& image, const geometry::Similarity& pose, PatchSize size,
                const Features& features) {
  const double corner = -(size.side - 1) / (2.0 * size.face);
  const geometry::Similarity to_image = pose * geometry::Similarity{1 / size.face, 0, corner, corner};
  from_image_ = to_image.inverse();
  planes_ = canvas_.packed(size.side, size.side * kAllPlanes);
  if (features.kind == FeatureKind::kPlanes) {
    image::cut_grey(image, to_image, plane(kEdges));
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

// The edge planes serve as scratch space until their turn; the first holds the grey patch.
void Patch::derive_planes() {
  const int count = side() * side();
  const Plane grey = plane(kEdges), mean = plane(kEdges + 1), contrast = plane(kEdges + 2),
              fine = plane(kFine);
  blur(grey, 1, grey);
  blur(grey, 2, mean);
  blur(mean, 4, mean);
  FERNFACE_KERNEL(Filters, distance(grey.data, mean.data, count, contrast.data));
  blur(mean, 8, mean);
  for (const int spread : {2, 4, 8}) blur(contrast, spread, contrast);
  FERNFACE_KERNEL(Filters, normalise(grey.data, mean.data, contrast.data, kContrastGain, kContrastFloor,
                                     count, fine.data));
  blur(fine, 2, plane(kCoarse));
  int index = kEdges;
  for (const int offset : {1, side(), side() + 1, side() - 1}) {
    const Plane edges = plane(index++);
    FERNFACE_KERNEL(Filters, edge_strength(fine.data, offset, count, edges.data));
    blur(edges, 1, edges);
    blur(edges, 2, edges);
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
