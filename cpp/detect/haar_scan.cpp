#include "detect/haar_scan.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <optional>

#include "detect/skin.hpp"
#include "image/canvas.hpp"
#include "image/grey.hpp"
#include "image/integral.hpp"
#include "simd/dispatch.hpp"
#include "support/parallel.hpp"
#include "support/require.hpp"

namespace fernface::detect {
namespace {

constexpr int kBandRows = 128;

int nearest(double value) { return static_cast<int>(std::lrint(value)); }

// The rows of one scale at which windows start: the unit of work.
struct Band {
  float scale;
  int width, height;  // of the scaled image
  int top, rows;

  int step() const { return scale < 2 ? 2 : 1; }
};

std::vector<Band> plan_bands(const HaarCascade& cascade, const image::View& image,
                             const ScanOptions& options) {
  std::vector<Band> bands;
  double factor = 1;
  while (nearest(cascade.width() * factor) <= image.width &&
         nearest(cascade.height() * factor) <= image.height) {
    const auto scale = static_cast<float>(factor);
    factor *= options.scale_factor;
    if (std::rint(static_cast<float>(cascade.height()) * scale) < options.min_height) continue;
    const int width = nearest(static_cast<float>(image.width) / scale);
    const int height = nearest(static_cast<float>(image.height) / scale);
    const int rows = width < cascade.width() ? 0 : height - cascade.height() + 1;
    for (int top = 0; top < rows; top += kBandRows) {
      bands.push_back({scale, width, height, top, std::min(kBandRows, rows - top)});
    }
  }
  return bands;
}

// The source pixel at or before a scaled one, and the weight out of 256 of the pixel after it.
std::pair<int, int> source_of(int position, int scaled_length, int length) {
  const double ratio = 1 / (static_cast<double>(scaled_length) / length);
  const double source = std::clamp(ratio * (position + 0.5) - 0.5, 0.0, length - 1.0);
  const auto first = static_cast<int>(source);
  return {first, nearest((source - first) * 256)};
}

// What all threads share.
struct Job {
  const HaarCascade& cascade;
  image::View grey;
  const SkinMask* skin;
  int stride, plane;
  std::array<simd::HaarProgram, 2> programs;  // for steps of 1 and 2
};

// One thread's buffers.
class BandScanner {
 public:
  explicit BandScanner(const Job& job)
      : job_(job),
        planes_(job.cascade.tilted() ? 3 : 2),
        pixels_(job.plane),
        allowed_(job.stride),
        blend_(job.grey.width + 1),
        weights_(job.stride),
        columns_(job.stride),
        hits_(job.stride),
        tables_(static_cast<size_t>(planes_) * job.plane + simd::kHaarSlack),
        row_(job.stride) {}

  std::vector<Window> scan(const Band& band) {
    build_tables(resample(band), band.step());
    const HaarCascade& cascade = job_.cascade;
    const int step = band.step(), count = (band.width - cascade.width()) / step + 1;
    const auto unscaled = [&](int length) { return nearest(static_cast<float>(length) * band.scale); };
    std::vector<Window> windows;
    for (int y = 0; y < band.rows; y += step) {
      const uint32_t* table = tables_.data() + static_cast<std::ptrdiff_t>(y) * job_.stride;
      const uint8_t* allowed = job_.skin == nullptr ? nullptr : skin_flags(band, y, count);
      const int found =
          FERNFACE_KERNEL(Haar, scan_row(job_.programs[step - 1], table, count, allowed, hits_.data()));
      for (int i = 0; i < found; ++i) {
        windows.push_back({unscaled(hits_[i] * step), unscaled(band.top + y), unscaled(cascade.width()),
                           unscaled(cascade.height())});
      }
    }
    return windows;
  }

 private:
  image::View resample(const Band& band) {
    const image::View& grey = job_.grey;
    for (int x = 0; x < band.width; ++x)
      std::tie(columns_[x], weights_[x]) = source_of(x, band.width, grey.width);
    const int rows = band.rows + job_.cascade.height() - 1;
    for (int y = 0; y < rows; ++y) {
      const auto source = source_of(band.top + y, band.height, grey.height);
      const uint8_t* upper = grey.pixel(0, source.first);
      const uint8_t* lower = grey.pixel(0, std::min(source.first + 1, grey.height - 1));
      uint8_t* target = pixels_.data() + static_cast<std::ptrdiff_t>(y) * band.width;
      FERNFACE_KERNEL(Haar, resample_row(upper, lower, source.second, grey.width, blend_.data(),
                                         columns_.data(), weights_.data(), band.width, target));
    }
    return {pixels_.data(), band.width, rows, 1, band.width};
  }

  void build_tables(const image::View& scaled, int step) {
    uint32_t* tables = tables_.data();
    const std::ptrdiff_t plane = job_.plane, stride = job_.stride;
    image::integrate(scaled, tables, tables + plane, stride);
    if (planes_ == 3) image::integrate_tilted(scaled, tables + 2 * plane, stride);
    if (step == 1) return;
    const int pairs = scaled.width / 2 + 1;
    for (int index = 0; index < planes_; ++index) {
      for (int y = 0; y <= scaled.height; ++y) {
        uint32_t* row = tables + index * plane + y * stride;
        std::copy_n(row, 2 * pairs, row_.data());
        FERNFACE_KERNEL(Haar, split_row(row_.data(), pairs, row, row + stride / 2));
      }
    }
  }

  const uint8_t* skin_flags(const Band& band, int y, int count) {
    const int row = source_of(band.top + y + job_.cascade.height() / 2, band.height, job_.grey.height).first;
    for (int i = 0; i < count; ++i) {
      const int column = columns_[i * band.step() + job_.cascade.width() / 2];
      allowed_[i] = static_cast<uint8_t>(job_.skin->allows(column, row));
    }
    return allowed_.data();
  }

  const Job& job_;
  int planes_;
  std::vector<uint8_t> pixels_, allowed_;
  std::vector<uint16_t> blend_, weights_;
  std::vector<int32_t> columns_, hits_;
  std::vector<uint32_t> tables_, row_;
};

}  // namespace

std::vector<Window> scan(const HaarCascade& cascade, const image::View& image, const ScanOptions& options) {
  require(options.scale_factor >= 1.01 && options.scale_factor <= 4, "scale_factor: expected 1.01 to 4, got ",
          options.scale_factor);
  require(options.min_height >= 0, "min_size: expected 0 or more, got ", options.min_height);
  const std::vector<Band> bands = plan_bands(cascade, image, options);
  if (bands.empty()) return {};

  image::Canvas canvas;
  const image::Plane luma = canvas.padded(image.width, image.height);
  image::shrink_to_grey(image, 0, 0, 1, luma);
  const image::View grey = luma.view();
  std::optional<SkinMask> skin;
  if (options.skin_only)
    skin.emplace(image, std::max(options.min_height, static_cast<float>(cascade.height())));

  // An odd number of cache lines per row spreads a window over the cache's sets.
  const int stride = (((bands[0].width + 2) / 16 + 1) | 1) * 16;
  Job job{cascade,
          grey,
          skin && skin->informative() ? &*skin : nullptr,
          stride,
          stride * (bands[0].rows + cascade.height()),
          {}};
  std::array<std::vector<simd::HaarNode>, 2> nodes;
  for (int step = 1; step <= bands[0].step(); ++step) {
    job.programs[step - 1] = cascade.compile({step, job.stride, job.plane}, nodes[step - 1]);
  }

  std::vector<std::vector<Window>> found(bands.size());
  std::atomic<size_t> next{0};
  const int workers = std::clamp(options.threads, 1, static_cast<int>(bands.size()));
  parallel_for(workers, workers, [&](std::ptrdiff_t) {
    BandScanner scanner(job);
    for (size_t i = next++; i < bands.size(); i = next++) found[i] = scanner.scan(bands[i]);
  });
  std::vector<Window> windows;
  for (const auto& part : found) windows.insert(windows.end(), part.begin(), part.end());
  return windows;
}

}  // namespace fernface::detect
