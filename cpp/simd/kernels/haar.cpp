#include "simd/haar.hpp"

#include <cstring>

#include "simd/target.hpp"

namespace fernface::simd {

extern template struct Haar<Level::kAvx2>;

namespace {

using Words = Batch<uint32_t>;
using Ints = Batch<int32_t>;
using Floats = Batch<float>;
using Mask = xsimd::batch_bool<float, Arch>;
constexpr int kLanes = Words::size;
static_assert(kLanes <= kHaarSlack);

// Windows whose standard deviation is below this hold no face.
constexpr float kMinContrast = 10;

Words rectangle(const uint32_t* table, const int32_t* corners) {
  return (Words::load_unaligned(table + corners[0]) - Words::load_unaligned(table + corners[1])) -
         (Words::load_unaligned(table + corners[2]) - Words::load_unaligned(table + corners[3]));
}

Floats to_float(Words values) { return xsimd::to_float(xsimd::bitwise_cast<int32_t>(values)); }

// The area times the standard deviation. Taking out a whole-number mean first keeps floats precise.
Floats contrast(const HaarProgram& program, const uint32_t* table) {
  const Words sum = rectangle(table, program.contrast_corners);
  const Words squares = rectangle(table + program.squares_offset, program.contrast_corners);
  const auto area = static_cast<float>(program.contrast_area);
  const Words mean = xsimd::bitwise_cast<uint32_t>(xsimd::to_int(to_float(sum) * (1 / area)));
  const Words rest = sum - mean * Words(program.contrast_area);
  const Floats spread = area * to_float(squares - mean * (sum + rest)) - to_float(rest) * to_float(rest);
  return xsimd::sqrt(xsimd::max(spread, Floats(1)));
}

struct HaarTest {
  const uint32_t* table;
  Floats gain;

  Mask operator()(const HaarNode& node, int /*index*/) const {
    Floats value = node.weights[0] * to_float(rectangle(table, node.corners));
    value = xsimd::fma(Floats(node.weights[1]), to_float(rectangle(table, node.corners + 4)), value);
    if (node.weights[2] != 0) {
      value = xsimd::fma(Floats(node.weights[2]), to_float(rectangle(table, node.corners + 8)), value);
    }
    return value * gain < Floats(node.threshold);
  }
};

// Multi-block local binary patterns (Liao et al. 2007): eight blocks against the one in their midst.
struct PatternTest {
  const uint32_t* table;
  const uint32_t* subsets;

  Mask operator()(const HaarNode& node, int index) const {
    Words grid[16];
    for (int i = 0; i < 16; ++i) grid[i] = Words::load_unaligned(table + node.corners[i]);
    const auto block = [&](int i) {
      return xsimd::bitwise_cast<int32_t>(grid[i] - grid[i + 1] - grid[i + 4] + grid[i + 5]);
    };
    const Ints centre = block(5);
    // Clockwise from the top left, each comparison halves the 256 bits until one is left.
    const auto* subset = reinterpret_cast<const int32_t*>(subsets) + std::ptrdiff_t{8} * index;
    const auto first = block(0) >= centre, second = block(1) >= centre;
    Ints words[4];
    for (int i = 0; i < 4; ++i) words[i] = xsimd::select(first, Ints(subset[i + 4]), Ints(subset[i]));
    for (int i = 0; i < 2; ++i) words[i] = xsimd::select(second, words[i + 2], words[i]);
    Ints bits = xsimd::select(block(2) >= centre, words[1], words[0]);
    constexpr int kOthers[] = {6, 10, 9, 8, 4};
    for (int i = 0; i < 5; ++i) bits = xsimd::select(block(kOthers[i]) >= centre, bits >> (16 >> i), bits);
    return xsimd::batch_bool_cast<float>((bits & Ints(1)) == Ints(1));
  }
};

// A bit for each window that passes the stage.
template <class Test>
uint64_t passes(const HaarProgram& program, int stage, const Test& test) {
  Floats values[kMaxTreeNodes];
  values[0] = Floats(0);
  Floats total(0);
  for (int i = stage == 0 ? 0 : program.stages[stage - 1].end; i < program.stages[stage].end; ++i) {
    const HaarNode& node = program.nodes[i];
    const Floats value = xsimd::select(test(node, i), values[node.children[0]] + node.leaves[0],
                                       values[node.children[1]] + node.leaves[1]);
    if (node.number == 0) {
      total += value;
    } else {
      values[node.number] = value;
    }
  }
  return (total >= Floats(program.stages[stage].threshold)).mask();
}

// OpenCV skips the window after one that fails the first stage, so in a run of failures every second window
// is skipped. This finds those windows without a loop: the carry of an addition takes the parity of each
// run's start to its end.
uint64_t jumped(uint64_t failed, uint64_t first_jumped) {
  constexpr uint64_t kEven = 0x5555555555555555;
  failed &= ~first_jumped;
  const uint64_t followers = failed << 1 | first_jumped;
  return (kEven ^ ((failed & ~kEven & ~followers) + failed) << 1) & followers;
}

template <class Test>
uint64_t survivors(const HaarProgram& program, const Test& test, uint64_t alive, uint64_t& jump) {
  const uint64_t passed = alive == 0 ? 0 : passes(program, 0, test);
  const uint64_t skipped = jumped(alive & ~passed, jump);
  jump = skipped >> kLanes;
  alive &= passed & ~skipped;
  for (int stage = 1; alive != 0 && stage < program.stage_count; ++stage)
    alive &= passes(program, stage, test);
  return alive;
}

}  // namespace

template <Level L>
void Haar<L>::resample_row(const uint8_t* __restrict upper, const uint8_t* __restrict lower, int lower_weight,
                           int width, uint16_t* __restrict blend, const int32_t* __restrict columns,
                           const uint16_t* __restrict right_weights, int count, uint8_t* __restrict target) {
  const auto down = static_cast<uint16_t>(lower_weight), up = static_cast<uint16_t>(256 - lower_weight);
  for (int x = 0; x < width; ++x) blend[x] = static_cast<uint16_t>(upper[x] * up + lower[x] * down);
  blend[width] = 0;
  constexpr int kChunk = 256;
  for (int start = 0; start < count; start += kChunk) {
    const int length = count - start < kChunk ? count - start : kChunk;
    uint32_t pairs[kChunk];
    for (int x = 0; x < length; ++x) std::memcpy(pairs + x, blend + columns[start + x], sizeof(uint32_t));
    for (int x = 0; x < length; ++x) {
      const uint32_t left = pairs[x] & 0xFFFF, right = pairs[x] >> 16;
      target[start + x] =
          static_cast<uint8_t>((left * 256 + (right - left) * right_weights[start + x] + 0x8000) >> 16);
    }
  }
}

template <Level L>
void Haar<L>::split_row(const uint32_t* __restrict row, int pairs, uint32_t* __restrict even,
                        uint32_t* __restrict odd) {
  for (std::ptrdiff_t x = 0; x < pairs; ++x) {
    even[x] = row[2 * x];
    odd[x] = row[2 * x + 1];
  }
}

template <Level L>
int Haar<L>::scan_row(const HaarProgram& program, const uint32_t* table, int count, const uint8_t* allowed,
                      int* hits) {
#ifdef FERNFACE_TARGET_AVX512
  // A vector runs until its last window fails, so eight lanes finish sooner than sixteen.
  return Haar<Level::kAvx2>::scan_row(program, table, count, allowed, hits);
#endif
  int found = 0;
  uint64_t jump = 0;
  for (int x = 0; x < count; x += kLanes) {
    const int lanes = count - x < kLanes ? count - x : kLanes;
    uint64_t alive = (uint64_t{1} << lanes) - 1;
    if (allowed != nullptr) {
      for (int lane = 0; lane < lanes; ++lane) alive &= ~(uint64_t{allowed[x + lane] == 0} << lane);
    }
    if (program.subsets != nullptr) {
      alive = survivors(program, PatternTest{table + x, program.subsets}, alive, jump);
    } else {
      const Floats spread = contrast(program, table + x);
      alive &= (spread > Floats(kMinContrast * static_cast<float>(program.contrast_area))).mask();
      alive = survivors(program, HaarTest{table + x, Floats(1) / spread}, alive, jump);
    }
    for (int lane = 0; alive != 0; ++lane, alive >>= 1) {
      if ((alive & 1) != 0) hits[found++] = x + lane;
    }
  }
  return found;
}

template struct Haar<kTarget>;

}  // namespace fernface::simd
