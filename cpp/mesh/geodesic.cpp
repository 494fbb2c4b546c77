#include "mesh/geodesic.hpp"

#include <functional>
#include <queue>

#include "support/require.hpp"

namespace fernface::mesh {
namespace {

// Obtuse triangles let a better path arrive after a vertex has passed its distance on.
constexpr int kMaxVisits = 8;

// The distance at c, given those at a and b. Infinite if the straight path from the unfolded seed does not
// cross the edge a b.
double across(const Vector& a, const Vector& b, const Vector& c, double at_a, double at_b) {
  const double base = (b - a).norm(), x = (c - a).dot(b - a) / base;
  const double y = std::sqrt((c - a).squaredNorm() - x * x);
  const double seed_x = (at_a * at_a - at_b * at_b + base * base) / (2 * base);
  const double seed_y = -std::sqrt(at_a * at_a - seed_x * seed_x);
  const double crossing = seed_x + (x - seed_x) * seed_y / (seed_y - y);
  return crossing >= 0 && crossing <= base ? std::hypot(x - seed_x, y - seed_y) : HUGE_VAL;
}

}  // namespace

std::vector<double> geodesic_distances(const Cloud& vertices, const Triangles& triangles, int32_t seed,
                                       double limit) {
  const auto count = static_cast<int32_t>(vertices.size());
  require(seed >= 0 && seed < count, "seed: expected the index of one of ", count, " vertices, got ", seed);
  const Topology topology(triangles, count);
  std::vector<double> distance(count, HUGE_VAL);
  std::vector<int> visits(count);
  using Entry = std::pair<double, int32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> front;
  const auto reach = [&](int32_t from, int32_t to, int32_t third) {
    double found = distance[from] + (vertices[to] - vertices[from]).norm();
    if (visits[third] > 0) {
      found = std::min(
          found, across(vertices[from], vertices[third], vertices[to], distance[from], distance[third]));
    }
    if (found < distance[to] * (1 - 1e-9) && visits[to] < kMaxVisits) front.emplace(distance[to] = found, to);
  };
  front.emplace(distance[seed] = 0, seed);
  while (!front.empty() && front.top().first <= limit) {
    const Entry nearest = front.top();
    front.pop();
    if (nearest.first > distance[nearest.second]) continue;
    ++visits[nearest.second];
    topology.for_each_side(nearest.second, [&](int32_t side) {
      reach(nearest.second, topology.to(side), topology.opposite(side));
      reach(nearest.second, topology.opposite(side), topology.to(side));
    });
  }
  for (double& value : distance) value = value <= limit ? value : HUGE_VAL;
  return distance;
}

}  // namespace fernface::mesh
