#include "landmark/augment.hpp"

#include <Eigen/Core>
#include <Eigen/LU>
#include <algorithm>
#include <array>

#include "image/degrade.hpp"
#include "landmark/boxes.hpp"
#include "support/require.hpp"
#include "warp/texture.hpp"

namespace fernface::landmark {
namespace {

using Eigen::Matrix2f;
using Eigen::Vector2f;

// The map is computed on a grid of this pitch and interpolated between.
constexpr int kCell = 8;
constexpr int kSide = 192, kNodes = kSide / kCell + 1;

Matrix2f rotation(float angle) {
  return (Matrix2f() << std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle)).finished();
}

// Takes a point of the new view to the source, both in face sizes from the face's centre.
class Distortion {
 public:
  Distortion(const Augmentation& strength, bool mirrored, Random& random) {
    const float roll = random.chance(0.1F) ? random.uniform(-0.7F, 0.7F) : random.normal(0.15F);
    const float amount = strength.deformation, stretch = std::exp(random.normal(0.05F * amount));
    const float shear = random.normal(0.03F * amount);
    linear_ = (Matrix2f() << stretch, shear, shear, 1 / stretch).finished() * rotation(roll * strength.roll);
    if (mirrored) linear_.col(0) *= -1;
    // Turning a head moves its middle, and the nose most, against its outline.
    const Vector2f turn =
        Vector2f(random.uniform(-0.11F, 0.11F), random.uniform(-0.08F, 0.08F)) * strength.turn;
    bumps_[0] = {Vector2f::Zero(), turn, 0.33F};
    bumps_[1] = {Vector2f(0, -0.05F), turn * 0.25F, 0.12F};
    for (size_t i = 2; i < bumps_.size(); ++i) {
      const float width = random.uniform(0.08F, 0.3F), reach = 0.22F * width * amount;
      bumps_[i] = {Vector2f{random.uniform(-0.5F, 0.5F), random.uniform(-0.5F, 0.5F)},
                   Vector2f{random.uniform(-reach, reach), random.uniform(-reach, reach)}, width};
    }
  }

  Vector2f operator()(const Vector2f& point) const {
    const Vector2f straight = linear_ * point;
    return straight + shift(straight);
  }
  // Fixed-point iteration, which converges because the shifts vary slowly.
  Vector2f inverse(const Vector2f& target) const {
    Vector2f straight = target;
    for (int round = 0; round < 30; ++round) {
      const Vector2f residual = target - straight - shift(straight);
      straight += residual;
      if (residual.squaredNorm() < 1e-7F) break;
    }
    return linear_.inverse() * straight;
  }

 private:
  struct Bump {
    Vector2f centre, shift;
    float width;
  };

  Vector2f shift(const Vector2f& point) const {
    Vector2f sum = Vector2f::Zero();
    for (const Bump& bump : bumps_) {
      // Close to a Gaussian, and cheaper.
      const float fade =
          std::max(0.F, 1 - (point - bump.centre).squaredNorm() / (9 * bump.width * bump.width));
      sum += bump.shift * (fade * fade * fade * fade);
    }
    return sum;
  }

  Matrix2f linear_;
  std::array<Bump, 8> bumps_;
};

using Grid = Eigen::Array<float, kNodes, kNodes, Eigen::RowMajor>;
using Rows = Eigen::Array<float, kNodes, kSide, Eigen::RowMajor>;
using Row = Eigen::Array<float, 1, kSide>;

Rows spread_along_rows(const Grid& grid) {
  const auto fractions = Eigen::Array<float, 1, kCell>::LinSpaced(0, 1 - 1.F / kCell).eval();
  Rows rows;
  for (int y = 0; y < kNodes; ++y) {
    for (Eigen::Index x = 0; x + 1 < kNodes; ++x) {
      rows.block<1, kCell>(y, x * kCell) = grid(y, x) + fractions * (grid(y, x + 1) - grid(y, x));
    }
  }
  return rows;
}

void resample(const image::View& source, const Grid& xs, const Grid& ys, float step,
              const image::Plane& out) {
  const image::Box region{xs.minCoeff(), ys.minCoeff(), xs.maxCoeff(), ys.maxCoeff()};
  const warp::Texture texture(source, region, {step, step}, warp::Border::kEdge);
  const Rows x_rows = spread_along_rows(xs), y_rows = spread_along_rows(ys);
  for (int y = 0; y < kSide; ++y) {
    const float below = static_cast<float>(y % kCell) / kCell;
    const Row x_row = x_rows.row(y / kCell) * (1 - below) + x_rows.row(y / kCell + 1) * below;
    const Row y_row = y_rows.row(y / kCell) * (1 - below) + y_rows.row(y / kCell + 1) * below;
    texture.sample(x_row.data(), y_row.data(), kSide, out.row(y));
  }
}

}  // namespace

void TrainingSet::validate() const {
  require(points >= 2 && !images.empty() && shapes.size() == 2 * images.size() * points,
          "training needs a shape for each of one or more images");
  require(mirror.empty() ||
              (static_cast<int>(mirror.size()) == points &&
               std::all_of(mirror.begin(), mirror.end(), [&](int i) { return i >= 0 && i < points; })),
          "mirror: expected a landmark for each landmark");
  for (int face = 0; face < size(); ++face) {
    const image::Box box = tight_box(shape(face), points);
    require(box.width() >= 1 && box.height() >= 1 && box.width() + box.height() < 1e5F, "face ", face,
            ": its landmarks must span at least a pixel each way");
  }
}

void Augmenter::draw_face(int face, Random& random) {
  draw(set_.images[face], tight_box(set_.shape(face), set_.points), set_.shape(face), random);
}

void Augmenter::draw_background(Random& random) {
  draw_face(random.below(set_.size()), random);
  const uint8_t grey = view_.data[0];
  image::View source = image::View::flat(grey);
  if (!set_.backgrounds.empty() && random.chance(0.97F)) {
    source = set_.backgrounds[random.below(static_cast<int>(set_.backgrounds.size()))];
  }
  const auto width = static_cast<float>(source.width), height = static_cast<float>(source.height);
  const float size = std::min(width, height) * random.uniform(0.15F, 0.9F);
  const float x = random.uniform(0, width - size), y = random.uniform(0, height - size);
  draw(source, {x, y, x + size, y + size}, nullptr, random);
}

void Augmenter::draw(const image::View& source, const image::Box& box, const float* shape, Random& random) {
  const Augmentation& strength = set_.augmentation;
  const bool mirrored = !set_.mirror.empty() && random.chance(0.5F);
  const Distortion distortion(strength, mirrored, random);
  const Vector2f centre((box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2),
      middle = Vector2f::Constant(kSide / 2.F);
  const float source_size = (box.width() + box.height()) / 2, size = random.uniform(88, 116);

  Grid xs, ys;
  for (int y = 0; y < kNodes; ++y) {
    for (int x = 0; x < kNodes; ++x) {
      const Vector2f at = centre + source_size * distortion((Vector2f(x * kCell, y * kCell) - middle) / size);
      xs(y, x) = at.x(), ys(y, x) = at.y();
    }
  }
  if (shape != nullptr) {
    shape_.resize(2 * static_cast<size_t>(set_.points));
    for (int i = 0; i < set_.points; ++i) {
      const Vector2f point =
          (Vector2f::Map(shape + 2 * (mirrored ? set_.mirror[i] : i)) - centre) / source_size;
      Vector2f::Map(&shape_[2 * i]) = middle + size * distortion.inverse(point);
    }
  }

  if (random.chance(0.05F * strength.occlusion)) {
    // As if the photo ended near the face, so that its edge is repeated from there on.
    const auto edge = [&] { return source_size * random.uniform(0.3F, 0.9F); };
    const Vector2f low = centre - Vector2f{edge(), edge()}, high = centre + Vector2f{edge(), edge()};
    xs = xs.max(low.x()).min(high.x()), ys = ys.max(low.y()).min(high.y());
  }

  const int channels = set_.images[0].channels;
  const image::Plane planes = canvas_.packed(kSide, kSide * channels);
  view_ = {planes.data, kSide, kSide, channels, kSide, 1, std::ptrdiff_t{kSide} * kSide};
  const image::Box face = tight_box(shape_.data(), set_.points);
  const Random for_each_channel = random;
  for (int c = 0; c < channels; ++c) {
    random = for_each_channel;
    const image::Plane plane{planes.row(c * kSide), kSide, kSide, kSide};
    resample(source.channel(c), xs, ys, source_size / size, plane);
    for (int tries = 0; tries < 2; ++tries) {
      const auto grey = static_cast<uint8_t>(random.below(256));
      const image::View texture =
          random.chance(0.25F) ? image::View::flat(grey) : set_.images[random.below(set_.size())];
      if (random.chance(0.15F * strength.occlusion)) {
        const image::Blob blob = random.chance(0.06F) ? image::Blob::mask_on(face, random)
                                                      : image::Blob::somewhere_on(face, random);
        image::occlude(plane, blob, texture.channel(c), random);
      }
    }
    image::degrade(plane, strength.lighting, size / 100, random);
  }
}

}  // namespace fernface::landmark
