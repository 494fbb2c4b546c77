#include "detect/area_graph.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "geometry/similarity.hpp"

namespace fernface::detect {
namespace {

constexpr float kMaxRoll = 0.53F;  // radians
// How far the size that a part reports may differ from the graph's, as a logarithm.
constexpr float kMaxSizeError = 0.4F;
constexpr float kMaxShift = 0.25F;  // eye distances from a part's expected place
// The score that a face loses at each of the three limits above. Below a limit, the loss is quadratic.
constexpr float kRollCost = 4, kSizeCost = 4, kShiftCost = 4;
// A part with less than this share of a face's score is usually a brow or the edge of an occluder.
constexpr float kMinPartShare = 0.08F;
constexpr float kMaxIou = 0.2F;

float square(float value) { return value * value; }

class Matcher {
 public:
  Matcher(const ReferenceGraph& graph, const std::vector<Part>& parts) : graph_(graph), parts_(parts) {
    for (size_t i = 0; i < parts.size(); ++i) by_x_[parts[i].kind].push_back(static_cast<int>(i));
    for (auto& indices : by_x_) {
      std::sort(indices.begin(), indices.end(),
                [&](int a, int b) { return std::pair(x_of(a), a) < std::pair(x_of(b), b); });
    }
  }

  // The best face that holds this part and one of a later kind. Its score is 0 if there is none.
  GraphMatch best_with(int anchor) const {
    const Part& part = parts_[anchor];
    const float size = std::exp(part.log_size);
    GraphMatch best;
    for (int kind = part.kind + 1; kind < kPartKinds; ++kind) {
      const Position edge = size * (graph_.parts[kind] - graph_.parts[part.kind]);
      each_near(kind, part.centre + edge, 0.8F * std::abs(edge), [&](int partner) {
        GraphMatch match;
        match.parts.fill(-1);
        match.parts[part.kind] = anchor;
        match.parts[kind] = partner;
        if (!fit(match)) return;
        if (match.detection.score > best.detection.score) best = match;
        if (complete(match) && fit(match) && match.detection.score > best.detection.score) best = match;
      });
    }
    return without_weak_parts(best);
  }

 private:
  float x_of(int index) const { return parts_[index].centre.real(); }

  template <class Visit>
  void each_near(int kind, Position place, float reach, const Visit& visit) const {
    const auto& indices = by_x_[kind];
    auto next = std::partition_point(indices.begin(), indices.end(),
                                     [&](int index) { return x_of(index) < place.real() - reach; });
    for (; next != indices.end() && x_of(*next) <= place.real() + reach; ++next) {
      if (std::norm(parts_[*next].centre - place) <= reach * reach) visit(*next);
    }
  }

  // What a part adds to a face, which is negative if it does not belong there.
  static float part_score(const Part& part, Position expected, float size) {
    const float size_error = square((part.log_size - std::log(size)) / kMaxSizeError);
    if (!(size_error <= 1)) return -1;
    return part.strength() - kSizeCost * size_error -
           kShiftCost * std::norm(part.centre - expected) / square(kMaxShift * size);
  }

  GraphMatch without_weak_parts(const GraphMatch& match) const {
    if (match.detection.score <= 0) return match;
    GraphMatch pruned = match;
    int kept = 0;
    for (int& index : pruned.parts) {
      if (index >= 0 && parts_[index].strength() < kMinPartShare * match.detection.score) index = -1;
      kept += index >= 0 ? 1 : 0;
    }
    return kept >= 2 && pruned.parts != match.parts && fit(pruned) ? pruned : match;
  }

  // Adds the best part near each empty place. False if there is none.
  bool complete(GraphMatch& match) const {
    const auto before = match.parts;
    const float size = std::abs(match.turn);
    for (int kind = 0; kind < kPartKinds; ++kind) {
      if (before[kind] >= 0) continue;
      const Position expected = match.turn * graph_.parts[kind] + match.shift;
      float most = 0;
      each_near(kind, expected, kMaxShift * size, [&](int index) {
        const float gain = part_score(parts_[index], expected, size);
        if (gain > most) most = gain, match.parts[kind] = index;
      });
    }
    return match.parts != before;
  }

  // Lays the graph over the match's parts and scores it. False if they make no face.
  bool fit(GraphMatch& match) const {
    std::array<Position, kPartKinds> source, target;
    std::ptrdiff_t count = 0;
    for (int kind = 0; kind < kPartKinds; ++kind) {
      if (match.parts[kind] < 0) continue;
      source[count] = graph_.parts[kind];
      target[count++] = parts_[match.parts[kind]].centre;
    }
    const auto pose = geometry::fit_similarity(reinterpret_cast<const float*>(source.data()),
                                               reinterpret_cast<const float*>(target.data()), count);
    match.turn = Position(std::complex(pose.a, pose.b));
    match.shift = Position(std::complex(pose.tx, pose.ty));
    const float size = std::abs(match.turn), roll = std::arg(match.turn);
    if (!(std::abs(roll) <= kMaxRoll)) return false;
    float score = -kRollCost * square(roll / kMaxRoll);
    for (int kind = 0; kind < kPartKinds; ++kind) {
      if (match.parts[kind] < 0) continue;
      const float gain =
          part_score(parts_[match.parts[kind]], match.turn * graph_.parts[kind] + match.shift, size);
      if (!(gain > 0)) return false;
      score += gain;
    }
    const image::Box& box = graph_.box;
    const Position half = Position(box.width(), box.height()) / 2.F;
    const Position centre = match.turn * (Position(box.x0, box.y0) + half) + match.shift;
    const Position low = centre - size * half, high = centre + size * half;
    match.detection = {{low.real(), low.imag(), high.real(), high.imag()}, score};
    return true;
  }

  const ReferenceGraph& graph_;
  const std::vector<Part>& parts_;
  std::array<std::vector<int>, kPartKinds> by_x_;
};

}  // namespace

std::vector<GraphMatch> match_graph(const ReferenceGraph& graph, const std::vector<Part>& parts,
                                    float min_score) {
  const Matcher matcher(graph, parts);
  std::vector<GraphMatch> matches, faces;
  std::vector<Detection> detections;
  for (size_t anchor = 0; anchor < parts.size(); ++anchor) {
    const GraphMatch match = matcher.best_with(static_cast<int>(anchor));
    if (match.detection.score <= 0 || match.detection.score < min_score) continue;
    matches.push_back(match);
    detections.push_back(match.detection);
  }
  // A face with a part inside a better face is dropped: a mouth and the shadow of a chin can pass for a small
  // face.
  const auto is_inside = [&](const GraphMatch& match, const image::Box& box) {
    return std::any_of(match.parts.begin(), match.parts.end(), [&](int index) {
      if (index < 0) return false;
      const Position at = parts[index].centre;
      return at.real() > box.x0 && at.real() < box.x1 && at.imag() > box.y0 && at.imag() < box.y1;
    });
  };
  for (const int index : nms(detections, kMaxIou)) {
    const auto claims = [&](const GraphMatch& face) { return is_inside(matches[index], face.detection.box); };
    if (std::none_of(faces.begin(), faces.end(), claims)) faces.push_back(matches[index]);
  }
  return faces;
}

}  // namespace fernface::detect
