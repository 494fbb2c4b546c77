#include "mesh/ball_pivoting.hpp"

#include <Eigen/Geometry>
#include <algorithm>
#include <optional>
#include <unordered_set>

namespace fernface::mesh {
namespace {

using geometry::Triangle;

// A point within this share of the squared radius touches the ball.
constexpr double kTouch = 1e-7;
constexpr double kFullTurn = 6.283185307179586;
constexpr size_t kSeedNeighbours = 12;

class Pivoter {
 public:
  Pivoter(const Cloud& points, const Cloud& normals)
      : points_(points), normals_(normals), used_(points.size()), open_edges_(points.size()) {}

  void roll(double radius) {
    radius_ = radius;
    Neighbours neighbours(points_, 2 * radius);
    const auto count = static_cast<int32_t>(points_.size());
    for (int32_t i = 0; i < count; ++i) neighbours.insert(i);
    size_t done = 0;
    const auto advance = [&] {
      for (; done < triangles_.size(); ++done) {
        const auto [a, b, c] = Triangle(triangles_[done]);
        for (const Triangle& turned : {Triangle{a, b, c}, Triangle{b, c, a}, Triangle{c, a, b}}) {
          if (!has_edge(turned[1], turned[0])) pivot(neighbours, turned);
        }
      }
    };
    advance();
    for (int32_t point = 0; point < count; ++point) {
      if (!used_[point]) seed(neighbours, point);
      advance();
    }
  }

  geometry::Triangles take() { return std::move(triangles_); }

 private:
  struct Contact {
    double angle;
    int32_t point;
    Vector centre;
  };

  static uint64_t key(int32_t from, int32_t to) {
    return static_cast<uint64_t>(from) << 32 | static_cast<uint32_t>(to);
  }
  bool has_edge(int32_t from, int32_t to) const { return edges_.count(key(from, to)) > 0; }

  void add(const Triangle& triangle) {
    triangles_.push_back(triangle);
    for (int i = 0; i < 3; ++i) {
      const int32_t from = triangle[i], to = triangle[(i + 1) % 3], change = has_edge(to, from) ? -1 : 1;
      edges_.insert(key(from, to));
      used_[from] = true;
      open_edges_[from] += change;
      open_edges_[to] += change;
    }
  }

  // The centre of the ball on a triangle, if it fits and the triangle faces the way of its normals.
  std::optional<Vector> ball_on(int32_t a, int32_t b, int32_t c) const {
    const Vector u = points_[b] - points_[a], v = points_[c] - points_[a], normal = u.cross(v);
    const double area = normal.squaredNorm();
    if (area <= 1e-16 * u.squaredNorm() * v.squaredNorm()) return std::nullopt;
    if (normal.dot(normals_[a] + normals_[b] + normals_[c]) <= 0) return std::nullopt;
    const Vector centre = (u.squaredNorm() * v - v.squaredNorm() * u).cross(normal) / (2 * area);
    const double height = radius_ * radius_ - centre.squaredNorm();
    if (!(height >= 0)) return std::nullopt;
    return points_[a] + centre + normal * std::sqrt(height / area);
  }

  void gather(const Neighbours& neighbours, const Vector& centre) {
    near_.clear();
    neighbours.all_near(centre, [&](int32_t point) {
      near_.push_back(point);
      return true;
    });
  }

  // Below zero inside the ball.
  double clearance(int32_t point, const Vector& centre) const {
    return (points_[point] - centre).squaredNorm() / (radius_ * radius_) - 1;
  }
  bool is_empty(const Vector& centre) const {
    return std::all_of(near_.begin(), near_.end(), [&](int32_t p) { return clearance(p, centre) > -kTouch; });
  }

  // Chooses the third corner for the edge a b. On a regular grid the ball touches several points at once.
  // They are always joined as a fan from the lowest index, so that the triangles agree whichever edge the
  // ball came by.
  int32_t choose_corner(int32_t a, int32_t b, int32_t found, const Vector& centre) const {
    const int32_t hub = std::min(a, b), rim = std::max(a, b);
    const auto openness = [&](int32_t p) {
      return -(points_[p] - points_[rim]).normalized().dot(points_[hub] - points_[rim]);
    };
    int32_t lowest = found, beside_rim = found;
    for (const int32_t p : near_) {
      if (p == found || clearance(p, centre) > kTouch || !ball_on(a, b, p)) continue;
      lowest = std::min(lowest, p);
      if (openness(p) > openness(beside_rim)) beside_rim = p;
    }
    return lowest < hub ? lowest : beside_rim;
  }

  // Rolls over the first edge of a triangle.
  void pivot(const Neighbours& neighbours, const Triangle& triangle) {
    const auto [a, b, behind] = triangle;
    const auto start = ball_on(a, b, behind);
    if (!start) return;
    const Vector middle = (points_[a] + points_[b]) / 2, axis = (points_[b] - points_[a]).normalized();
    const Vector up = *start - middle, forward = axis.cross(up);
    gather(neighbours, middle);
    contacts_.clear();
    for (const int32_t point : near_) {
      const auto centre = ball_on(b, a, point);
      if (!centre || point == behind) continue;
      const double angle = std::atan2((*centre - middle).dot(forward), (*centre - middle).dot(up));
      contacts_.push_back({angle < -1e-4 ? angle + kFullTurn : angle, point, *centre});
    }
    std::sort(contacts_.begin(), contacts_.end(),
              [](const auto& x, const auto& y) { return x.angle < y.angle; });
    for (const Contact& contact : contacts_) {
      if (!is_empty(contact.centre)) continue;
      const int32_t corner = choose_corner(b, a, contact.point, contact.centre);
      const bool enclosed = used_[corner] && open_edges_[corner] == 0;
      if (!enclosed && !has_edge(a, corner) && !has_edge(corner, b)) add({b, a, corner});
      return;
    }
  }

  // Looks for a first triangle at the unused point a.
  void seed(const Neighbours& neighbours, int32_t a) {
    gather(neighbours, points_[a]);
    const auto nearer = [&](int32_t p, int32_t q) {
      return clearance(p, points_[a]) < clearance(q, points_[a]);
    };
    const auto last =
        near_.begin() + static_cast<std::ptrdiff_t>(std::min(near_.size(), kSeedNeighbours + 1));
    std::partial_sort(near_.begin(), last, near_.end(), nearer);
    for (auto b = near_.begin(); b != last; ++b) {
      for (auto c = near_.begin(); c != last && !used_[*b]; ++c) {
        const auto centre = used_[*c] ? std::nullopt : ball_on(a, *b, *c);
        if (!centre || !is_empty(*centre)) continue;
        const bool cuts_a_fan = std::any_of(near_.begin(), near_.end(), [&](int32_t p) {
          return clearance(p, *centre) <= kTouch && ball_on(*b, a, p);
        });
        if (cuts_a_fan || choose_corner(a, *b, *c, *centre) != *c) continue;
        add({a, *b, *c});
        return;
      }
    }
  }

  const Cloud &points_, &normals_;
  double radius_ = 0;
  geometry::Triangles triangles_;
  std::unordered_set<uint64_t> edges_;
  std::vector<bool> used_;
  std::vector<int32_t> open_edges_, near_;
  std::vector<Contact> contacts_;
};

}  // namespace

geometry::Triangles ball_pivot(const Cloud& points, const Cloud& normals, const std::vector<double>& radii) {
  Pivoter pivoter(points, normals);
  for (const double radius : radii) pivoter.roll(radius);
  return pivoter.take();
}

}  // namespace fernface::mesh
