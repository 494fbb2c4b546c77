// The upright, filtered copy of a face that the cascade reads its pixels from.
//
// ESR is explicit shape regression (Cao et al. 2014), which tests differences of grey pixels. MSR is the
// variant of Yang et al. (2018), which weighs three terms: a pixel, the ring round it and its gradient.
#pragma once

#include "geometry/similarity.hpp"
#include "image/canvas.hpp"
#include "simd/filters.hpp"

namespace fernface::landmark {

enum class FeatureKind {
  kPlanes,     // differences on planes of normalised grey and of oriented edges
  kEsr,        // differences on one plane that mixes the MSR terms; plain grey for weights 1, 0, 0
  kDistances,  // the MSR terms as Euclidean distances between two pixels' descriptors
};

struct Features {
  FeatureKind kind = FeatureKind::kPlanes;
  simd::MsrWeights weights;
  int ring = 2;  // the region term's neighbours lie this many pixels away: 1 or 2

  // The planes that a probe may name.
  int planes() const;
};

struct PatchSize {
  int side = 0;    // a multiple of 16
  float face = 0;  // the face's size on it
};

class Patch {
 public:
  // `pose` takes the unit face to the image.
  void cut(const image::View& image, const geometry::Similarity& pose, PatchSize size,
           const Features& features);

  const geometry::Similarity& from_image() const { return from_image_; }
  int side() const { return planes_.width; }
  // Laid out as simd::half_plane_start says.
  const uint8_t* planes() const { return planes_.data; }
  // The MSR descriptor of the pixel at each offset; its words go `count` apart.
  void describe(const int32_t* offsets, int count, int ring, uint32_t* words) const;

 private:
  image::Plane plane(int index) const;
  image::Plane half_plane(int index) const;
  void derive_planes();

  image::Canvas canvas_;
  image::Plane planes_;
  geometry::Similarity from_image_;
};

}  // namespace fernface::landmark
