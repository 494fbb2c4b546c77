#include "detect/cells.hpp"

#include <cstring>

#include "image/blur.hpp"
#include "simd/resample.hpp"

namespace fernface::detect {
namespace {

enum ScratchPlane { kRaw = kCellPlanes, kMean, kContrast, kPlanesWithScratch };

constexpr float kContrastGain = 48, kContrastFloor = 6;

}  // namespace

// Two spare rows above and below let the edge filters run without special cases.
image::Plane Cells::level(int width, int height) {
  const image::Plane framed = pixels_.packed(width, height + 4 + image::kSlack / width);
  level_ = {framed.row(2), width, height, width};
  return level_;
}

void Cells::compute() {
  for (const int y : {-2, -1}) std::memcpy(level_.row(y), level_.row(0), level_.width);
  for (const int y : {0, 1})
    std::memcpy(level_.row(level_.height + y), level_.row(level_.height - 1), level_.width);
  planes_ = cells_.packed(area(), kPlanesWithScratch).data;
  const auto plane = [&](int index) {
    return image::Plane{planes_ + index * area(), width(), height(), width()};
  };
  const int count = width() * height();
  for (int y = 0; y < height(); ++y) {
    FERNFACE_KERNEL(Filters, pool_cells(level_.row(2 * y), level_.width, area(), plane(kGreyPlane).row(y)));
  }
  const image::Plane grey = plane(kGreyPlane), raw = plane(kRaw), mean = plane(kMean),
                     contrast = plane(kContrast);
  std::memcpy(raw.data, grey.data, count);
  FERNFACE_KERNEL(Resample, average_rows(plane(kFirstEdgePlane).data, plane(kFirstEdgePlane + 1).data, count,
                                         plane(kAllEdgesPlane).data));
  image::blur(plane(kAllEdgesPlane), 1, plane(kAllEdgesPlane));
  image::blur(plane(kAllEdgesPlane), 2, contrast);
  image::blur(contrast, 4, contrast);
  image::blur(raw, 1, mean);
  for (const int spread : {2, 4}) image::blur(mean, spread, mean);
  FERNFACE_KERNEL(Filters, normalise(raw.data, mean.data, contrast.data, kContrastGain, kContrastFloor, count,
                                     grey.data));
  FERNFACE_KERNEL(Filters, make_signed(count, grey.data));
  FERNFACE_KERNEL(Filters, logarithm(count, plane(kAllEdgesPlane).data));
  for (int edges = kFirstEdgePlane; edges < kCellPlanes; ++edges) {
    image::blur(plane(edges), 1, plane(edges));
    FERNFACE_KERNEL(Filters, logarithm(count, plane(edges).data));
  }
}

void Cells::copy_window(int x, int y, int8_t* pool) const {
  for (int plane = 0; plane < kCellPlanes; ++plane) {
    for (int row = y; row < y + kWindowHeight; ++row, pool += kWindowWidth) {
      std::memcpy(pool, planes() + plane * area() + row * width() + x, kWindowWidth);
    }
  }
}

}  // namespace fernface::detect
