#include "detect/fern_detector.hpp"

#include <algorithm>

#include "image/grey.hpp"
#include "support/parallel.hpp"
#include "support/require.hpp"

namespace fernface::detect {
namespace {

using Candidates = std::vector<Candidate>;
using Memory = AlignedVector<uint8_t>;
using ComponentOctaves = std::array<image::Octaves, 3>;

// The IoU thresholds of non-maximum suppression after each step.
constexpr float kScanIou = 0.45F, kProposalIou = 0.4F, kFinalIou = 0.3F;
// If more than this share of one box lies inside another, one of them is an eye or a whole head, and the
// weaker is dropped.
constexpr float kMaxContainment = 0.7F;
// While the logit lies between these, the refinement net runs again on the box that it has just corrected,
// mirrored every other time. The upper limit falls with the square root of the passes.
constexpr float kRejectLogit = -0.5F, kAcceptLogit = 6.F;
constexpr int kMaxPasses = 4;
// An accepted face also gets another pass while its box moves by more than this many face heights, since the
// landmarks start from that box.
constexpr float kMaxCorrection = 0.15F;
// The proposal's weight in the final logit. The proposal's own logit includes the scan's, which is (score -
// kTypicalScanScore) / kScanScorePerLogit.
constexpr float kProposalWeight = 0.25F, kTypicalScanScore = 200, kScanScorePerLogit = 160;
// Proposals smaller than this share of `min_size` are dropped.
constexpr double kMinSizeRatio = 0.75;
// A prior against small faces in large photos, where there are more windows to be wrong about. Once a face of
// some size fits the photo more than kFreePositions times, its logit falls with the logarithm of the excess.
// There is one term for the face's own size and one for `min_size`.
constexpr double kFreePositions = 250, kFaceSizePenalty = 1.5, kMinSizePenalty = 0.5, kMaxPenalty = 4.5;
// The work that pays for starting a thread.
constexpr int kCellsPerThread = 1 << 15, kCandidatesPerJob = 16;

Candidates apply_nms(const Candidates& candidates, float max_iou) {
  std::vector<Detection> detections;
  detections.reserve(candidates.size());
  for (const Candidate& candidate : candidates) detections.push_back({candidate.box(), candidate.logit});
  Candidates kept;
  for (const int index : nms(detections, max_iou)) kept.push_back(candidates[index]);
  return kept;
}

template <class Predicate>
void drop_if(Candidates& candidates, const Predicate& unwanted) {
  candidates.erase(std::remove_if(candidates.begin(), candidates.end(), unwanted), candidates.end());
}

// Drops each box that contains a better one or lies inside it. Their IoU is too low for NMS to do so.
Candidates without_nested(const Candidates& best_first) {
  Candidates kept;
  for (const Candidate& candidate : best_first) {
    const image::Box part = candidate.box();
    const auto holds = [&](const Candidate& better) {
      if (std::abs(better.x - candidate.x) > better.height + candidate.height) return false;
      const image::Box whole = better.box();
      const float width = std::min(part.x1, whole.x1) - std::max(part.x0, whole.x0);
      const float height = std::min(part.y1, whole.y1) - std::max(part.y0, whole.y0);
      return width > 0 && width * height > kMaxContainment * std::min(part.width() * part.height(),
                                                                      whole.width() * whole.height());
    };
    if (std::none_of(kept.begin(), kept.end(), holds)) kept.push_back(candidate);
  }
  return kept;
}

// The candidate with the network's logit, and with its box and roll corrected.
Candidate run_network(const ConvNet& network, const ComponentOctaves& octaves, const Candidate& candidate,
                      bool mirrored, Memory& memory) {
  const auto pose = geometry::Similarity::polar(candidate.height, candidate.roll, {candidate.x, candidate.y});
  thread_local Crop crop;
  crop.cut(pose, network.spec(), mirrored,
           [&](image::Component component, const auto& to_photo, const auto& plane) {
             octaves[static_cast<int>(component)].cut(to_photo, plane);
           });
  const ConvNet::Outputs outputs = network.run(crop, memory);
  // fmin and fmax also turn NaN into a number.
  const auto bounded = [&](Output output) { return std::fmax(-1.F, std::fmin(outputs[output], 1.F)); };
  const float side = mirrored ? -1 : 1;
  const geometry::Point centre = pose({side * bounded(kShiftX), bounded(kShiftY)});
  return {static_cast<float>(centre.x),
          static_cast<float>(centre.y),
          candidate.height * kMeanAspect * std::exp(bounded(kWidth)),
          candidate.height * std::exp(bounded(kHeight)),
          candidate.roll + side * bounded(kTurn),
          outputs[kLogit]};
}

// Runs the refinement net until its logit is decisive, and averages the passes.
Candidate refine(const ConvNet& network, const ComponentOctaves& octaves, const Candidate& proposal,
                 Memory& memory) {
  Candidate face = proposal;
  float sum = 0;
  for (int pass = 0; pass < kMaxPasses; ++pass) {
    const Candidate before = face;
    face = run_network(network, octaves, face, pass % 2 == 1, memory);
    sum += face.logit;
    const auto passes = static_cast<float>(pass + 1);
    face.logit = (1 - kProposalWeight) * sum / passes + kProposalWeight * proposal.logit;
    const float correction = std::hypot(face.x - before.x, face.y - before.y) / before.height +
                             std::abs(std::log(face.height / before.height)) +
                             std::abs(face.roll - before.roll) / 2;
    if (!(face.logit > kRejectLogit &&
          (face.logit < kAcceptLogit / std::sqrt(passes) || correction > kMaxCorrection)))
      break;
  }
  return face;
}

// Replaces each candidate by step(candidate, working memory of one network).
template <class Step>
void transform_all(Candidates& candidates, int threads, const Step& step) {
  const auto count = static_cast<int>(candidates.size());
  const int jobs = std::clamp(count / kCandidatesPerJob, 1, threads);
  parallel_for(jobs, jobs, [&](std::ptrdiff_t job) {
    Memory memory;
    for (auto i = job; i < count; i += jobs) candidates[i] = step(candidates[i], memory);
  });
}

}  // namespace

image::Box Candidate::box() const {
  const float s = roll == 0 ? 0 : std::sin(roll), change = s * s * (height * height - width * width);
  const float half_width = std::sqrt(width * width + change) / 2,
              half_height = std::sqrt(height * height - change) / 2;
  return {x - half_width, y - half_height, x + half_width, y + half_height};
}

FernDetector::FernDetector(const ScanData& scan, std::vector<ConvNet> networks, float min_proposal_logit)
    : scan_(scan), networks_(std::move(networks)), min_proposal_logit_(min_proposal_logit) {
  require(networks_.size() <= 2, "the detector takes two networks");
}

Candidates FernDetector::detect(const image::View& photo, const SearchOptions& search) const {
  const int threads = search.threads;
  const std::vector<Band> bands =
      plan_bands(photo.width, photo.height, search.min_size, search.slice, search.slices);
  if (bands.empty()) return {};
  thread_local ComponentOctaves own_octaves;
  ComponentOctaves& octaves = own_octaves;  // the worker threads must use this thread's copy
  double step = bands[0].to_photo.a;
  for (const ConvNet& network : networks_)
    step = std::min(step, search.min_size * network.spec().span / network.spec().side);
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
          {w.centre_x, w.centre_y, w.face * kMeanAspect, w.face, 0, static_cast<float>(w.score)});
    }
  }
  candidates = apply_nms(candidates, kScanIou);
  drop_if(candidates, [&](const Candidate& candidate) {
    const image::Box box = candidate.box();
    return std::any_of(search.known.begin(), search.known.end(),
                       [&](const auto& face) { return iou(box, face) > kFinalIou; });
  });
  if (networks_.empty() || candidates.empty()) return candidates;

  for (const image::Component component : {image::Component::kChromaRed, image::Component::kChromaBlue}) {
    octaves[static_cast<int>(component)].build(photo, step * Crop::kCell, threads, component);
  }

  transform_all(candidates, threads, [&](const Candidate& window, Memory& memory) {
    Candidate proposal = run_network(networks_[0], octaves, window, false, memory);
    proposal.logit += (window.logit - kTypicalScanScore) / kScanScorePerLogit;
    return proposal;
  });
  drop_if(candidates, [&](const Candidate& candidate) {
    // As in the scan, large candidates are few, so their threshold is lower.
    const double size = candidate.height / search.min_size;
    return !(size > kMinSizeRatio && candidate.logit + std::log(std::max(1.0, size)) >= min_proposal_logit_);
  });
  candidates = apply_nms(candidates, kProposalIou);
  if (networks_.size() == 1) return candidates;

  transform_all(candidates, threads, [&](const Candidate& candidate, Memory& memory) {
    Candidate face = refine(networks_[1], octaves, candidate, memory);
    const auto log_excess_positions = [&](double size) {
      return std::log(std::max(1.0, photo.width / size * photo.height / size / kFreePositions));
    };
    face.logit -= static_cast<float>(std::min(kFaceSizePenalty * log_excess_positions(face.height) +
                                                  kMinSizePenalty * log_excess_positions(search.min_size),
                                              kMaxPenalty));
    return face;
  });
  drop_if(candidates, [&](const Candidate& candidate) { return !(candidate.logit >= search.min_logit); });
  return without_nested(apply_nms(candidates, kFinalIou));
}

}  // namespace fernface::detect
