#include "bindings/common.hpp"
#include "detect/area_detector.hpp"

namespace fernface::bindings {
namespace {

using detect::AreaDetector;
using detect::AreaSampler;
using detect::kPartKinds;
using detect::Position;

std::vector<detect::Square> squares_from(const Array<int>& rows) {
  require_shape(rows, "squares", {-1, 3});
  std::vector<detect::Square> squares;
  squares.reserve(rows.shape(0));
  for (py::ssize_t i = 0; i < rows.shape(0); ++i)
    squares.push_back({rows.at(i, 0), rows.at(i, 1), rows.at(i, 2)});
  return squares;
}

// For training: the edge pixels and their descriptors on each tile. A tile is a row of a, b, tx, ty (its
// similarity to the image), width and height.
py::list describe(const Array<int>& rows, const Pixels& pixels, const Array<double>& tiles) {
  require_shape(tiles, "tiles", {-1, 6});
  const image::View view = view_of(pixels);
  AreaSampler sampler(squares_from(rows));
  py::list results;
  for (py::ssize_t i = 0; i < tiles.shape(0); ++i) {
    const double* tile = tiles.data(i);
    require(std::all_of(tile, tile + 6, [](double value) { return std::abs(value) < 1e6; }) &&
                std::hypot(tile[0], tile[1]) > 1e-2,
            "tiles: a number is out of range");
    const auto* edges = without_gil([&] {
      return &sampler.load(view, {tile[0], tile[1], tile[2], tile[3]}, static_cast<int>(tile[4]),
                           static_cast<int>(tile[5]));
    });
    const auto count = static_cast<py::ssize_t>(edges->size());
    Array<int> places({count, py::ssize_t{2}});
    Array<float> descriptors({count, rows.shape(0)});
    for (py::ssize_t k = 0; k < count; ++k) std::copy_n((*edges)[k].data(), 2, places.mutable_data(k));
    sampler.describe(edges->data(), static_cast<int>(count), descriptors.mutable_data());
    results.append(py::make_tuple(places, descriptors));
  }
  return results;
}

AreaDetector make_detector(const Array<int>& squares, const Array<int>& part_of_class,
                           const Array<float>& gate, const Array<float>& cascades, const Array<float>& heads,
                           float eye_distance, const Array<float>& parts, const Array<float>& box) {
  require_shape(gate, "gate", {-1, -1, simd::kGateAxes, simd::kAreaLanes});
  require_shape(cascades, "cascades", {-1, -1, -1, simd::kAreaLanes});
  require_shape(parts, "parts", {kPartKinds, 2});
  require_shape(box, "box", {4});
  detect::ReferenceGraph graph{{}, {box.at(0), box.at(1), box.at(2), box.at(3)}};
  for (int kind = 0; kind < kPartKinds; ++kind) graph.parts[kind] = {parts.at(kind, 0), parts.at(kind, 1)};
  return AreaDetector({squares_from(squares), to_vector(part_of_class), static_cast<int>(gate.shape(0)),
                       static_cast<int>(cascades.shape(1)), to_vector(gate), to_vector(cascades),
                       to_vector(heads), eye_distance, graph});
}

// Returns the boxes, the scores, the poses (turn and shift as complex numbers), and x, y and weight for each
// part and for each point.
py::tuple find(const AreaDetector& detector, const Pixels& pixels, float min_size, float min_score,
               int threads) {
  const image::View view = view_of(pixels);
  const auto result = without_gil([&] { return detector.detect(view, min_size, min_score, threads); });
  std::vector<float> boxes, scores, poses, parts, points;
  const detect::Part unseen;
  for (const auto& [detection, members, turn, shift] : result.faces) {
    const image::Box& box = detection.box;
    boxes.insert(boxes.end(), {box.x0, box.y0, box.x1, box.y1});
    scores.push_back(detection.score);
    poses.insert(poses.end(), {turn.real(), turn.imag(), shift.real(), shift.imag()});
    auto keypoints = unseen.points;
    for (const int index : members) {
      const detect::Part& part = index < 0 ? unseen : result.parts[index];
      parts.insert(parts.end(), {part.centre.real(), part.centre.imag(), part.strength()});
      for (size_t i = 0; i < keypoints.size(); ++i) {
        if (part.points[i].weight > 0) keypoints[i] = part.points[i];
      }
    }
    for (int i = 0; i < detector.classes(); ++i) {
      points.insert(points.end(),
                    {keypoints[i].place.real(), keypoints[i].place.imag(), keypoints[i].weight});
    }
  }
  const auto count = static_cast<int>(scores.size());
  return py::make_tuple(to_array(boxes).reshape({count, 4}), to_array(scores),
                        to_array(poses).reshape({count, 4}), to_array(parts).reshape({count, kPartKinds, 3}),
                        to_array(points).reshape({count, detector.classes(), 3}));
}

const Submodule kArea("area", [](py::module_& m) {
  m.attr("TILE_SIZE") = py::make_tuple(AreaSampler::kTileWidth, AreaSampler::kTileHeight);
  m.def("describe", &describe, "squares"_a, "image"_a, "tiles"_a);
  py::class_<AreaDetector>(m, "Detector")
      .def(py::init(&make_detector), "squares"_a, "part_of_class"_a, "gate"_a, "cascades"_a, "heads"_a,
           "eye_distance"_a, "parts"_a, "box"_a)
      .def("find", &find, "image"_a, "min_size"_a, "min_score"_a, "threads"_a);
});

}  // namespace
}  // namespace fernface::bindings
