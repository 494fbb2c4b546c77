#include "bindings/common.hpp"
#include "landmark/trainer.hpp"
#include "support/parallel.hpp"

namespace fernface::bindings {
namespace {

using namespace landmark;

// Starting a thread costs about as much as fitting a face.
constexpr py::ssize_t kFacesPerThread = 4;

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
                     const std::optional<py::dict>& judge, int shape_entry) {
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
  if (judge) data.judge = stage_from(*judge);
  data.shape_entry = shape_entry;
  return Cascade(data);
}

// Calls fit(face, points), which returns log-odds, for each face.
template <class FitFace>
py::tuple fit_all(const Cascade& cascade, py::ssize_t count, int threads, const FitFace& fit) {
  Array<float> shapes({count, py::ssize_t{cascade.points()}, py::ssize_t{2}}), confidence(count);
  float *points = shapes.mutable_data(), *beliefs = confidence.mutable_data();
  without_gil([&] {
    parallel_for(
        count, static_cast<int>(std::min<py::ssize_t>(threads, count / kFacesPerThread)),
        [&](py::ssize_t i) { beliefs[i] = 1 / (1 + std::exp(-fit(i, points + 2 * i * cascade.points()))); });
  });
  return py::make_tuple(shapes, confidence);
}

py::tuple predict(const Cascade& cascade, const Pixels& pixels, const Array<float>& boxes,
                  const std::optional<Array<float>>& rolls, int starts, int threads) {
  const image::View view = view_of(pixels);
  require_shape(boxes, "boxes", {-1, 4});
  if (rolls) require_shape(*rolls, "roll", {boxes.shape(0)});
  const float *corners = boxes.data(), *degrees = rolls ? rolls->data() : nullptr;
  return fit_all(cascade, boxes.shape(0), threads, [&](py::ssize_t i, float* points) {
    const image::Box box{corners[4 * i], corners[4 * i + 1], corners[4 * i + 2], corners[4 * i + 3]};
    require(box.width() > 0 && box.height() > 0 &&
                std::abs(box.x0) + std::abs(box.y0) + box.width() + box.height() < 1e7F,
            "boxes: expected x0 y0 x1 y1 in pixels, with x0 < x1 and y0 < y1, got ", box.x0, " ", box.y0, " ",
            box.x1, " ", box.y1);
    return cascade.from_pose(view, pose_in_box(box, degrees ? degrees[i] / 57.29578 : 0), starts, points);
  });
}

py::tuple refine(const Cascade& cascade, const Pixels& pixels, const Array<float>& shapes, int threads) {
  const image::View view = view_of(pixels);
  require_shape(shapes, "landmarks", {-1, cascade.points(), 2});
  const float* given = shapes.data();
  const py::ssize_t length = py::ssize_t{2} * cascade.points();
  return fit_all(cascade, shapes.shape(0), threads, [&](py::ssize_t i, float* points) {
    std::copy_n(given + i * length, length, points);
    return cascade.from_shape(view, points);
  });
}

void bind_cascade(py::module_& m) {
  py::class_<Cascade>(m, "Cascade")
      .def(py::init(&make_cascade), "features"_a, "weights"_a, "ring"_a, "starts"_a, "stages"_a, "judge"_a,
           "shape_entry"_a)
      .def_property_readonly("points", &Cascade::points)
      .def("predict", &predict, "image"_a, "boxes"_a, "roll"_a, "starts"_a, "threads"_a)
      .def("refine", &refine, "image"_a, "landmarks"_a, "threads"_a);
}

// Keeps the arrays that the set borrows.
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

// Reads the attributes of fernface.train.landmark_recipes.StagePlan.
py::tuple train(const OwnedSet& owned, const Cascade& cascade, const py::object& plan, bool judge,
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
                             real("damped")};
  const Sampling sampling{whole("samples"), whole("starts_per_view"), real("shape_starts"), false, seed,
                          threads};
  const Progress progress = interruptible(report);
  const TrainedStage trained = without_gil([&] {
    return judge ? TrainedStage{train_judge(owned.set, cascade, options, sampling, progress)}
                 : train_stage(owned.set, cascade, options, sampling, progress);
  });
  return py::make_tuple(arrays_of(trained.data), trained.error);
}

const Submodule kLandmark("landmark", [](py::module_& m) {
  bind_cascade(m);
  py::class_<OwnedSet>(m, "TrainingSet")
      .def(py::init(&make_set), "images"_a, "landmarks"_a, "mirror"_a, "backgrounds"_a, "augmentation"_a)
      .def("train", &train, "cascade"_a, "plan"_a, "judge"_a, "seed"_a, "threads"_a, "progress"_a)
      .def("view", [](const OwnedSet& owned, int face, uint64_t seed) {
        owned.set.validate();
        require(face >= 0 && face < owned.set.size(), "face: expected an index below ", owned.set.size());
        Augmenter augmenter(owned.set);
        Random random(seed);
        augmenter.draw_face(face, random);
        const image::View& view = augmenter.view();
        return py::make_tuple(Array<uint8_t>({view.height, view.width}, view.data),
                              to_array(augmenter.shape()).reshape({-1, 2}));
      });
});

}  // namespace
}  // namespace fernface::bindings
