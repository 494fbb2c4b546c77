#include "bindings/common.hpp"
#include "detect/haar_scan.hpp"

namespace fernface::bindings {
namespace {

using detect::HaarCascade;

// The tuples that detectors/cascade_xml.py builds.
using RectangleFields = std::tuple<int, int, int, int, float>;
using NodeFields = std::tuple<std::array<RectangleFields, 3>, bool, float, std::array<int, 2>,
                              std::array<float, 2>, std::array<uint32_t, 8>>;
using StageFields = std::pair<float, std::vector<std::vector<NodeFields>>>;

HaarCascade::Node make_node(const NodeFields& fields) {
  const auto& [rectangles, tilted, threshold, children, leaves, subset] = fields;
  HaarCascade::Node node{{}, tilted, threshold, children, leaves, subset};
  for (size_t i = 0; i < rectangles.size(); ++i) {
    const auto& [x, y, width, height, weight] = rectangles[i];
    node.rectangles[i] = {x, y, width, height, weight};
  }
  return node;
}

HaarCascade make_cascade(int width, int height, bool patterns, const std::vector<StageFields>& fields) {
  std::vector<HaarCascade::Stage> stages;
  for (const auto& [threshold, trees] : fields) {
    stages.push_back({threshold, {}});
    for (const auto& nodes : trees) {
      std::transform(nodes.begin(), nodes.end(), std::back_inserter(stages.back().trees.emplace_back()),
                     make_node);
    }
  }
  return {width, height, patterns, stages};
}

Array<int32_t> find_windows(const HaarCascade& cascade, const Pixels& pixels, float min_height,
                            double scale_factor, int min_count, bool skin_only, int threads) {
  const image::View view = view_of(pixels);
  const auto windows = without_gil([&] {
    auto accepted = detect::scan(cascade, view, {min_height, scale_factor, skin_only, threads});
    return min_count > 1 ? detect::group_windows(std::move(accepted), min_count) : accepted;
  });
  std::vector<int32_t> rows;
  for (const auto& w : windows) rows.insert(rows.end(), {w.x, w.y, w.width, w.height, w.count});
  return to_array(rows).reshape({static_cast<py::ssize_t>(windows.size()), py::ssize_t{5}});
}

const Submodule kHaar("haar", [](py::module_& m) {
  py::class_<HaarCascade>(m, "Cascade")
      .def(py::init(&make_cascade), "width"_a, "height"_a, "patterns"_a, "stages"_a)
      .def("find_windows", &find_windows, "image"_a, "min_height"_a, "scale_factor"_a, "min_count"_a,
           "skin_only"_a, "threads"_a);
});

}  // namespace
}  // namespace fernface::bindings
