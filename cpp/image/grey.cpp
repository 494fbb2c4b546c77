#include "image/grey.hpp"

#include <algorithm>
#include <cstring>

#include "image/canvas.hpp"
#include "simd/dispatch.hpp"
#include "simd/resample.hpp"
#include "support/prefetch.hpp"

namespace fernface::image {
namespace {

using simd::RowTaps;

constexpr int kMaxFactor = 1 << 12;
constexpr double kMaxCoordinate = 1 << 24;
// The hardware prefetches along a row, but not the jump to the next row of a narrow region.
constexpr int kRowsAhead = 6, kMaxBytesAhead = 2048;

// Taps at step * i - lowest(), so that none is negative whichever way the row is walked.
class Taps {
 public:
  RowTaps make(double step, int count) {
    const int filled = round_up(count, 64);
    starts_.resize(filled / 8);
    positions_.resize(filled);
    lowest_ = std::min(0.0, step * (count - 1));
    const auto fixed = [&](int i) {
      return static_cast<int>((step * std::min(i, count - 1) - lowest_) * (1 << RowTaps::kFractionBits) +
                              0.5);
    };
    for (int group = 0; group < filled; group += 8) {
      const int start = std::min(fixed(group), fixed(group + 7)) >> RowTaps::kFractionBits;
      starts_[group / 8] = start;
      for (int i = group; i < group + 8; ++i) {
        positions_[i] = static_cast<int16_t>(fixed(i) - (start << RowTaps::kFractionBits));
      }
    }
    return {starts_.data(), positions_.data(), count};
  }
  double lowest() const { return lowest_; }

 private:
  std::vector<int> starts_;
  std::vector<int16_t> positions_;
  double lowest_ = 0;
};

// Target (u, y) takes the source's row y at start + step * u + shear * y, which must lie inside it.
void sample_rows(const Plane& source, double start, double step, double shear, const Plane& target) {
  thread_local Taps taps;
  const RowTaps row = taps.make(step, target.width);
  FERNFACE_KERNEL(Resample, sample_rows(source, row, start + taps.lowest(), shear, target));
}

// The grey of row y from column x on, of which at least one pixel lies in the image.
void read_row(const View& image, int x, int y, int count, Component component, uint8_t* out) {
  const int before = std::max(0, -x), inside = std::min(x + count, image.width) - x - before;
  FERNFACE_KERNEL(Resample, grey_row(image, x + before, std::clamp(y, 0, image.height - 1), inside,
                                     out + before, component));
  if (before > 0) std::memset(out, out[before], before);
  if (before + inside < count)
    std::memset(out + before + inside, out[before + inside - 1], count - before - inside);
}

int floor_divide(int value, int divisor) { return value / divisor - (value % divisor < 0 ? 1 : 0); }

// A diverged fit or an absurd box can give any map. This brings it into the range that ints can address.
geometry::Similarity clamped_map(geometry::Similarity map) {
  const double scale = map.scale();
  if (!(scale > 1e-4 && scale < kMaxFactor)) map = {scale > 1 ? kMaxFactor : 1e-4, 0, map.tx, map.ty};
  map.tx = std::abs(map.tx) < kMaxCoordinate ? map.tx : 0;
  map.ty = std::abs(map.ty) < kMaxCoordinate ? map.ty : 0;
  return map;
}

}  // namespace

void shrink_to_grey(const View& image, int x, int y, int factor, const Plane& target, Component component) {
  // Only the blocks that touch the image are computed; the others repeat the nearest of those.
  const int first_inside = floor_divide(-x, factor), last_inside = floor_divide(image.width - 1 - x, factor);
  const int left = std::clamp(0, first_inside, last_inside);
  const int blocks = std::clamp(target.width - 1, first_inside, last_inside) - left + 1;
  const int before = std::clamp(left, 0, target.width - 1), span = blocks * factor;
  const int rows = component == Component::kLuma ? std::min(factor, 4) : 1, row_step = factor / rows;

  const auto source_row = [&](int index) { return y + index * row_step + row_step / 2; };
  const int first_column = std::max(0, x + left * factor);
  const std::ptrdiff_t bytes = std::min(span, image.width - first_column) * image.pixel_stride;
  const auto fetch = [&](int index) {
    if (const int row = source_row(index);
        image.channels > 1 && row >= 0 && row < image.height && index < target.height * rows)
      prefetch(image.pixel(first_column, row), std::min<std::ptrdiff_t>(bytes, kMaxBytesAhead));
  };
  for (int index = 0; index < kRowsAhead; ++index) fetch(index);

  thread_local Canvas canvas;
  const Plane lines = canvas.padded(span + kSlack, rows);
  for (int v = 0; v < target.height; ++v) {
    uint8_t* out = target.row(v);
    for (int i = 0; i < rows; ++i) {
      fetch(v * rows + i + kRowsAhead);
      read_row(image, x + left * factor, source_row(v * rows + i), span, component,
               factor == 1 ? out + before : lines.row(i));
    }
    for (int gap = rows / 2; gap > 0; gap /= 2) {
      for (int i = 0; i < gap; ++i) {
        FERNFACE_KERNEL(Resample, average_rows(lines.row(i), lines.row(i + gap), span, lines.row(i)));
      }
    }
    for (int count = span / 2; count >= blocks; count /= 2) {
      FERNFACE_KERNEL(Resample, halve_row(lines.data, count, count == blocks ? out + before : lines.data));
    }
    if (before > 0) std::memset(out, out[before], before);
    const int end = before + blocks;
    if (end < target.width) std::memset(out + end, out[end - 1], target.width - end);
  }
}

void cut_grey(const View& image, const geometry::Similarity& to_image, const Plane& target,
              Component component) {
  const geometry::Similarity map = clamped_map(to_image);
  // The passes need the image's rows to cross v more than u; past 45 degrees the two swap roles.
  const bool swapped = std::abs(map.b) > std::abs(map.a);
  const int us = swapped ? target.height : target.width, vs = swapped ? target.width : target.height;
  double xu = map.a, xv = -map.b, yu = map.b, yv = map.a;
  if (swapped) std::swap(xu, xv), std::swap(yu, yv);

  int factor = 1;
  while (std::abs(xu - xv * yu / yv) > kSmoothStep * factor) factor *= 2;
  xu /= factor, xv /= factor, yu /= factor, yv /= factor;
  const auto low = [](double step, int count) { return std::min(0.0, step * (count - 1)); };
  const auto extent = [](double step, int count) { return std::abs(step) * (count - 1); };
  const double centre = (factor - 1) / 2.0;
  const auto block_at = [&](double position) { return static_cast<int>(std::floor(position - centre)); };

  const int top = block_at(map.ty + factor * (low(yu, us) + low(yv, vs)));
  const double y0 = (map.ty - centre - top) / factor;
  const int rows = static_cast<int>(extent(yu, us) + extent(yv, vs)) + 4;
  // On row y, column u of the target lies at x0 + step * u + shear * y.
  const double shear = xv / yv, step = xu - shear * yu, origin = map.tx - factor * shear * y0;
  const int left = block_at(origin + factor * (low(step, us) + low(shear, rows)));
  const double x0 = (origin - centre - left) / factor;
  const int columns = static_cast<int>(extent(step, us) + extent(shear, rows)) + 4;

  thread_local Canvas first, second;
  // Grey pixels are read where they lie, if rows that follow leave room for the reads of whole vectors.
  const bool in_place = factor == 1 && image.channels == 1 && image.pixel_stride == 1 &&
                        component == Component::kLuma && image.row_stride >= image.width && left >= 0 &&
                        top >= 0 && left + columns <= image.width &&
                        (image.height - top - rows) * image.row_stride >= kSlack;
  const Plane region =
      in_place ? Plane{const_cast<uint8_t*>(image.pixel(left, top)), columns, rows, image.row_stride}
               : first.padded(columns, rows);
  if (!in_place) shrink_to_grey(image, left, top, factor, region, component);
  if (map.b == 0) {
    // Without a turn the second pass blends whole rows, and nothing is transposed.
    const Plane blended = second.padded(columns, vs);
    for (int v = 0; v < vs; ++v) {
      const auto at = static_cast<int>((y0 + yv * v) * 64 + 0.5);
      FERNFACE_KERNEL(Resample, blend_rows(region.row(at / 64), region.row(at / 64 + 1), at % 64, columns,
                                           blended.row(v)));
    }
    return sample_rows(blended, x0, step, 0, target);
  }
  const Plane by_row = second.padded(us, round_up(rows, 16));
  sample_rows(region, x0, step, shear, {by_row.data, us, rows, by_row.stride});
  const Plane by_column = first.padded(by_row.height, us);
  FERNFACE_KERNEL(Resample, transpose(by_row, by_column));
  const Plane turned = swapped ? target : second.padded(vs, us);
  sample_rows(by_column, y0, yv, yu, turned);
  if (!swapped) FERNFACE_KERNEL(Resample, transpose(turned, target));
}

}  // namespace fernface::image
