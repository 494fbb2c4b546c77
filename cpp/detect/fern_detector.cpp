#include "detect/fern_detector.hpp"

#include <algorithm>

#include "image/grey.hpp"
#include "support/parallel.hpp"
#include "support/require.hpp"

namespace fernface::detect {
namespace {

using Candidates = std::vector<Candidate>;
using Memory = AlignedVector<uint8_t>;
using ToneOctaves = std::array<image::Octaves, 3>;

// Overlaps above which the weaker of two is dropped, after each step.
constexpr float kWindowOverlap = 0.45F, kSiftedOverlap = 0.4F, kFinalOverlap = 0.3F;
// Of two boxes, the smaller with this much of its area inside the larger, one is an eye or a whole head.
constexpr float kInside = 0.7F;
// Between these log-odds the judge looks again, mirrored, at the box that it has just
// corrected. The upper one falls as the looks add up.
constexpr float kHopeless = -0.5F, kSure = 6.F;
constexpr int kMostLooks = 4;
// A sure face too gets another look while its box moves by more than this share: the landmarks start from it.
constexpr float kSettled = 0.15F;
// The sifter's opinion counts this much towards the score. It includes the scan's: so many votes above
// the usual score make one unit of log-odds.
constexpr float kFirstWeight = 0.25F, kUsualVotes = 200, kVotesPerOdds = 160;
// Faces below this share of the least size asked for are dropped.
constexpr double kTooSmall = 0.75;
// A face that would fit its photo more often than this is one of that many more windows, and so is any
// face of a search for such small ones. Their odds fall, up to a limit, or large photos would have false
// faces.
constexpr double kUsualPlaces = 250, kFacePrior = 1.5, kSearchPrior = 0.5, kMostPrior = 4.5;
// The work that pays for starting a thread.
constexpr int kCellsPerThread = 1 << 15, kCandidatesPerJob = 16;

Candidates strongest(const Candidates& candidates, float max_overlap) {
  std::vector<Detection> detections;
  detections.reserve(candidates.size());
  for (const Candidate& candidate : candidates) detections.push_back({candidate.box(), candidate.log_odds});
  Candidates kept;
  for (const int index : suppress(detections, max_overlap)) kept.push_back(candidates[index]);
  return kept;
}

template <class Predicate>
void drop_if(Candidates& candidates, const Predicate& unwanted) {
  candidates.erase(std::remove_if(candidates.begin(), candidates.end(), unwanted), candidates.end());
}

Candidates without_nested(const Candidates& best_first) {
  Candidates kept;
  for (const Candidate& candidate : best_first) {
    const image::Box part = candidate.box();
    const auto holds = [&](const Candidate& surer) {
      if (std::abs(surer.x - candidate.x) > surer.height + candidate.height) return false;
      const image::Box whole = surer.box();
      const float width = std::min(part.x1, whole.x1) - std::max(part.x0, whole.x0);
      const float height = std::min(part.y1, whole.y1) - std::max(part.y0, whole.y0);
      return width > 0 && width * height > kInside * std::min(part.width() * part.height(),
                                                              whole.width() * whole.height());
    };
    if (std::none_of(kept.begin(), kept.end(), holds)) kept.push_back(candidate);
  }
  return kept;
}

Candidate judged(const ConvNet& network, const ToneOctaves& octaves, const Candidate& candidate,
                 bool mirrored, Memory& memory) {
  const auto pose = geometry::Similarity::polar(candidate.height, candidate.roll, {candidate.x, candidate.y});
  thread_local Crop crop;
  crop.cut(pose, network.framing(), mirrored, [&](image::Tone tone, const auto& to_photo, const auto& plane) {
    octaves[static_cast<int>(tone)].cut(to_photo, plane);
  });
  const ConvNet::Outputs outputs = network.run(crop, memory);
  // fmin and fmax also turn NaN into a number.
  const auto bounded = [&](Output output) { return std::fmax(-1.F, std::fmin(outputs[output], 1.F)); };
  const float side = mirrored ? -1 : 1;
  const geometry::Point centre = pose({side * bounded(kShiftX), bounded(kShiftY)});
  return {static_cast<float>(centre.x),
          static_cast<float>(centre.y),
          candidate.height * kUsualAspect * std::exp(bounded(kWidth)),
          candidate.height * std::exp(bounded(kHeight)),
          candidate.roll + side * bounded(kTurn),
          outputs[kLogOdds]};
}

Candidate deliberated(const ConvNet& judge, const ToneOctaves& octaves, const Candidate& sifted,
                      Memory& memory) {
  Candidate face = sifted;
  float sum = 0;
  for (int look = 0; look < kMostLooks; ++look) {
    const Candidate before = face;
    face = judged(judge, octaves, face, look % 2 == 1, memory);
    sum += face.log_odds;
    const auto looks = static_cast<float>(look + 1);
    face.log_odds = (1 - kFirstWeight) * sum / looks + kFirstWeight * sifted.log_odds;
    const float correction = std::hypot(face.x - before.x, face.y - before.y) / before.height +
                             std::abs(std::log(face.height / before.height)) +
                             std::abs(face.roll - before.roll) / 2;
    if (!(face.log_odds > kHopeless && (face.log_odds < kSure / std::sqrt(looks) || correction > kSettled)))
      break;
  }
  return face;
}

// Replaces each candidate by judge(candidate, memory for one network).
template <class Judge>
void judge_all(Candidates& candidates, int threads, const Judge& judge) {
  const auto count = static_cast<int>(candidates.size());
  const int jobs = std::clamp(count / kCandidatesPerJob, 1, threads);
  parallel_for(jobs, jobs, [&](std::ptrdiff_t job) {
    Memory memory;
    for (auto i = job; i < count; i += jobs) candidates[i] = judge(candidates[i], memory);
  });
}

}  // namespace

image::Box Candidate::box() const {
  const float s = roll == 0 ? 0 : std::sin(roll), change = s * s * (height * height - width * width);
  const float half_width = std::sqrt(width * width + change) / 2,
              half_height = std::sqrt(height * height - change) / 2;
  return {x - half_width, y - half_height, x + half_width, y + half_height};
}

FernDetector::FernDetector(const ScanData& scan, std::vector<ConvNet> networks, float least_first_odds)
    : scan_(scan), networks_(std::move(networks)), least_first_odds_(least_first_odds) {
  require(networks_.size() <= 2, "the detector takes two networks");
}

Candidates FernDetector::detect(const image::View& photo, const Search& search) const {
  const int threads = search.threads;
  const std::vector<Band> bands =
      plan_bands(photo.width, photo.height, search.min_size, search.part, search.parts);
  if (bands.empty()) return {};
  thread_local ToneOctaves own_octaves;
  ToneOctaves& octaves = own_octaves;  // other threads must see this one's
  double step = bands[0].to_photo.a;
  for (const ConvNet& network : networks_)
    step = std::min(step, search.min_size * network.framing().span / network.framing().side);
  octaves[0].build(photo, step, threads);

  std::vector<std::vector<ScanHit>> windows(bands.size());
  const int scanners = std::min(threads, 1 + bands[0].width * bands[0].height / (2 * kCellsPerThread));
  parallel_for(static_cast<std::ptrdiff_t>(bands.size()), scanners, [&](std::ptrdiff_t band) {
    thread_local Cells cells;
    windows[band] = scan_.scan(octaves[0], bands[band], cells);
  });
  Candidates candidates;
  for (const auto& band : windows) {
    for (const ScanHit& w : band) {
      candidates.push_back(
          {w.centre_x, w.centre_y, w.face * kUsualAspect, w.face, 0, static_cast<float>(w.score)});
    }
  }
  candidates = strongest(candidates, kWindowOverlap);
  drop_if(candidates, [&](const Candidate& candidate) {
    const image::Box box = candidate.box();
    return std::any_of(search.known.begin(), search.known.end(),
                       [&](const auto& face) { return overlap(box, face) > kFinalOverlap; });
  });
  if (networks_.empty() || candidates.empty()) return candidates;

  for (const image::Tone tone : {image::Tone::kRedness, image::Tone::kBlueness}) {
    octaves[static_cast<int>(tone)].build(photo, step * Crop::kCell, threads, tone);
  }

  judge_all(candidates, threads, [&](const Candidate& window, Memory& memory) {
    Candidate sifted = judged(networks_[0], octaves, window, false, memory);
    sifted.log_odds += (window.log_odds - kUsualVotes) / kVotesPerOdds;
    return sifted;
  });
  drop_if(candidates, [&](const Candidate& candidate) {
    // As in the scan, the few large candidates get the benefit of the doubt.
    const double size = candidate.height / search.min_size;
    return !(size > kTooSmall && candidate.log_odds + std::log(std::max(1.0, size)) >= least_first_odds_);
  });
  candidates = strongest(candidates, kSiftedOverlap);
  if (networks_.size() == 1) return candidates;

  judge_all(candidates, threads, [&](const Candidate& candidate, Memory& memory) {
    Candidate face = deliberated(networks_[1], octaves, candidate, memory);
    const auto rarity = [&](double size) {
      return std::log(std::max(1.0, photo.width / size * photo.height / size / kUsualPlaces));
    };
    face.log_odds -= static_cast<float>(
        std::min(kFacePrior * rarity(face.height) + kSearchPrior * rarity(search.min_size), kMostPrior));
    return face;
  });
  drop_if(candidates, [&](const Candidate& candidate) { return !(candidate.log_odds >= search.least_odds); });
  return without_nested(strongest(candidates, kFinalOverlap));
}

}  // namespace fernface::detect
