#include "detect/area_parts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

namespace fernface::detect {
namespace {

constexpr float kReach = 0.15F;     // eye distances
constexpr float kSizeReach = 0.3F;  // as a logarithm

void absorb(Part& cluster, Part& other) {
  cluster.votes += other.votes;
  const float share = other.votes / cluster.votes;
  cluster.centre += share * (other.centre - cluster.centre);
  cluster.log_size += share * (other.log_size - cluster.log_size);
  for (size_t i = 0; i < cluster.points.size(); ++i) {
    if (other.points[i].weight > cluster.points[i].weight) cluster.points[i] = other.points[i];
  }
  other.votes = 0;
}

// Merges the clusters that are each other's nearest. `open` lists those that may still merge, by kind and x.
void merge_round(std::vector<Part>& parts, std::vector<size_t>& open) {
  std::vector<size_t> nearest(open.size(), open.size());
  std::vector<float> least(open.size(), 2);  // squared, with each reach as 1
  for (size_t i = 0; i < open.size(); ++i) {
    const Part& first = parts[open[i]];
    const float reach = kReach * std::exp(first.log_size);
    for (size_t j = i + 1; j < open.size(); ++j) {
      const Part& second = parts[open[j]];
      if (second.kind != first.kind || second.centre.real() > first.centre.real() + reach) break;
      const float apart = std::norm(second.centre - first.centre) / (reach * reach);
      const float size_error = std::abs(second.log_size - first.log_size) / kSizeReach;
      if (apart > 1 || size_error > 1) continue;
      const float distance = apart + size_error * size_error;
      if (distance < least[i]) least[i] = distance, nearest[i] = j;
      if (distance < least[j]) least[j] = distance, nearest[j] = i;
    }
  }
  size_t kept = 0;
  for (size_t i = 0; i < nearest.size(); ++i) {
    const size_t j = nearest[i];
    if (j == nearest.size() || parts[open[i]].votes == 0) continue;
    if (j > i && nearest[j] == i) absorb(parts[open[i]], parts[open[j]]);
    open[kept++] = open[i];
  }
  open.resize(kept);
}

}  // namespace

float Part::strength() const {
  return std::accumulate(points.begin(), points.end(), 0.F,
                         [](float sum, const Keypoint& point) { return sum + point.weight; });
}

std::vector<Part> cluster_votes(std::vector<Part> votes) {
  std::vector<size_t> open(votes.size());
  std::iota(open.begin(), open.end(), 0);
  for (size_t before = 0; open.size() != before;) {
    before = open.size();
    std::sort(open.begin(), open.end(), [&](size_t a, size_t b) {
      return std::tuple(votes[a].kind, votes[a].centre.real(), a) <
             std::tuple(votes[b].kind, votes[b].centre.real(), b);
    });
    merge_round(votes, open);
  }
  const auto too_weak = [](const Part& part) {
    const auto seen = [](const Keypoint& point) { return point.weight > 0; };
    return part.votes == 0 || std::count_if(part.points.begin(), part.points.end(), seen) < 2;
  };
  votes.erase(std::remove_if(votes.begin(), votes.end(), too_weak), votes.end());
  return votes;
}

}  // namespace fernface::detect
