#include "simd/area.hpp"

#include "simd/target.hpp"

namespace fernface::simd {
namespace {

using Floats = Batch<float>;
constexpr int kLanes = Floats::size;
constexpr int kBatches = kAreaLanes / kLanes;

// In squared grey levels. Keeps the noise of flat areas from being amplified into texture.
constexpr float kLeastVariance = 64;

template <int kCount>
void project(const float* __restrict weights, const float* __restrict descriptor, int length,
             Floats (&result)[kCount]) {
  // Several running sums hide the latency of a multiply-add.
  constexpr int kWays = kCount >= 8 ? 1 : 8 / kCount;
  Floats sums[kWays][kCount];
  for (auto& way : sums) {
    for (Floats& sum : way) sum = Floats(0);
  }
  for (int row = 0; row < length; row += kWays) {
    for (int way = 0; way < kWays; ++way) {
      const Floats value(descriptor[row + way]);
      for (int i = 0; i < kCount; ++i, weights += kLanes) {
        sums[way][i] = xsimd::fma(Floats::load_aligned(weights), value, sums[way][i]);
      }
    }
  }
  for (int i = 0; i < kCount; ++i, weights += kLanes) {
    result[i] = Floats::load_aligned(weights);
    for (int way = 0; way < kWays; ++way) result[i] += sums[way][i];
  }
}

// What each lane of a stage adds to the weight.
template <int kCount>
void weigh(const float* stage, const float* descriptor, int length, Floats (&terms)[kCount]) {
  project(stage, descriptor, length, terms);
  constexpr std::ptrdiff_t kRow = std::ptrdiff_t{kCount} * kLanes;
  const float* factors = stage + (length + 1) * kRow;
  for (int i = 0; i < kCount; ++i, factors += kLanes) {
    const auto factor = [&](int term) { return Floats::load_aligned(factors + term * kRow); };
    const Floats z = terms[i];
    terms[i] = factor(0) + factor(2) * xsimd::abs(z) + (factor(1) + factor(3) * z) * z;
  }
}

// Each class's weight after its first stage.
void run_gate(const PointModel& model, const float* descriptor, float* weights) {
  Floats sums[kBatches];
  for (Floats& sum : sums) sum = Floats(0);
  const std::ptrdiff_t block_size = std::ptrdiff_t{model.length + 1 + kStageTerms} * kGateAxes * kAreaLanes;
  for (int block = 0; block < model.gate_blocks; ++block) {
    Floats terms[kGateAxes * kBatches];
    weigh(model.gate + block * block_size, descriptor, model.length, terms);
    for (int i = 0; i < kGateAxes * kBatches; ++i) sums[i % kBatches] += terms[i];
  }
  for (std::ptrdiff_t i = 0; i < kBatches; ++i) sums[i].store_unaligned(weights + i * kLanes);
}

float run_stage(const float* stage, const float* descriptor, int length) {
  Floats terms[kBatches];
  weigh(stage, descriptor, length, terms);
  for (int i = 1; i < kBatches; ++i) terms[0] += terms[i];
  return xsimd::reduce_add(terms[0]);
}

void locate(const float* head, const float* descriptor, int length, PointVerdict& verdict) {
  Floats lanes[kBatches];
  project(head, descriptor, length, lanes);
  float values[kAreaLanes];
  for (std::ptrdiff_t i = 0; i < kBatches; ++i) lanes[i].store_unaligned(values + i * kLanes);
  verdict = {verdict.weight, values[0], values[1],           values[2],
             values[3],      values[4], verdict.point_class, verdict.edge};
}

void normalise(float* descriptor, int length) {
  const float first = descriptor[0];  // taken out to keep the variance precise
  Floats sums(0), squares(0);
  for (int i = 0; i < length; i += kLanes) {
    const Floats values = Floats::load_unaligned(descriptor + i) - first;
    sums += values;
    squares += values * values;
  }
  const float share = 1 / static_cast<float>(length), mean = xsimd::reduce_add(sums) * share;
  const float gain = 1 / sqrtf(xsimd::reduce_add(squares) * share - mean * mean + kLeastVariance);
  for (int i = 0; i < length; i += kLanes) {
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
int Area<L>::judge(const PointModel& model, const float* descriptors, int count, PointVerdict* verdicts) {
  const std::ptrdiff_t length = model.length, head_size = (length + 1) * kAreaLanes;
  const std::ptrdiff_t stage_size = head_size + std::ptrdiff_t{kStageTerms} * kAreaLanes;
  float weights[kAreaBlock][kAreaLanes];
  for (int edge = 0; edge < count; ++edge) run_gate(model, descriptors + edge * length, weights[edge]);
  PointVerdict* next = verdicts;
  for (int point_class = 0; point_class < model.classes; ++point_class) {
    int alive[kAreaBlock], left = 0;
    for (int edge = 0; edge < count; ++edge) {
      alive[left] = edge;
      left += weights[edge][point_class] > 0 ? 1 : 0;
    }
    for (int stage = 0; stage < model.stages; ++stage) {
      const float* terms = model.cascades + (point_class * model.stages + stage) * stage_size;
      for (int i = 0; i < left; ++i) {
        weights[alive[i]][point_class] += run_stage(terms, descriptors + alive[i] * length, model.length);
      }
      const int before = left;
      left = 0;
      for (int i = 0; i < before; ++i) {
        alive[left] = alive[i];
        left += weights[alive[i]][point_class] > 0 ? 1 : 0;
      }
    }
    for (int i = 0; i < left; ++i, ++next) {
      *next = {weights[alive[i]][point_class], 0, 0, 0, 0, 0, point_class, alive[i]};
      locate(model.heads + point_class * head_size, descriptors + alive[i] * length, model.length, *next);
    }
  }
  return static_cast<int>(next - verdicts);
}

template struct Area<kTarget>;

}  // namespace fernface::simd
