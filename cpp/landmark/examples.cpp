#include "landmark/examples.hpp"

#include <cstring>
#include <limits>

#include "support/parallel.hpp"

namespace fernface::landmark {
namespace {

using geometry::Similarity;
using simd::kFernBlock;

// The share of starts that are a rough shape, as from the last video frame, and not a box.
constexpr float kRoughShapes = 0.12F;

// A box as some detector might give it: tight, square like dlib's, or forehead to chin.
image::Box noisy_box(const std::vector<float>& shape, Random& random) {
  const auto points = static_cast<int>(shape.size() / 2);
  const image::Box tight = tight_box(shape.data(), points);
  float width = tight.width(), height = tight.height();
  float x = (tight.x0 + tight.x1) / 2, y = (tight.y0 + tight.y1) / 2;
  const float size = (width + height) / 2, style = random.uniform(),
              noise = random.chance(0.15F) ? 0.1F : 0.05F;
  if (style < 0.25F) {
    width = height = size * 1.06F * std::exp(random.normal(0.07F));
    // dlib's box follows the nose and the mouth, where most points lie.
    x = 0, y -= 0.09F * size;
    for (int i = 0; i < points; ++i) x += shape[2 * i] / static_cast<float>(points);
  } else if (style < 0.6F) {
    const float forehead = height * (0.33F + random.normal(0.07F));
    height += forehead, y -= forehead / 2;
    width *= 1.02F;
  }
  x += random.normal(noise * size), y += random.normal(noise * size);
  const float scale = std::exp(random.normal(noise));
  width *= scale * std::exp(random.normal(0.03F)), height *= scale * std::exp(random.normal(0.03F));
  return {x - width / 2, y - height / 2, x + width / 2, y + height / 2};
}

Similarity jitter(float amount, Random& random) {
  const float scale = std::exp(random.normal(amount)), angle = random.normal(1.5F * amount);
  return Similarity::polar(scale, angle, {random.normal(amount), random.normal(amount)});
}

// A face's shape, aligned to the mean shape.
std::vector<float> unit_shape(const float* shape, const Cascade& cascade) {
  std::vector<float> unit(2 * static_cast<size_t>(cascade.points()));
  geometry::fit_similarity(cascade.mean(), shape, cascade.points())
      .inverse()
      .apply(shape, cascade.points(), unit.data());
  return unit;
}

// Places a random starting shape, and returns the first stage to run on it.
int start(const TrainingSet& set, const Cascade& cascade, const Sampling& sampling,
          const std::vector<float>& truth, Fit& fit, Random& random) {
  const auto other_face = [&] { return unit_shape(set.shape(random.below(set.size())), cascade); };
  const int entry = cascade.shape_entry();
  if (entry > 0 && entry <= cascade.stages() && random.chance(kRoughShapes)) {
    std::vector<float> rough = unit_shape(truth.data(), cascade);
    const std::vector<float> other = other_face();
    const float mix = random.uniform(0, 0.6F), amount = random.uniform(0, 0.07F);
    for (size_t i = 0; i < rough.size(); ++i) rough[i] += mix * (other[i] - rough[i]);
    const Similarity pose = geometry::fit_similarity(cascade.mean(), truth.data(), set.points);
    cascade.place(fit, rough.data(), pose * jitter(amount, random));
    return entry;
  }
  Similarity pose = pose_in_box(noisy_box(truth, random));
  if (sampling.with_failures && random.chance(0.35F)) pose = pose * jitter(0.35F, random);
  if (random.chance(sampling.shape_starts)) {
    cascade.place(fit, other_face().data(), pose * Similarity::polar(1, random.normal(0.1F)));
  } else {
    cascade.place(fit, cascade.mean(), pose);
  }
  return 0;
}

}  // namespace

Examples make_examples(const TrainingSet& set, const Cascade& cascade, const Probes& probes,
                       const Sampling& sampling, const Progress& progress) {
  const Features& features = cascade.features();
  const bool distances = features.kind == FeatureKind::kDistances;
  const size_t length = 2 * static_cast<size_t>(set.points);
  Examples examples{
      {sampling.samples, probes.size(), distances ? std::optional(features.weights) : std::nullopt},
      std::vector<float>(sampling.samples * length)};
  const size_t pool_bytes = examples.pools.pool_bytes();

  const auto make_block = [&](int block) {
    Random random(sampling.seed, block);
    thread_local Fit fit;
    Augmenter augmenter(set);
    std::vector<int8_t> pools(kFernBlock * pool_bytes + image::kSlack);
    bool faceless = false;
    for (int i = 0; i < kFernBlock; ++i) {
      if (i % sampling.starts_per_view == 0) {
        faceless = sampling.with_failures && random.chance(set.backgrounds.empty() ? 0.03F : 0.35F);
        faceless ? augmenter.draw_background(random) : augmenter.draw_face(random.below(set.size()), random);
        fit.image = augmenter.view();
      }
      const std::vector<float>& truth = augmenter.shape();
      cascade.run(fit, start(set, cascade, sampling, truth, fit, random));
      std::memcpy(&pools[i * pool_bytes], probes.read(fit), pool_bytes);

      float* residual = &examples.residuals[(static_cast<size_t>(block) * kFernBlock + i) * length];
      std::transform(truth.begin(), truth.end(), fit.shape.begin(), residual, std::minus<>());
      Similarity{fit.pose.a, fit.pose.b}.inverse().apply(residual, set.points, residual);
      if (faceless) std::fill_n(residual, length, std::numeric_limits<float>::infinity());
    }
    examples.pools.store_block(block * kFernBlock, pools.data());
  };

  const int blocks = sampling.samples / kFernBlock, batch = 24 * sampling.threads;
  for (int first = 0; first < blocks; first += batch) {
    progress(static_cast<double>(first) / blocks);
    parallel_for(std::min(batch, blocks - first), sampling.threads,
                 [&](std::ptrdiff_t i) { make_block(first + static_cast<int>(i)); });
  }
  return examples;
}

}  // namespace fernface::landmark
