#include "detect/fern_training.hpp"

#include <algorithm>

#include "detect/fern_detector.hpp"
#include "image/degrade.hpp"
#include "image/grey.hpp"
#include "support/require.hpp"

namespace fernface::detect {
namespace {

using simd::kFernBlock;
using simd::VotingGroup;

constexpr float kBackgroundOverlap = 0.15F;

// Most tests compare nearby cells of one plane; some compare planes, and some distant cells.
fern::Test propose_pair(Random& random, const fern::Test* best) {
  if (best != nullptr) {
    const auto step = [&] { return (random.below(3) - 1) * kWindowWidth + random.below(3) - 1; };
    const int first = step(), second = random.chance(0.3F) ? first : step();
    return {std::clamp(best->first + first, 0, kWindowPool - 1),
            std::clamp(best->second + second, 0, kWindowPool - 1)};
  }
  const auto central = [&](int count) { return (random.below(count) + random.below(count + 1)) / 2; };
  const int plane = random.chance(0.25F) ? kGreyPlane : random.below(kCellPlanes);
  const int x = central(kWindowWidth), y = central(kWindowHeight);
  const bool across = plane != kGreyPlane && random.chance(0.3F);
  const int reach = across ? 1 : random.chance(0.6F) ? 3 : 9;
  const auto near = [&](int at, int count) {
    return std::clamp(at + random.below(2 * reach + 1) - reach, 0, count - 1);
  };
  const int other_plane = across ? kFirstEdgePlane + random.below(kCellPlanes - kFirstEdgePlane) : plane;
  const int other_y = near(y, kWindowHeight), other_x = near(x, kWindowWidth);
  return {(plane * kWindowHeight + y) * kWindowWidth + x,
          (other_plane * kWindowHeight + other_y) * kWindowWidth + other_x};
}

// Another saturation and white balance, or no colour at all.
void recolour(const Crop& crop, Random& random) {
  const bool grey = random.chance(0.12F);
  const float saturation = grey ? 0 : random.uniform(0.55F, 1.3F), cast = grey                  ? 0
                                                                          : random.chance(0.1F) ? 16
                                                                                                : 4;
  for (const image::Plane& plane : {crop.redness, crop.blueness}) {
    const float centre = 128.5F + random.normal(cast);
    std::transform(plane.data, plane.row(plane.height), plane.data, [=](uint8_t value) {
      return static_cast<uint8_t>(
          std::clamp(centre + saturation * static_cast<float>(value - 128), 0.F, 255.F));
    });
  }
}

// The blob is in face heights from the crop's centre.
void cover(const Crop& crop, const image::Blob& blob, double span, const image::View& texture,
           Random& random) {
  const auto paint = [&](const image::Plane& plane, const image::View& with) {
    const float centre = static_cast<float>(plane.width - 1) / 2,
                size = static_cast<float>(plane.width / span);
    image::occlude(plane,
                   {centre + blob.x * size, centre + blob.y * size, blob.length * size, blob.thickness * size,
                    blob.angle, blob.bar},
                   with, random);
  };
  paint(crop.luma, texture);
  for (const image::Plane& plane : {crop.redness, crop.blueness}) {
    const auto tone = static_cast<uint8_t>(128 + random.normal(15));
    paint(plane, image::View::flat(tone));
  }
}

}  // namespace

Crop cut_training_crop(const CropPlan& plan, int side, double span, const image::View& texture,
                       Random& random) {
  const auto inside = [](float at, int low, int size) {
    return static_cast<int>(std::fmax(low, std::fmin(at, size - 1)));
  };
  const int x0 = inside(plan.frame.x0, 0, plan.photo.width), y0 = inside(plan.frame.y0, 0, plan.photo.height);
  image::View picture = plan.photo;
  picture.data = plan.photo.pixel(x0, y0);
  picture.width = inside(plan.frame.x1, x0, plan.photo.width) - x0 + 1;
  picture.height = inside(plan.frame.y1, y0, plan.photo.height) - y0 + 1;
  const geometry::Similarity to_picture{1, 0, -static_cast<double>(x0), -static_cast<double>(y0)};
  const Crop crop = cut_crop(to_picture * plan.pose, side, span, plan.mirrored,
                             [&](image::Tone tone, const auto& to_photo, const auto& plane) {
                               image::cut_grey(picture, to_photo, plane, tone);
                             });

  const float kind = random.uniform();
  const auto tone = static_cast<uint8_t>(random.below(256));
  const image::View covering = random.chance(0.5F) ? image::View::flat(tone) : texture.channel(1);
  if (kind < 0.2F * plan.damage) {
    cover(crop, image::Blob::somewhere_on({-0.45F, -0.5F, 0.45F, 0.5F}, random), span, covering, random);
  } else if (kind < 0.3F * plan.damage) {
    cover(crop, image::Blob::mask_on({-kUsualAspect / 2, -0.5F, kUsualAspect / 2, 0.5F}, random), span,
          covering, random);
  }
  recolour(crop, random);
  image::degrade(crop.luma, plan.damage, static_cast<float>(side / span / 90), random);
  return crop;
}

void central_window(const image::Plane& crop, int8_t* pool) {
  thread_local Cells cells;
  std::copy(crop.data, crop.row(crop.height), cells.level(crop.width, crop.height).data);
  cells.compute();
  cells.copy_window((cells.width() - kWindowWidth) / 2, (cells.height() - kWindowHeight) / 2, pool);
}

int64_t mine_windows(const FernScan& scan, const image::View& photo, double min_size,
                     const std::vector<image::Box>& faces, float share, int most, Random& random,
                     std::vector<int8_t>& pools) {
  thread_local image::Octaves octaves;
  thread_local Cells cells;
  octaves.build(photo, min_size / kWindowFace, 1);
  int64_t passed = 0;
  int chosen = 0;
  const size_t start = pools.size();
  for (const Band& band : plan_bands(photo.width, photo.height, min_size)) {
    const std::vector<ScanHit> windows = scan.scan(octaves, band, cells);
    for (const ScanHit& window : windows) {
      const bool drawn = random.chance(share);
      // Where nearly all windows pass, faces are too rare among them to be worth leaving out of the count.
      if (!drawn && share < 0.01F) {
        ++passed;
        continue;
      }
      const image::Box box =
          Candidate{window.centre_x, window.centre_y, window.face * kUsualAspect, window.face}.box();
      if (std::any_of(faces.begin(), faces.end(),
                      [&](const auto& face) { return overlap(box, face) > kBackgroundOverlap; }))
        continue;
      ++passed;
      if (!drawn) continue;
      // Past the limit, a new window replaces a random one.
      const int place = chosen++ < most ? chosen - 1 : random.below(chosen);
      if (place >= most) continue;
      pools.resize(start + static_cast<size_t>(std::min(chosen, most)) * kWindowPool);
      cells.copy_window(window.x, window.y, &pools[start + static_cast<size_t>(place) * kWindowPool]);
    }
  }
  return passed;
}

void add_ferns(ScanData& data, const int8_t* pools, const std::vector<float>& labels,
               const Boosting& boosting, const std::function<void(double)>& progress) {
  const auto count = static_cast<int>(labels.size());
  require(count > 0 && count % kFernBlock == 0, "windows: expected a multiple of 64");
  fern::Samples samples(count, kWindowPool);
  std::vector<int8_t> block(kFernBlock * kWindowPool + image::kSlack);
  for (int begin = 0; begin < count; begin += kFernBlock) {
    std::copy_n(pools + static_cast<size_t>(begin) * kWindowPool, kFernBlock * kWindowPool, block.data());
    samples.store_block(begin, block.data());
  }

  fern::Booster booster(samples, labels, {1.F / 64, boosting.shrinkage, boosting.candidates, 1 << 15});
  for (int f = 0; f < data.ferns(); ++f) {
    booster.apply(data.fern(f));
    if ((f + 1) % VotingGroup::kFerns == 0) booster.reject_below(data.least_scores[f / VotingGroup::kFerns]);
  }
  booster.rebalance();

  Random random(boosting.seed, data.ferns());
  for (int group = 0; group < boosting.groups; ++group) {
    progress(static_cast<double>(group) / boosting.groups);
    for (int f = 0; f < VotingGroup::kFerns; ++f) data.add(booster.add_fern(propose_pair, random));
    data.least_scores.push_back(
        static_cast<int16_t>(std::clamp(booster.positive_quantile(boosting.loss), -30000, 30000)));
    booster.reject_below(data.least_scores.back());
  }
}

}  // namespace fernface::detect
