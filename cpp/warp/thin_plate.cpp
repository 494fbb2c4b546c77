#include "warp/thin_plate.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <vector>

#include "simd/dispatch.hpp"

namespace fernface::warp {
namespace {

using geometry::ThinPlateSpline;
using simd::Knot;
using Nodes = Eigen::Matrix<double, 4, 4, Eigen::RowMajor>;

constexpr int kLevels = 3, kTile = 64, kLeaf = kTile >> (kLevels - 1);
// The error in pixels that interpolating the far knots may add, taking their errors as independent.
constexpr double kTolerance = 0.06;
// Large terms cancel and lose precision, so above this total size they are summed as doubles.
constexpr double kFloatLoad = 5e4;
// Chebyshev's nodes, as fractions of a tile's side.
constexpr double kNodes[] = {0.03806023374435663, 0.30865828381745514, 0.6913417161825449,
                             0.9619397662556434};

double lagrange(int node, double at) {
  double weight = 1;
  for (int other = 0; other < 4; ++other) {
    if (other != node) weight *= (at - kNodes[other]) / (kNodes[node] - kNodes[other]);
  }
  return weight;
}

template <class T>
struct PixelTables {
  T weights[kLevels][4 * kTile];
  T x[kLeaf * kLeaf], y[kLeaf * kLeaf];

  PixelTables() noexcept {
    for (int level = 0; level < kLevels; ++level) {
      const int side = kTile >> level;
      for (int i = 0; i < 4 * side; ++i) {
        weights[level][i] = static_cast<T>(lagrange(i / side, (i % side + 0.5) / side));
      }
    }
    for (int i = 0; i < kLeaf * kLeaf; ++i) {
      const int column = i % kLeaf, row = i / kLeaf;
      x[i] = static_cast<T>(column);
      y[i] = static_cast<T>(row);
    }
  }
};

struct NodeTables {
  Nodes x[kLevels], y[kLevels];
  Nodes half[2];  // from a tile's nodes to those of its first and second half

  NodeTables() noexcept {
    for (int j = 0; j < 4; ++j) {
      for (int i = 0; i < 4; ++i) {
        for (int level = 0; level < kLevels; ++level) {
          x[level](j, i) = y[level](i, j) = kNodes[i] * (kTile >> level) - 0.5;
        }
        for (int part = 0; part < 2; ++part) half[part](j, i) = lagrange(i, (part + kNodes[j]) / 2);
      }
    }
  }
};

template <class T>
const PixelTables<T> kPixels;
const NodeTables kGrid;

class Tiler {
 public:
  Tiler(const ThinPlateSpline& spline, int width, int height)
      : spline_(spline), width_(width), height_(height) {
    // Interpolating w U over a side s errs by up to |w| s^4 / (256 d^2) at distance d.
    const double allowed = kTolerance / std::sqrt(static_cast<double>(spline.knots().size()));
    error_scale_ = spline.unit() / (256 * allowed);
  }

  // Calls body(x, y, count, xs, ys) for runs of pixels that together cover the canvas.
  template <class Body>
  void run(const Body& body) {
    for (int top = 0; top < height_; top += kTile) {
      for (int left = 0; left < width_; left += kTile) {
        const geometry::Affine& flat = spline_.affine();
        const auto corner = flat({static_cast<double>(left), static_cast<double>(top)});
        fill(0, left, top, spline_.knots(), (flat.xx * kGrid.x[0] + flat.xy * kGrid.y[0]).array() + corner.x,
             (flat.yx * kGrid.x[0] + flat.yy * kGrid.y[0]).array() + corner.y);
        for (int row = 0; row < std::min(kTile, height_ - top); ++row) {
          body(left, top + row, std::min(kTile, width_ - left), x_[row], y_[row]);
        }
      }
    }
  }

 private:
  struct Loads {
    double near = 0, far = 0;
  };

  void fill(int level, int left, int top, const std::vector<Knot>& knots, Nodes x, Nodes y) {
    const int side = kTile >> level;
    const Loads loads = sort_knots(knots, left, top, side, near_[level]);
    if (loads.far < kFloatLoad) {
      add_far<float>(level, left, top, x, y);
    } else {
      add_far<double>(level, left, top, x, y);
    }
    if (near_[level].empty()) {
      const float* weights = kPixels<float>.weights[level];
      FERNFACE_KERNEL(Spline, bicubic(x.data(), weights, side, &x_[top % kTile][left % kTile], kTile));
      FERNFACE_KERNEL(Spline, bicubic(y.data(), weights, side, &y_[top % kTile][left % kTile], kTile));
    } else if (side > kLeaf) {
      for (int part = 0; part < 4; ++part) {
        const int part_left = left + part % 2 * side / 2, part_top = top + part / 2 * side / 2;
        if (part_left >= width_ || part_top >= height_) continue;
        const Nodes &down = kGrid.half[part / 2], across = kGrid.half[part % 2].transpose();
        fill(level + 1, part_left, part_top, near_[level], down * x * across, down * y * across);
      }
    } else if (loads.near < kFloatLoad) {
      fill_leaf<float>(left, top, x, y);
    } else {
      fill_leaf<double>(left, top, x, y);
    }
  }

  // Splits the knots into `near` and far_, and returns roughly how large their terms are.
  Loads sort_knots(const std::vector<Knot>& knots, int left, int top, int side, std::vector<Knot>& near) {
    near.clear();
    far_.clear();
    const double half = side / 2.0, area = side * side;
    Loads loads;
    for (const Knot& knot : knots) {
      const double dx = std::max(std::abs(knot.x - (left + half - 0.5)) - half, 0.0);
      const double dy = std::max(std::abs(knot.y - (top + half - 0.5)) - half, 0.0);
      const double square = dx * dx + dy * dy, weight = std::sqrt(knot.wx * knot.wx + knot.wy * knot.wy);
      // The error stays finite with the knot inside the tile: as if it were a quarter side away.
      const bool is_near = weight * error_scale_ * area * area > square + area / 16;
      (is_near ? near : far_).push_back(knot);
      (is_near ? loads.near : loads.far) += weight * (square + 2 * area) * spline_.unit();
    }
    return loads;
  }

  template <class T>
  void add_far(int level, int left, int top, Nodes& x, Nodes& y) const {
    using Values = Eigen::Matrix<T, 4, 4, Eigen::RowMajor>;
    const Values at_x = kGrid.x[level].cast<T>(), at_y = kGrid.y[level].cast<T>();
    Values sum_x = Values::Zero(), sum_y = Values::Zero();
    FERNFACE_KERNEL(Spline,
                    add(sum_of(far_, left, top, at_x.data(), at_y.data(), 16), sum_x.data(), sum_y.data()));
    x += sum_x.template cast<double>();
    y += sum_y.template cast<double>();
  }

  template <class T>
  void fill_leaf(int left, int top, const Nodes& far_x, const Nodes& far_y) {
    const auto& tables = kPixels<T>;
    alignas(64) T x[kLeaf * kLeaf], y[kLeaf * kLeaf];
    FERNFACE_KERNEL(Spline, bicubic(far_x.data(), tables.weights[kLevels - 1], kLeaf, x, kLeaf));
    FERNFACE_KERNEL(Spline, bicubic(far_y.data(), tables.weights[kLevels - 1], kLeaf, y, kLeaf));
    FERNFACE_KERNEL(Spline, add(sum_of(near_.back(), left, top, tables.x, tables.y, kLeaf * kLeaf), x, y));
    for (int row = 0; row < kLeaf; ++row) {
      float *to_x = &x_[top % kTile + row][left % kTile], *to_y = &y_[top % kTile + row][left % kTile];
      for (int i = 0; i < kLeaf; ++i) {
        to_x[i] = static_cast<float>(x[row * kLeaf + i]);
        to_y[i] = static_cast<float>(y[row * kLeaf + i]);
      }
    }
  }

  template <class T>
  simd::KnotSum<T> sum_of(const std::vector<Knot>& knots, double left, double top, const T* x, const T* y,
                          int count) const {
    return {knots.data(), static_cast<int>(knots.size()), spline_.unit(), left, top, x, y, count};
  }

  alignas(64) float x_[kTile][kTile] = {}, y_[kTile][kTile] = {};
  const ThinPlateSpline& spline_;
  int width_, height_;
  double error_scale_;
  std::array<std::vector<Knot>, kLevels> near_;
  std::vector<Knot> far_;
};

}  // namespace

void thin_plate(const image::View& image, const Region& region, const ThinPlateSpline& to_image,
                Border border, const Canvas& out) {
  const Texture texture(image, region, to_image.trend().step(), border);
  Tiler(to_image, out.width, out.height).run([&](int x, int y, int count, const float* xs, const float* ys) {
    texture.sample(xs, ys, count, out.pixel(x, y));
  });
}

void spline_positions(const ThinPlateSpline& spline, int width, int height, float* out) {
  Tiler(spline, width, height).run([&](int x, int y, int count, const float* xs, const float* ys) {
    float* to = out + 2 * (std::ptrdiff_t{y} * width + x);
    for (int i = 0; i < count; ++i) {
      *to++ = xs[i];
      *to++ = ys[i];
    }
  });
}

}  // namespace fernface::warp
