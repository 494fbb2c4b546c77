#include "simd/area.hpp"

#include "simd/byte_ops.hpp"

namespace fernface::simd {
namespace {

constexpr int kBatches = kAreaLanes / kFloats;

// In squared grey levels. Keeps the noise of flat areas from being amplified into texture.
constexpr float kMinVariance = 64;

// Descriptors that go through a step together and share the loads of its weights: as many as keep their
// sums in registers.
constexpr int kGateGroup = kBatches == 1 ? 4 : 3, kStageGroup = 8 / kBatches;

// The descriptors of `edges`; the last one fills what is left of the group.
template <int kSize>
struct Group {
  Group(const float* descriptors, int length, const int* edges, int left)
      : size(left < kSize ? left : kSize), length(length) {
    for (int k = 0; k < kSize; ++k)
      members[k] = descriptors + std::ptrdiff_t{edges[k < size ? k : size - 1]} * length;
  }
  const float* members[kSize];
  int size, length;
};

// Projects on kCount vectors of axes that lie kGap apart, and returns what follows the projection.
template <int kGap, int kCount, int kSize>
XSIMD_INLINE const float* project(const float* weights, const Group<kSize>& group,
                                  Floats (&sums)[kSize][kCount]) {
  constexpr std::ptrdiff_t kRow = std::ptrdiff_t{kCount} * kGap;
  const float* offsets = weights + group.length * kRow;
  for (std::ptrdiff_t i = 0; i < kCount; ++i) {
    for (int k = 0; k < kSize; ++k) sums[k][i] = load(offsets + i * kGap);
  }
  for (std::ptrdiff_t row = 0; row < group.length; ++row, weights += kRow) {
    for (std::ptrdiff_t i = 0; i < kCount; ++i) {
      const Floats axes = load(weights + i * kGap);
      for (int k = 0; k < kSize; ++k)
        sums[k][i] = xsimd::fma(axes, Floats(group.members[k][row]), sums[k][i]);
    }
  }
  return offsets + kRow;
}

// Adds what each lane of a stage gives to each descriptor's weight.
template <int kGap, int kCount, int kSize>
XSIMD_INLINE void weigh(const float* stage, const Group<kSize>& group, Floats (&totals)[kSize]) {
  Floats coordinates[kSize][kCount];
  const float* factors = project<kGap>(stage, group, coordinates);
  for (int i = 0; i < kCount; ++i, factors += kGap) {
    const auto factor = [&](std::ptrdiff_t term) { return load(factors + term * kCount * kGap); };
    for (int k = 0; k < kSize; ++k) {
      const Floats z = coordinates[k][i];
      totals[k] += factor(0) + factor(2) * xsimd::abs(z) + (factor(1) + factor(3) * z) * z;
    }
  }
}

using Weights = float[kAreaBlock][kAreaLanes];  // of each descriptor, for each class

// Every class's first stage.
void run_gate(const PointModel& model, const Group<kGateGroup>& group, const int* edges, Weights& weights) {
  const std::ptrdiff_t block_size = std::ptrdiff_t{model.length + 1 + kStageTerms} * kGateAxes * kAreaLanes;
  for (int lane = 0; lane < kAreaLanes; lane += kFloats) {
    Floats totals[kGateGroup];
    for (Floats& total : totals) total = Floats(0);
    for (int block = 0; block < model.gate_blocks; ++block) {
      weigh<kAreaLanes, kGateAxes>(model.gate + block * block_size + lane, group, totals);
    }
    for (int k = 0; k < group.size; ++k) totals[k].store_unaligned(weights[edges[k]] + lane);
  }
}

void run_stage(const float* stage, const Group<kStageGroup>& group, const int* edges, int point_class,
               Weights& weights) {
  Floats totals[kStageGroup];
  for (Floats& total : totals) total = Floats(0);
  weigh<kFloats, kBatches>(stage, group, totals);
  for (int k = 0; k < group.size; ++k) weights[edges[k]][point_class] += xsimd::reduce_add(totals[k]);
}

void locate(const float* head, const Group<kStageGroup>& group, PointPrediction* prediction) {
  Floats lanes[kStageGroup][kBatches];
  project<kFloats>(head, group, lanes);
  for (int k = 0; k < group.size; ++k, ++prediction) {
    float values[kAreaLanes];
    for (std::ptrdiff_t i = 0; i < kBatches; ++i) lanes[k][i].store_unaligned(values + i * kFloats);
    *prediction = {prediction->weight,      values[0],       values[1], values[2], values[3], values[4],
                   prediction->point_class, prediction->edge};
  }
}

// Lists the edges among `edges` whose weight for a class is positive, and counts them.
int survivors(const Weights& weights, int point_class, const int* edges, int count, int* alive) {
  int left = 0;
  for (int i = 0; i < count; ++i) {
    const int edge = alive[left] = edges[i];
    left += weights[edge][point_class] > 0 ? 1 : 0;
  }
  return left;
}

void normalise(float* descriptor, int length) {
  const float first = descriptor[0];  // taken out to keep the variance precise
  Floats sums(0), squares(0);
  for (int i = 0; i < length; i += kFloats) {
    const Floats values = Floats::load_unaligned(descriptor + i) - first;
    sums += values;
    squares += values * values;
  }
  const float share = 1 / static_cast<float>(length), mean = xsimd::reduce_add(sums) * share;
  const float gain = 1 / sqrtf(xsimd::reduce_add(squares) * share - mean * mean + kMinVariance);
  for (int i = 0; i < length; i += kFloats) {
    ((Floats::load_unaligned(descriptor + i) - (first + mean)) * gain).store_unaligned(descriptor + i);
  }
}

int16_t magnitude(int value) {
  const auto narrow = static_cast<int16_t>(value);
  return narrow < 0 ? static_cast<int16_t>(-narrow) : narrow;
}

}  // namespace

template <Level L>
void Area<L>::square_means(const uint32_t* __restrict sums, std::ptrdiff_t stride, int side, int count,
                           float* __restrict means) {
  const uint32_t* below = sums + side * stride;
  const float share = 1 / static_cast<float>(side * side);
  for (int x = 0; x < count; ++x) {
    means[x] = share * static_cast<float>(
                           static_cast<int32_t>(below[x + side] - below[x] - sums[x + side] + sums[x]));
  }
}

template <Level L>
void Area<L>::gradients(const uint8_t* __restrict pixels, std::ptrdiff_t stride, int count,
                        int16_t* __restrict codes) {
  const uint8_t *above = pixels - stride, *below = pixels + stride;
  for (int x = 0; x < count; ++x) {
    const int falling = below[x + 1] - above[x - 1], rising = above[x + 1] - below[x - 1];
    const int16_t across = magnitude(falling + rising + 2 * (pixels[x + 1] - pixels[x - 1]));
    const int16_t down = magnitude(falling - rising + 2 * (below[x] - above[x]));
    codes[x] = static_cast<int16_t>(2 * (across + down) + (across > down ? 1 : 0));
  }
}

template <Level L>
void Area<L>::thin(const int16_t* __restrict codes, std::ptrdiff_t stride, int count, int16_t least,
                   int16_t* __restrict edges) {
  const auto larger = [](int16_t a, int16_t b) { return a > b ? a : b; };
  for (int x = 0; x < count; ++x) {
    const int16_t beside = larger(codes[x - 1], codes[x + 1]),
                  over = larger(codes[x - stride], codes[x + stride]);
    const int16_t code = codes[x], rival = larger((code & 1) != 0 ? beside : over, least);
    edges[x] = code >= rival ? code : int16_t{0};
  }
}

template <Level L>
void Area<L>::describe(const float* __restrict means, const int32_t* __restrict centres, int count,
                       const int32_t* __restrict offsets, int length, float* __restrict descriptors) {
  constexpr int kTogether = 4;  // centres that share the reading of an offset
  for (int edge = 0; edge < count; edge += kTogether) {
    const float* sources[kTogether];
    float* targets[kTogether];
    for (int k = 0; k < kTogether; ++k) {
      const std::ptrdiff_t index = edge + k < count ? edge + k : edge;
      sources[k] = means + centres[index];
      targets[k] = descriptors + index * length;
    }
    for (int i = 0; i < length; ++i) {
      for (int k = 0; k < kTogether; ++k) targets[k][i] = sources[k][offsets[i]];
    }
  }
  for (std::ptrdiff_t edge = 0; edge < count; ++edge) normalise(descriptors + edge * length, length);
}

template <Level L>
int Area<L>::classify(const PointModel& model, const float* descriptors, int count,
                      PointPrediction* predictions) {
  const std::ptrdiff_t length = model.length, head_size = (length + 1) * kAreaLanes;
  const std::ptrdiff_t stage_size = head_size + std::ptrdiff_t{kStageTerms} * kAreaLanes;
  Weights weights;
  int all[kAreaBlock], alive[kAreaBlock];
  for (int edge = 0; edge < count; ++edge) all[edge] = edge;
  for (int i = 0; i < count; i += kGateGroup) {
    run_gate(model, {descriptors, model.length, all + i, count - i}, all + i, weights);
  }
  PointPrediction* next = predictions;
  for (int point_class = 0; point_class < model.classes; ++point_class) {
    int left = survivors(weights, point_class, all, count, alive);
    const auto group = [&](int i) {
      return Group<kStageGroup>(descriptors, model.length, alive + i, left - i);
    };
    for (int stage = 0; stage < model.stages; ++stage) {
      const float* terms = model.cascades + (point_class * model.stages + stage) * stage_size;
      for (int i = 0; i < left; i += kStageGroup) run_stage(terms, group(i), alive + i, point_class, weights);
      left = survivors(weights, point_class, alive, left, alive);
    }
    for (int i = 0; i < left; ++i)
      next[i] = {weights[alive[i]][point_class], 0, 0, 0, 0, 0, point_class, alive[i]};
    for (int i = 0; i < left; i += kStageGroup)
      locate(model.heads + point_class * head_size, group(i), next + i);
    next += left;
  }
  return static_cast<int>(next - predictions);
}

template struct Area<kTarget>;

}  // namespace fernface::simd
