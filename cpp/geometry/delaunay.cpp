#include "geometry/delaunay.hpp"

#include <algorithm>
#include <utility>

#include "geometry/predicates.hpp"
#include "support/random.hpp"
#include "support/require.hpp"

namespace fernface::geometry {
namespace {

constexpr std::ptrdiff_t kMaxPoints = 50'000'000;
constexpr int kNext[] = {1, 2, 0}, kPrevious[] = {2, 0, 1};

struct Site {
  Point at;
  int32_t index;
};

// Puts a zero between the bits, to interleave x and y into a Morton code.
uint64_t spread_bits(uint64_t bits) {
  bits = (bits | bits << 16) & 0x0000FFFF0000FFFFULL;
  bits = (bits | bits << 8) & 0x00FF00FF00FF00FFULL;
  bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0FULL;
  bits = (bits | bits << 2) & 0x3333333333333333ULL;
  return (bits | bits << 1) & 0x5555555555555555ULL;
}

// The points in the order of insertion, scaled by a power of two into the range that the predicates need.
std::vector<Site> ordered_sites(const double* points, int count) {
  double largest = 0;
  for (int i = 0; i < 2 * count; ++i) {
    require(std::isfinite(points[i]), "points: expected finite numbers");
    largest = std::max(largest, std::abs(points[i]));
  }
  const int exponent = largest > 0 ? 240 - std::ilogb(largest) : 0;
  const double half = std::ldexp(1.0, exponent / 2), rest = std::ldexp(1.0, exponent - exponent / 2);
  const auto scaled = [&](double value) {
    value = value * half * rest;
    return std::abs(value) < 0x1p-207 ? 0 : value;
  };
  const auto read = [&](std::ptrdiff_t i) { return Point{scaled(points[2 * i]), scaled(points[2 * i + 1])}; };
  Point low = read(0), high = low;
  for (int i = 1; i < count; ++i) {
    const Point p = read(i);
    low = {std::min(low.x, p.x), std::min(low.y, p.y)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y)};
  }
  const double cells = (0x1p30 - 1) / std::max({high.x - low.x, high.y - low.y, 1.0});
  std::vector<std::pair<uint64_t, int32_t>> keys(count);
  Random random(0);
  for (int i = 0; i < count; ++i) {
    uint64_t round = 15;  // each round has an eighth as many points as the next
    for (uint64_t bits = random.bits(); round > 0 && bits % 8 == 0; bits /= 8) --round;
    const Point p = read(i);
    const uint64_t place = spread_bits(static_cast<uint32_t>((p.x - low.x) * cells)) |
                           spread_bits(static_cast<uint32_t>((p.y - low.y) * cells)) << 1;
    keys[i] = {round << 60 | place, i};
  }
  std::sort(keys.begin(), keys.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<Site> sites(count);
  for (int i = 0; i < count; ++i) sites[i] = {read(keys[i].second), keys[i].second};
  return sites;
}

bool same(Point a, Point b) { return a.x == b.x && a.y == b.y; }

// Each edge of the hull has a ghost triangle, whose third corner lies at infinity.
class Triangulation {
 public:
  // The first three sites must have a positive orientation.
  explicit Triangulation(std::vector<Site> sites)
      : sites_(std::move(sites)), ghost_(static_cast<int>(sites_.size())), fan_(sites_.size() + 1) {
    faces_.reserve(2 * sites_.size());
    faces_.push_back({{0, 1, 2}, {}});
    faces_.resize(4);
    for (int side = 0; side < 3; ++side) {
      rim_.push_back({kNext[side], side, side});
      cavity_.push_back(side + 1);
    }
    fill_cavity(ghost_);
    recent_ = 0;
    for (int site = 3; site < ghost_; ++site) insert(site);
  }

  Triangles triangles() const {
    Triangles result;
    result.reserve(faces_.size());
    for (const Face& face : faces_) {
      const auto [a, b, c] = face.corner;
      if (!is_ghost(face)) result.push_back({sites_[a].index, sites_[b].index, sites_[c].index});
    }
    return result;
  }

 private:
  // Side s runs from corner s to the next. An edge is 4 * face + side.
  struct Face {
    Triangle corner;
    std::array<int32_t, 3> twin;
  };
  struct RimEdge {
    int32_t from, to, outside;
  };

  Point at(int site) const { return sites_[site].at; }
  bool is_ghost(const Face& face) const {
    return std::max({face.corner[0], face.corner[1], face.corner[2]}) == ghost_;
  }

  bool conflicts(const Face& face, Point p) const {
    const Triangle& corner = face.corner;
    if (!is_ghost(face)) return in_circle(at(corner[0]), at(corner[1]), at(corner[2]), p) > 0;
    const int apex = corner[0] == ghost_ ? 0 : corner[1] == ghost_ ? 1 : 2;
    const Point a = at(corner[kNext[apex]]), b = at(corner[kPrevious[apex]]);
    const double turn = orientation(a, b, p);
    if (turn != 0) return turn > 0;
    return a.x != b.x ? (a.x < p.x) == (p.x < b.x) : (a.y < p.y) == (p.y < b.y);
  }

  // The face that holds p, or a ghost whose edge it lies beyond.
  int locate(Point p) const {
    int face = recent_, entry = -1;
    while (!is_ghost(faces_[face])) {
      const Face& here = faces_[face];
      int side = 0;
      while (side < 3 &&
             (side == entry || orientation(at(here.corner[side]), at(here.corner[kNext[side]]), p) >= 0)) {
        ++side;
      }
      if (side == 3) break;
      face = here.twin[side] >> 2;
      entry = here.twin[side] & 3;
    }
    return face;
  }

  void insert(int site) {
    const Point p = at(site);
    const int start = locate(p);
    for (const int corner : faces_[start].corner) {
      if (corner == ghost_ || !same(at(corner), p)) continue;
      sites_[corner].index = std::min(sites_[corner].index, sites_[site].index);
      return;
    }
    // The faces in conflict have all their corners on the rim, so they form a tree.
    cavity_.assign(1, start);
    rim_.clear();
    pending_.assign(faces_[start].twin.begin(), faces_[start].twin.end());
    while (!pending_.empty()) {
      const int edge = pending_.back(), side = edge & 3;
      pending_.pop_back();
      const Face& face = faces_[edge >> 2];
      if (conflicts(face, p)) {
        cavity_.push_back(edge >> 2);
        pending_.push_back(face.twin[kNext[side]]);
        pending_.push_back(face.twin[kPrevious[side]]);
      } else {
        rim_.push_back({face.corner[kNext[side]], face.corner[side], edge});
      }
    }
    while (cavity_.size() < rim_.size()) {
      cavity_.push_back(static_cast<int>(faces_.size()));
      faces_.emplace_back();
    }
    fill_cavity(site);
  }

  void fill_cavity(int site) {
    for (size_t i = 0; i < rim_.size(); ++i) {
      const auto [from, to, outside] = rim_[i];
      const int face = cavity_[i];
      faces_[face] = {{from, to, site}, {outside, 0, 0}};
      faces_[outside >> 2].twin[outside & 3] = 4 * face;
      fan_[from] = face;
      if (from != ghost_ && to != ghost_) recent_ = face;
    }
    for (const int face : cavity_) {
      const int next = fan_[faces_[face].corner[1]];
      faces_[face].twin[1] = 4 * next + 2;
      faces_[next].twin[2] = 4 * face + 1;
    }
  }

  std::vector<Site> sites_;
  int ghost_;
  std::vector<int32_t> fan_;  // the new face that starts at each corner of the rim
  std::vector<Face> faces_;
  std::vector<int32_t> cavity_, pending_;
  std::vector<RimEdge> rim_;
  int recent_ = 0;
};

}  // namespace

Triangles delaunay(const double* points, std::ptrdiff_t count) {
  require(count >= 3 && count <= kMaxPoints, "points: expected 3 to ", kMaxPoints, " points, got ", count);
  std::vector<Site> sites = ordered_sites(points, static_cast<int>(count));
  const auto bring_forward = [&](int place, const auto& suits) {
    const auto found = std::find_if(sites.begin() + place, sites.end(), suits);
    require(found != sites.end(), "points: expected points that span an area, but all lie on one line");
    std::iter_swap(sites.begin() + place, found);
  };
  bring_forward(1, [&](const Site& site) { return !same(site.at, sites[0].at); });
  bring_forward(2, [&](const Site& site) { return orientation(sites[0].at, sites[1].at, site.at) != 0; });
  if (orientation(sites[0].at, sites[1].at, sites[2].at) < 0) std::swap(sites[0], sites[1]);
  return Triangulation(std::move(sites)).triangles();
}

}  // namespace fernface::geometry
