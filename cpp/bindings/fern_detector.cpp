#include "detect/fern_detector.hpp"

#include "bindings/common.hpp"
#include "detect/fern_training.hpp"
#include "detect/training_crop.hpp"
#include "support/parallel.hpp"

namespace fernface::bindings {
namespace {

using namespace detect;

using BoxList = std::vector<std::array<float, 4>>;

std::vector<image::Box> boxes_from(const BoxList& list) {
  std::vector<image::Box> boxes;
  for (const auto& [x0, y0, x1, y1] : list) boxes.push_back({x0, y0, x1, y1});
  return boxes;
}

ScanData scan_from(const py::dict& arrays) {
  return {field<uint16_t>(arrays, "pairs"), field<int8_t>(arrays, "thresholds"),
          field<int8_t>(arrays, "votes"), field<int16_t>(arrays, "least_scores")};
}

// "layers" has a row of kernel, stride and padding for each layer.
ConvNet network_from(const py::dict& arrays) {
  const auto shapes = py::cast<Array<int>>(arrays["layers"]);
  require_shape(shapes, "a network's layers", {-1, 3});
  std::vector<LayerData> layers;
  layers.reserve(shapes.shape(0));
  for (py::ssize_t i = 0; i < shapes.shape(0); ++i) {
    const auto named = [number = std::to_string(i)](const char* stem) { return stem + number; };
    layers.push_back(
        {shapes.at(i, 0), shapes.at(i, 1), shapes.at(i, 2), field<int8_t>(arrays, named("weights").c_str()),
         field<int32_t>(arrays, named("biases").c_str()), field<float>(arrays, named("scales").c_str())});
  }
  return {{field<int>(arrays, "side").at(0), field<float>(arrays, "span").at(0)}, layers};
}

FernDetector make_detector(const py::dict& scan, const std::vector<py::dict>& networks,
                           float min_proposal_logit) {
  std::vector<ConvNet> built;
  std::transform(networks.begin(), networks.end(), std::back_inserter(built), network_from);
  return {scan_from(scan), std::move(built), min_proposal_logit};
}

// Returns the axis-aligned boxes, and rows of x, y, width, height, roll and logit.
py::tuple detect_faces(const FernDetector& detector, const Pixels& pixels, double min_size, float min_logit,
                       int threads, int slice, int slices, const BoxList& known) {
  const image::View photo = view_of(pixels);
  require(min_size > 0 && threads > 0, "min_size and threads must be positive");
  require(slice >= 0 && slice < slices && slices < 1000, "slice: expected a number below slices");
  const SearchOptions search{min_size, min_logit, threads, slice, slices, boxes_from(known)};
  std::vector<float> boxes, rows;
  for (const Candidate& face : without_gil([&] { return detector.detect(photo, search); })) {
    const image::Box box = face.box();
    boxes.insert(boxes.end(), {box.x0, box.y0, box.x1, box.y1});
    rows.insert(rows.end(), {face.x, face.y, face.width, face.height, face.roll, face.logit});
  }
  return py::make_tuple(to_array(boxes).reshape({-1, 4}), to_array(rows).reshape({-1, 6}));
}

// The training photos. `scene_numbers` picks those from which occluders and new backgrounds are cut.
struct Photos {
  Photos(std::vector<Pixels> given, const std::vector<size_t>& scene_numbers) : arrays(std::move(given)) {
    require(!scene_numbers.empty(), "scenes: expected at least one");
    for (const Pixels& array : arrays) views.push_back(view_of(array));
    for (const size_t number : scene_numbers) scenes.push_back(views.at(number));
  }
  std::vector<Pixels> arrays;
  std::vector<image::View> views, scenes;
};

// A CropPlan as a row: photo, x, y, face height, roll, mirrored, the frame's x0 y0 x1 y1, pasted, damage.
constexpr py::ssize_t kPlanColumns = 12;

template <class Use>
void for_crops(const Photos& photos, const Array<float>& plans, const CropSpec& spec, uint64_t seed,
               int threads, const Use& use) {
  const float* rows = plans.data();
  const py::ssize_t count = plans.shape(0);
  without_gil([&] {
    parallel_for(count, threads, [&](py::ssize_t i) {
      const float* row = rows + kPlanColumns * i;
      require(row[0] >= 0 && row[0] < static_cast<float>(photos.views.size()), "plans: no such photo");
      const CropPlan plan{photos.views[static_cast<size_t>(row[0])],
                          geometry::Similarity::polar(row[3], row[4], {row[1], row[2]}),
                          {row[6], row[7], row[8], row[9]},
                          row[5] != 0,
                          row[10] != 0,
                          row[11]};
      Random random(seed, i);
      const image::View& scene = photos.scenes[random.below(static_cast<int>(photos.scenes.size()))];
      thread_local Crop crop;
      cut_training_crop(plan, spec, scene, random, crop);
      use(i, crop);
    });
  });
}

Array<uint8_t> crops(const Photos& photos, const Array<float>& plans, int side, double span, uint64_t seed,
                     int threads) {
  require_shape(plans, "plans", {-1, kPlanColumns});
  const CropSpec spec{side, span};
  spec.check();
  const int cells = side / Crop::kCell;
  Array<uint8_t> inputs({static_cast<int>(plans.shape(0)), cells, cells, Crop::kChannels});
  uint8_t* out = inputs.mutable_data();
  for_crops(photos, plans, spec, seed, threads,
            [&](py::ssize_t i, Crop& crop) { crop.write_cells(out + i * cells * cells * Crop::kChannels); });
  return inputs;
}

Array<int8_t> windows(const Photos& photos, const Array<float>& plans, uint64_t seed, int threads) {
  require_shape(plans, "plans", {-1, kPlanColumns});
  Array<int8_t> result({plans.shape(0), py::ssize_t{kWindowPool}});
  int8_t* out = result.mutable_data();
  for_crops(photos, plans, {kWindowCropSide, 1.0 * kWindowCropSide / kWindowFace}, seed, threads,
            [&](py::ssize_t i, const Crop& crop) { central_window(crop.planes[0], out + i * kWindowPool); });
  return result;
}

py::tuple mine(const FernScan& scan, const Pixels& pixels, double min_size, const BoxList& boxes,
               float keep_chance, int max_windows, uint64_t seed) {
  const image::View photo = view_of(pixels);
  require(min_size > 0, "min_size must be positive");
  const std::vector<image::Box> faces = boxes_from(boxes);
  Random random(seed);
  std::vector<int8_t> pools;
  const int64_t passed = without_gil(
      [&] { return mine_windows(scan, photo, min_size, faces, keep_chance, max_windows, random, pools); });
  return py::make_tuple(to_array(pools).reshape({-1, kWindowPool}), passed);
}

py::dict boost(const py::dict& scan, const Array<int8_t>& pools, const Array<float>& labels, int groups,
               float miss_rate, float shrinkage, int candidates, uint64_t seed, const py::function& report) {
  require_shape(pools, "windows", {labels.size(), kWindowPool});
  require(miss_rate >= 0 && miss_rate < 1 && candidates > 0, "miss_rate or candidates is out of range");
  ScanData data = scan_from(scan);
  const FernScan checked(data);
  const std::vector<float> targets = to_vector(labels);
  const int8_t* samples = pools.data();
  without_gil([&] {
    add_ferns(data, samples, targets, {groups, miss_rate, shrinkage, candidates, seed},
              interruptible(report));
  });
  return py::dict("pairs"_a = to_array(data.pairs), "thresholds"_a = to_array(data.thresholds),
                  "votes"_a = to_array(data.votes), "least_scores"_a = to_array(data.min_scores));
}

const Submodule kFernDetector("fern_detector", [](py::module_& m) {
  m.attr("MEAN_ASPECT") = kMeanAspect;
  m.attr("CELL_CHANNELS") = Crop::kChannels;
  m.attr("CELL_ZERO") = Crop::kZero;
  m.attr("MAX_ACTIVATION") = simd::kMaxActivation;
  py::class_<FernDetector>(m, "FernDetector")
      .def(py::init(&make_detector), "scan"_a, "networks"_a, "min_proposal_logit"_a)
      .def("detect", &detect_faces, "image"_a, "min_size"_a, "min_logit"_a, "threads"_a, "slice"_a = 0,
           "slices"_a = 1, "known"_a = BoxList{});
  py::class_<FernScan>(m, "FernScan")
      .def(py::init([](const py::dict& scan) { return FernScan(scan_from(scan)); }), "scan"_a)
      .def("mine", &mine, "image"_a, "min_size"_a, "faces"_a, "keep_chance"_a, "max_windows"_a, "seed"_a);
  py::class_<Photos>(m, "Photos")
      .def(py::init<std::vector<Pixels>, const std::vector<size_t>&>(), "photos"_a, "scenes"_a)
      .def("crops", &crops, "plans"_a, "side"_a, "span"_a, "seed"_a, "threads"_a)
      .def("windows", &windows, "plans"_a, "seed"_a, "threads"_a);
  m.def("boost", &boost, "scan"_a, "windows"_a, "labels"_a, "groups"_a, "miss_rate"_a, "shrinkage"_a,
        "candidates"_a, "seed"_a, "progress"_a);
});

}  // namespace
}  // namespace fernface::bindings
