#include "detect/training_crop.hpp"

#include "detect/fern_detector.hpp"
#include "image/degrade.hpp"

namespace fernface::detect {
namespace {

void cut_from(const image::View& picture, const geometry::Similarity& pose, const CropSpec& spec,
              bool mirrored, Crop& crop) {
  crop.cut(pose, spec, mirrored, [&](image::Component component, const auto& to_photo, const auto& plane) {
    image::cut_grey(picture, to_photo, plane, component);
  });
}

// Another saturation and white balance, or no colour at all. A strong cast changes across the crop.
void recolour(const Crop& crop, float strong_chance, Random& random) {
  const bool grey = random.chance(0.1F), strong = random.chance(strong_chance);
  const float saturation = grey ? 0 : strong ? random.uniform(0.4F, 1.8F) : random.uniform(0.6F, 1.3F);
  const float cast = strong ? 24 : grey ? 0 : 4;
  for (const image::Plane& plane : {crop.planes[1], crop.planes[2]}) {
    const auto slope = [&] { return random.normal(cast) / static_cast<float>(plane.width); };
    const float across = slope(), down = slope();
    const float corner = 128.5F + random.normal(cast) - (across + down) * static_cast<float>(plane.width) / 2;
    for (int y = 0; y < plane.height; ++y) {
      uint8_t* row = plane.row(y);
      for (int x = 0; x < plane.width; ++x) {
        const float centre = corner + across * static_cast<float>(x) + down * static_cast<float>(y);
        row[x] = static_cast<uint8_t>(
            std::clamp(centre + saturation * static_cast<float>(row[x] - 128), 0.F, 255.F));
      }
    }
  }
}

// Shows `other` inside the blob, which is in face heights from the centre, or with a negative
// `sharpness` outside it.
void overlay(const Crop& crop, const Crop& other, const image::Blob& blob, float sharpness) {
  for (int component = 0; component < 3; ++component) {
    const int side = crop.planes[component].width;
    const auto step = static_cast<float>(crop.span / side), start = -step * static_cast<float>(side - 1) / 2;
    const float c = std::cos(blob.angle), s = std::sin(blob.angle), squareness = blob.bar ? 0.9F : 0;
    const float ux = c / blob.length, uy = s / blob.length, vx = -s / blob.thickness, vy = c / blob.thickness;
    for (int y = 0; y < side; ++y) {
      uint8_t* __restrict row = crop.planes[component].row(y);
      const uint8_t* __restrict over = other.planes[component].row(y);
      const float dy = start + step * static_cast<float>(y) - blob.y, left = start - blob.x;
      for (int x = 0; x < side; ++x) {
        const float dx = left + step * static_cast<float>(x), u = ux * dx + uy * dy, v = vx * dx + vy * dy;
        const float inside = 1 - u * u - v * v + squareness * std::min(u * u, v * v);
        const int weight = std::clamp(static_cast<int>(32 + 64 * sharpness * inside), 0, 64);
        row[x] = static_cast<uint8_t>((row[x] * (64 - weight) + over[x] * weight + 32) >> 6);
      }
    }
  }
}

// A piece of the scene, or one plain colour.
const Crop& occluder_texture(const image::View& scene, const CropSpec& spec, float plain_chance,
                             Random& random) {
  thread_local Crop piece;
  const auto anywhere = [&](int size) { return random.uniform(0.15F, 0.85F) * static_cast<float>(size); };
  const float x = anywhere(scene.width), y = anywhere(scene.height);
  cut_from(scene, {random.uniform(15, 40), 0, x, y}, spec, false, piece);
  if (random.chance(plain_chance)) {
    for (const image::Plane& plane : piece.planes)
      std::fill(plane.data, plane.row(plane.height), plane.data[0]);
  }
  recolour(piece, 0.3F, random);
  return piece;
}

}  // namespace

void cut_training_crop(const CropPlan& plan, const CropSpec& spec, const image::View& scene, Random& random,
                       Crop& crop) {
  const auto inside = [](float at, int low, int size) {
    return static_cast<int>(std::fmax(low, std::fmin(at, size - 1)));
  };
  const int x0 = inside(plan.frame.x0, 0, plan.photo.width), y0 = inside(plan.frame.y0, 0, plan.photo.height);
  image::View picture = plan.photo;
  picture.data = plan.photo.pixel(x0, y0);
  picture.width = inside(plan.frame.x1, x0, plan.photo.width) - x0 + 1;
  picture.height = inside(plan.frame.y1, y0, plan.photo.height) - y0 + 1;
  const geometry::Similarity to_picture{1, 0, -static_cast<double>(x0), -static_cast<double>(y0)};
  cut_from(picture, to_picture * plan.pose, spec, plan.mirrored, crop);

  if (plan.pasted) {
    const image::Blob head{0, 0, random.uniform(0.45F, 0.7F), random.uniform(0.55F, 0.8F), 0, false};
    overlay(crop, occluder_texture(scene, spec, 0.1F, random), head, -random.uniform(1.5F, 5));
  }
  if (const float kind = random.uniform(); kind < 0.4F * plan.damage) {
    image::Blob blob = kind < 0.3F * plan.damage
                           ? image::Blob::somewhere_on({-0.45F, -0.5F, 0.45F, 0.5F}, random)
                           : image::Blob::mask_on({-kMeanAspect / 2, -0.5F, kMeanAspect / 2, 0.5F}, random);
    // Some of the face must be left to see.
    blob.thickness = std::min(blob.thickness, 0.1F + 0.6F * std::hypot(blob.x, blob.y));
    overlay(crop, occluder_texture(scene, spec, 0.4F, random), blob, 4);
  }
  recolour(crop, 0.25F * plan.damage, random);
  image::degrade(crop.planes[0], plan.damage, static_cast<float>(spec.side / spec.span / 90), random);
}

}  // namespace fernface::detect
