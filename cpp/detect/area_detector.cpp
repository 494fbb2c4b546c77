#include "detect/area_detector.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>

#include "simd/dispatch.hpp"
#include "support/parallel.hpp"
#include "support/require.hpp"

namespace fernface::detect {
namespace {

constexpr double kScaleStep = 1.2;
// Bounds on a model's numbers, which keep all arithmetic on them finite.
constexpr float kMaxWeight = 1e4F, kMaxLogScale = 0.5F;

}  // namespace

AreaDetector::AreaDetector(Model model) : model_(std::move(model)) {
  AreaSampler::check(model_.squares);
  require(classes() >= 1 && classes() <= simd::kAreaLanes, "expected 1 to ", simd::kAreaLanes,
          " classes of points, got ", classes());
  for (const int part : model_.part_of_class)
    require(part >= 0 && part < kPartKinds, "there is no part ", part);
  require(model_.gate_blocks >= 1 && model_.stages >= 1, "the classifiers have no stages");
  require(model_.eye_distance >= 8 && model_.eye_distance <= 128,
          "expected an eye distance of 8 to 128 pixels");
  require(model_.graph.box.height() >= 1 && model_.graph.box.height() <= 10,
          "the graph's box is not a face's");
  const auto take = [](std::vector<float>& values, const char* name, size_t lines) {
    require(values.size() == lines * simd::kAreaLanes, name, ": expected ", lines * simd::kAreaLanes,
            " numbers, got ", values.size());
    for (const float value : values)
      require(std::abs(value) <= kMaxWeight, name, ": a number is out of range");
    std::vector<Line> aligned(lines);
    std::memcpy(aligned.data(), values.data(), lines * sizeof(Line));
    values = std::vector<float>();
    return aligned;
  };
  const size_t rows = model_.squares.size() + 1, count = model_.part_of_class.size();
  const size_t stage_rows = rows + simd::kStageTerms;
  gate_ = take(model_.gate, "gate", stage_rows * model_.gate_blocks * simd::kGateAxes);
  cascades_ = take(model_.cascades, "cascades", count * model_.stages * stage_rows);
  heads_ = take(model_.heads, "heads", count * rows);
}

std::vector<AreaDetector::Tile> AreaDetector::plan_tiles(const image::View& image, float min_size) const {
  std::vector<Tile> tiles;
  // A level serves the sizes within half a step of its own.
  const double face = model_.graph.box.height() * model_.eye_distance;
  double scale = std::max(1.0, min_size / face * std::sqrt(kScaleStep));
  // Two parts need about one and a half eye distances.
  while (1.5 * model_.eye_distance * scale <= std::min(image.width, image.height)) {
    const auto width = static_cast<int>(image.width / scale), height = static_cast<int>(image.height / scale);
    for (int y = 0; y < height; y += AreaSampler::kTileHeight) {
      for (int x = 0; x < width; x += AreaSampler::kTileWidth) {
        tiles.push_back({{scale, 0, scale * (x + 0.5) - 0.5, scale * (y + 0.5) - 0.5},
                         std::min(AreaSampler::kTileWidth, width - x),
                         std::min(AreaSampler::kTileHeight, height - y)});
      }
    }
    scale *= kScaleStep;
  }
  return tiles;
}

std::vector<Part> AreaDetector::collect_votes(const image::View& image, const Tile& tile,
                                              AreaSampler& sampler) const {
  const simd::PointModel model{static_cast<int>(model_.squares.size()),
                               classes(),
                               model_.gate_blocks,
                               model_.stages,
                               gate_[0].values,
                               cascades_[0].values,
                               heads_[0].values};
  const auto scale = static_cast<float>(tile.to_image.a);
  const Position origin(static_cast<float>(tile.to_image.tx), static_cast<float>(tile.to_image.ty));
  const float log_size = std::log(scale * model_.eye_distance);
  std::vector<Line> block(simd::kAreaBlock * model_.squares.size() / simd::kAreaLanes);
  auto* descriptors = reinterpret_cast<float*>(block.data());
  std::vector<simd::PointPrediction> predictions(size_t{simd::kAreaBlock} * simd::kAreaLanes);
  std::vector<Part> votes;
  const auto& edges = sampler.load(image, tile.to_image, tile.width, tile.height);
  for (size_t first = 0; first < edges.size(); first += simd::kAreaBlock) {
    const auto size = static_cast<int>(std::min<size_t>(simd::kAreaBlock, edges.size() - first));
    sampler.describe(&edges[first], size, descriptors);
    const int count = FERNFACE_KERNEL(Area, classify(model, descriptors, size, predictions.data()));
    for (int i = 0; i < count; ++i) {
      const simd::PointPrediction& prediction = predictions[i];
      const auto& [x, y] = edges[first + prediction.edge];
      const Position at = origin + scale * Position(static_cast<float>(x), static_cast<float>(y));
      Part& vote = votes.emplace_back();
      vote.kind = model_.part_of_class[prediction.point_class];
      vote.centre = at + scale * Position(prediction.part_x, prediction.part_y);
      vote.log_size = log_size + std::clamp(prediction.log_scale, -kMaxLogScale, kMaxLogScale);
      vote.votes = prediction.weight;
      vote.points[prediction.point_class] = {at + scale * Position(prediction.point_x, prediction.point_y),
                                             prediction.weight};
    }
  }
  return votes;
}

AreaDetector::Result AreaDetector::detect(const image::View& image, float min_size, float min_score,
                                          int threads) const {
  require(min_size >= 0, "min_size: expected 0 or more, got ", min_size);
  const std::vector<Tile> tiles = plan_tiles(image, min_size);
  std::vector<std::vector<Part>> found(tiles.size());
  std::atomic<size_t> next{0};
  const int workers = std::min(std::max(threads, 1), static_cast<int>(tiles.size()));
  parallel_for(workers, workers, [&](std::ptrdiff_t) {
    AreaSampler sampler(model_.squares);
    for (size_t i = next++; i < tiles.size(); i = next++) found[i] = collect_votes(image, tiles[i], sampler);
  });
  std::vector<Part> votes;
  for (const auto& some : found) votes.insert(votes.end(), some.begin(), some.end());
  Result result{cluster_votes(std::move(votes)), {}};
  result.faces = match_graph(model_.graph, result.parts, min_score);
  return result;
}

}  // namespace fernface::detect
