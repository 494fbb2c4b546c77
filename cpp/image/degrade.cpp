#include "image/degrade.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "image/blur.hpp"

namespace fernface::image {
namespace {

constexpr int kNoiseLength = 1 << 16;

uint8_t to_byte(int value) { return static_cast<uint8_t>(std::clamp(value, 0, 255)); }

// Darkens one side of a line, with an edge from sharp to very soft.
void shade(const Plane& plane, Random& random) {
  const auto side = static_cast<float>(plane.width);
  const float angle = random.uniform(0, 6.2832F), softness = side * std::exp(random.uniform(-3.5F, -0.5F));
  const float dx = std::cos(angle) / softness, dy = std::sin(angle) / softness,
              depth = random.uniform(0.1F, 0.7F);
  const float offset = 0.5F - side * (dx * random.uniform(0.3F, 0.7F) + dy * random.uniform(0.3F, 0.7F));
  const int width = plane.width, step = static_cast<int>(dx * depth * 65536),
            most = static_cast<int>(depth * 256);
  for (int y = 0; y < plane.height; ++y) {
    uint8_t* row = plane.row(y);
    const auto start = static_cast<int>((offset + dy * static_cast<float>(y)) * depth * 65536);
    for (int x = 0; x < width; ++x) {
      const auto dark = static_cast<int16_t>((start + step * x) >> 8);
      const auto light =
          static_cast<uint16_t>(256 - std::clamp<int16_t>(dark, 0, static_cast<int16_t>(most)));
      row[x] = static_cast<uint8_t>(static_cast<uint16_t>(row[x] * light) >> 8);
    }
  }
}

void change_tone_curve(const Plane& plane, Random& random) {
  const float gamma = std::exp(random.normal(0.35F)), gain = std::exp(random.uniform(-0.9F, 0.3F));
  const float lift = random.uniform(-0.1F, 0.6F) * std::max(0.2F, 1 - gain);
  std::array<uint8_t, 256> curve{};
  for (int v = 0; v < 256; ++v) {
    curve[v] = to_byte(static_cast<int>(255 * (lift + gain * std::pow(static_cast<float>(v) / 255, gamma))));
  }
  std::transform(plane.data, plane.row(plane.height), plane.data, [&](uint8_t v) { return curve[v]; });
}

void add_noise(const Plane& plane, float sigma, Random& random) {
  // Standard normal values in 32nds.
  static const std::vector<int8_t> kNoise = [] {
    Random source(0);
    std::vector<int8_t> noise(kNoiseLength);
    for (int8_t& value : noise) value = static_cast<int8_t>(std::clamp(source.normal(32), -127.F, 127.F));
    return noise;
  }();
  const auto scale = static_cast<int16_t>(sigma * 8);
  const int width = std::min(plane.width, kNoiseLength / 2);
  for (int y = 0; y < plane.height; ++y) {
    uint8_t* __restrict row = plane.row(y);
    const int8_t* __restrict noise = &kNoise[random.below(kNoiseLength - width)];
    for (int x = 0; x < width; ++x) {
      const auto noisy = static_cast<int16_t>(row[x] + (static_cast<int16_t>(noise[x] * scale + 128) >> 8));
      row[x] = static_cast<uint8_t>(std::clamp<int16_t>(noisy, 0, 255));
    }
  }
}

}  // namespace

void degrade(const Plane& plane, float strength, float detail, Random& random) {
  if (random.chance(0.5F * strength)) shade(plane, random);
  if (random.chance(0.7F * strength)) change_tone_curve(plane, random);
  if (random.chance(0.25F * strength)) {
    const float sigma = detail * std::exp(random.uniform(-0.4F, 1.1F));
    float variance = sigma * sigma;
    for (const int spread : {1, 2, 1, 2, 3, 3}) {
      const float added = static_cast<float>(spread * spread) / 2;
      if (variance < 0.7F * added) continue;
      blur(plane, spread, plane);
      variance -= added;
    }
  }
  if (random.chance(0.3F * strength)) {
    add_noise(plane, random.uniform(1, 9), random);
    if (random.chance(0.4F)) blur(plane, 1, plane);
  }
}

Blob Blob::somewhere_on(const Box& target, Random& random) {
  const float length = target.width() * random.uniform(0.1F, 0.45F);
  return {random.uniform(target.x0, target.x1), random.uniform(target.y0, target.y1), length,
          length * random.uniform(0.15F, 0.9F), random.uniform(0, 3.1416F),           random.chance(0.3F)};
}

Blob Blob::mask_on(const Box& face, Random& random) {
  return {face.x0 + face.width() * (0.5F + random.normal(0.04F)),
          face.y0 + face.height() * random.uniform(0.72F, 0.82F), face.width() * random.uniform(0.42F, 0.54F),
          face.height() * random.uniform(0.2F, 0.3F), random.normal(0.1F)};
}

void occlude(const Plane& plane, const Blob& blob, const View& texture, Random& random) {
  const auto [cx, cy, length, thickness, angle, bar] = blob;
  const float c = std::cos(angle), s = std::sin(angle);
  const int shift_x = random.below(texture.width), shift_y = random.below(texture.height);
  const auto reach = [&](float centre, float sign, int size) {
    return std::clamp(static_cast<int>(centre + sign * 1.35F * blob.length), 0, size - 1);
  };
  for (int y = reach(cy, -1, plane.height); y <= reach(cy, 1, plane.height); ++y) {
    // Read upside down, so that a piece of a face does not look like one.
    const uint8_t* source = texture.pixel(0, (shift_y + plane.height - y) % texture.height);
    for (int x = reach(cx, -1, plane.width), last = reach(cx, 1, plane.width); x <= last; ++x) {
      const float dx = static_cast<float>(x) - cx, dy = static_cast<float>(y) - cy;
      const float u = (c * dx + s * dy) / length, v = (c * dy - s * dx) / thickness;
      if (bar ? std::max(u * u, v * v) > 1 : u * u + v * v > 1) continue;
      plane.row(y)[x] = source[(shift_x + x) % texture.width * texture.pixel_stride];
    }
  }
}

}  // namespace fernface::image
