#include "asm/model.hpp"
#include "bindings/fitter.hpp"

namespace fernface::bindings {
namespace {

using namespace active_shape;

Level make_level(float face, const Array<int>& lines, int points) {
  require_shape(lines, "a level's lines", {-1, 4});
  std::vector<Line> list(lines.shape(0));
  for (py::ssize_t i = 0; i < lines.shape(0); ++i) {
    list[i] = {lines.at(i, 0), lines.at(i, 1), lines.at(i, 2), lines.at(i, 3)};
  }
  return {face, std::move(list), points};
}

Model make_model(const Array<float>& mean, const Array<float>& basis, const Array<float>& variances,
                 const std::vector<py::dict>& levels, const std::array<float, 2>& confidence) {
  require_shape(mean, "the mean shape", {-1, 2});
  require_shape(basis, "the modes", {-1, mean.size()});
  ModelData data{Eigen::VectorXf::Map(mean.data(), mean.size()),
                 Basis::Map(basis.data(), basis.shape(0), basis.shape(1)),
                 Eigen::VectorXf::Map(variances.data(), variances.size()),
                 {},
                 confidence[0],
                 confidence[1]};
  for (const py::dict& level : levels) {
    const auto floats = [&](const char* name) { return to_vector(py::cast<Array<float>>(level[name])); };
    const auto settings = py::cast<Array<int>>(level["settings"]);
    require_shape(settings, "a level's face size, modes and iterations", {3});
    data.searches.push_back(
        {make_level(static_cast<float>(settings.at(0)), py::cast<Array<int>>(level["lines"]),
                    static_cast<int>(mean.shape(0))),
         floats("terms"), floats("weights"), settings.at(1), settings.at(2)});
  }
  return Model(std::move(data));
}

// For training: (blocks, places, length, lanes) profiles about `shape`, on the patch that `guide` would cut.
Array<float> profiles(const Pixels& pixels, const Array<float>& mean, const Array<float>& guide,
                      const Array<float>& shape, float face, const Array<int>& lines) {
  const image::View view = view_of(pixels);
  require_shape(mean, "mean", {-1, 2});
  require_shape(guide, "guide", {mean.shape(0), 2});
  require_shape(shape, "shape", {mean.shape(0), 2});
  const auto points = static_cast<int>(mean.shape(0));
  const Level level = make_level(face, lines, points);
  Array<float> result({level.blocks(), simd::kProfilePlaces, simd::kProfileLength, simd::kLines});
  auto* blocks = reinterpret_cast<simd::LineProfiles*>(result.mutable_data());
  std::vector<float> unit = to_vector(shape);
  without_gil([&] {
    const geometry::Similarity pose = geometry::fit_similarity(mean.data(), guide.data(), points);
    const image::Plane plane = level.cut(view, pose);
    pose.inverse().apply(unit.data(), points, unit.data());
    simd::Lines placed;
    for (int block = 0; block < level.blocks(); ++block)
      level.sample(plane, unit.data(), block, placed, blocks[block]);
  });
  return result;
}

const Submodule kActiveShape("active_shape", [](py::module_& m) {
  bind_fitter<Model>(m, "Model")
      .def(py::init(&make_model), "mean"_a, "basis"_a, "variances"_a, "levels"_a, "confidence"_a);
  m.def("profiles", &profiles, "image"_a, "mean"_a, "guide"_a, "shape"_a, "face"_a, "lines"_a);
  m.attr("LINES") = simd::kLines;
});

}  // namespace
}  // namespace fernface::bindings
