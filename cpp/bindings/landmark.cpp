#include "bindings/fitter.hpp"
#include "landmark/trainer.hpp"

namespace fernface::bindings {
namespace {

using namespace landmark;

StageData stage_from(const py::dict& arrays) {
  const std::vector<float> patch = field<float>(arrays, "patch");
  const auto first = py::cast<Array<uint16_t>>(arrays["first"]);
  require(patch.size() == 3 && std::abs(patch[0]) < 1e4F,
          "a stage's patch must hold a side, a face size and a radius");
  require_shape(first, "a stage's tests", {-1, -1});
  return {{static_cast<int>(patch[0]), patch[1]},
          patch[2],
          field<uint16_t>(arrays, "anchors"),
          field<int8_t>(arrays, "offsets"),
          field<uint8_t>(arrays, "planes"),
          static_cast<int>(first.shape(0)),
          to_vector(first),
          field<uint16_t>(arrays, "second"),
          field<int8_t>(arrays, "thresholds"),
          field<uint8_t>(arrays, "leaves"),
          field<float>(arrays, "basis")};
}

py::dict arrays_of(const StageData& stage) {
  const auto by_level = [&](const auto& tests) { return to_array(tests).reshape({stage.depth, -1}); };
  return py::dict(
      "patch"_a = to_array<float>({static_cast<float>(stage.patch.side), stage.patch.face, stage.radius}),
      "anchors"_a = to_array(stage.anchors), "offsets"_a = to_array(stage.offsets),
      "planes"_a = to_array(stage.planes), "first"_a = by_level(stage.first),
      "second"_a = by_level(stage.second), "thresholds"_a = by_level(stage.thresholds),
      "leaves"_a = to_array(stage.leaves), "basis"_a = to_array(stage.basis));
}

Cascade make_cascade(const std::string& kind, const std::array<float, 3>& weights, int ring,
                     const Array<float>& starts, const std::vector<py::dict>& stages,
                     const std::optional<py::dict>& confidence, int shape_entry,
                     const Array<float>& correction) {
  require(kind == "planes" || kind == "esr" || kind == "msr", "features: expected planes, esr or msr, got ",
          kind);
  require_shape(starts, "the starting shapes", {-1, -1, 2});
  CascadeData data;
  data.features = {kind == "planes" ? FeatureKind::kPlanes
                   : kind == "esr"  ? FeatureKind::kEsr
                                    : FeatureKind::kDistances,
                   {weights[0], weights[1], weights[2]},
                   ring};
  data.points = static_cast<int>(starts.shape(1));
  data.starts = to_vector(starts);
  for (const py::dict& stage : stages) data.stages.push_back(stage_from(stage));
  if (confidence) data.confidence = stage_from(*confidence);
  data.shape_entry = shape_entry;
  data.correction = to_vector(correction);
  return Cascade(data);
}

// Keeps alive the arrays that the set borrows.
struct OwnedSet {
  std::vector<Pixels> images, backgrounds;
  TrainingSet set;
};

OwnedSet make_set(const std::vector<Pixels>& images, const Array<float>& shapes,
                  const std::vector<int>& mirror, const std::vector<Pixels>& backgrounds,
                  const std::array<float, 5>& strengths) {
  require_shape(shapes, "landmarks", {-1, -1, 2});
  OwnedSet owned{images,
                 backgrounds,
                 {static_cast<int>(shapes.shape(1)),
                  {},
                  to_vector(shapes),
                  mirror,
                  {},
                  {strengths[0], strengths[1], strengths[2], strengths[3], strengths[4]}}};
  for (const Pixels& image : images) owned.set.images.push_back(view_of(image));
  for (const Pixels& image : backgrounds) owned.set.backgrounds.push_back(view_of(image));
  return owned;
}

// Trains the next stage, or the confidence model. `plan` is a fernface.train.StagePlan.
py::tuple train(const OwnedSet& owned, const Cascade& cascade, const py::object& plan, bool is_confidence,
                uint64_t seed, int threads, const py::function& report) {
  const auto whole = [&](const char* name) { return plan.attr(name).cast<int>(); };
  const auto real = [&](const char* name) { return plan.attr(name).cast<float>(); };
  const StageOptions options{{whole("patch_side"), real("patch_face")},
                             real("radius"),
                             whole("ferns"),
                             whole("depth"),
                             whole("pixels"),
                             whole("candidates"),
                             whole("selection_samples"),
                             real("shrinkage"),
                             real("prior"),
                             real("leaf_step"),
                             real("residual_clip")};
  const Sampling sampling{whole("samples"), whole("starts_per_view"), real("shape_starts"), false, seed,
                          threads};
  const Progress progress = interruptible(report);
  const TrainedStage trained = without_gil([&] {
    return is_confidence ? TrainedStage{train_confidence(owned.set, cascade, options, sampling, progress)}
                         : train_stage(owned.set, cascade, options, sampling, progress);
  });
  return py::make_tuple(arrays_of(trained.data), trained.error);
}

const Submodule kLandmark("landmark", [](py::module_& m) {
  bind_fitter<Cascade>(m, "Cascade")
      .def(py::init(&make_cascade), "features"_a, "weights"_a, "ring"_a, "starts"_a, "stages"_a,
           "confidence"_a, "shape_entry"_a, "correction"_a);
  py::class_<OwnedSet>(m, "TrainingSet")
      .def(py::init(&make_set), "images"_a, "landmarks"_a, "mirror"_a, "backgrounds"_a, "augmentation"_a)
      .def("train", &train, "cascade"_a, "plan"_a, "is_confidence"_a, "seed"_a, "threads"_a, "progress"_a);
});

}  // namespace
}  // namespace fernface::bindings
