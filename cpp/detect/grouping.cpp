#include "detect/grouping.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <tuple>

namespace fernface::detect {
namespace {

constexpr double kTolerance = 0.2;

bool similar(const Window& a, const Window& b) {
  const double reach = kTolerance * (std::min(a.width, b.width) + std::min(a.height, b.height)) / 2;
  return std::abs(a.x - b.x) <= reach && std::abs(a.y - b.y) <= reach &&
         std::abs(a.x + a.width - b.x - b.width) <= reach &&
         std::abs(a.y + a.height - b.y - b.height) <= reach;
}

bool absorbs(const Window& outer, const Window& inner) {
  const auto dx = std::lrint(outer.width * kTolerance), dy = std::lrint(outer.height * kTolerance);
  return (outer.count > std::max(3, inner.count) || inner.count < 3) && inner.x >= outer.x - dx &&
         inner.y >= outer.y - dy && inner.x + inner.width <= outer.x + outer.width + dx &&
         inner.y + inner.height <= outer.y + outer.height + dy;
}

// Union-find over similar windows, which are sorted by x. Returns the first window of each one's group.
std::vector<size_t> link(const std::vector<Window>& windows) {
  std::vector<size_t> parents(windows.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root = [&](size_t i) {
    while (parents[i] != i) i = parents[i] = parents[parents[i]];
    return i;
  };
  for (size_t i = 0; i < windows.size(); ++i) {
    const double last_x = windows[i].x + kTolerance * (windows[i].width + windows[i].height) / 2;
    for (size_t j = i + 1; j < windows.size() && windows[j].x <= last_x; ++j) {
      if (!similar(windows[i], windows[j])) continue;
      const size_t a = root(i), b = root(j);
      parents[std::max(a, b)] = std::min(a, b);
    }
  }
  for (size_t i = 0; i < windows.size(); ++i) parents[i] = root(i);
  return parents;
}

}  // namespace

std::vector<Window> group_windows(std::vector<Window> windows, int min_count) {
  std::sort(windows.begin(), windows.end(), [](const Window& a, const Window& b) { return a.x < b.x; });
  const auto roots = link(windows);
  std::vector<std::array<int64_t, 5>> totals(windows.size());
  for (size_t i = 0; i < windows.size(); ++i) {
    const Window& window = windows[i];
    const std::array<int, 5> terms = {window.x, window.y, window.width, window.height, 1};
    for (size_t k = 0; k < terms.size(); ++k) totals[roots[i]][k] += terms[k];
  }
  std::vector<Window> groups, kept;
  for (const auto& total : totals) {
    if (total[4] < std::max(1, min_count)) continue;
    const float share = 1 / static_cast<float>(total[4]);
    const auto mean = [&](int k) {
      return static_cast<int>(std::lrint(static_cast<float>(total[k]) * share));
    };
    groups.push_back({mean(0), mean(1), mean(2), mean(3), static_cast<int>(total[4])});
  }
  for (const Window& group : groups) {
    const auto hides = [&](const Window& other) { return &other != &group && absorbs(other, group); };
    if (std::none_of(groups.begin(), groups.end(), hides)) kept.push_back(group);
  }
  std::sort(kept.begin(), kept.end(), [](const Window& a, const Window& b) {
    return std::tie(b.count, a.x, a.y, a.width) < std::tie(a.count, b.x, b.y, b.width);
  });
  return kept;
}

}  // namespace fernface::detect
