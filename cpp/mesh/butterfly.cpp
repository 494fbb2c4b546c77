#include "mesh/butterfly.hpp"

#include <cmath>

namespace fernface::mesh {
namespace {

// A vertex of more triangles than this counts as regular, which keeps the work per edge bounded.
constexpr int kMaxValence = 64;

// The weights of an irregular vertex's neighbours, counted from the other end of the edge.
std::vector<double> ring_weights(int valence) {
  if (valence == 3) return {5.0 / 12, -1.0 / 12, -1.0 / 12};
  if (valence == 4) return {3.0 / 8, 0, -1.0 / 8, 0};
  std::vector<double> weights(valence);
  for (int j = 0; j < valence; ++j) {
    const double angle = 6.283185307179586 * j / valence;
    weights[j] = (0.25 + std::cos(angle) + 0.5 * std::cos(2 * angle)) / valence;
  }
  return weights;
}

class Stencils {
 public:
  Stencils(const Mesh& mesh, const Topology& topology, int32_t vertices)
      : mesh_(mesh), topology_(topology), irregular_(vertices) {
    for (int32_t vertex = 0; vertex < vertices; ++vertex) {
      const int32_t valence = topology.triangle_count(vertex);
      irregular_[vertex] = valence != 6 && valence <= kMaxValence;
    }
    for (int32_t side = 0; side < topology.sides(); ++side) {
      if (topology.mate(side) < 0) irregular_[topology.from(side)] = irregular_[topology.to(side)] = false;
    }
  }

  // Adds the new vertex of a side's edge to `out`, which holds zeros.
  void split(int32_t side, double* out) {
    out_ = out;
    const int32_t a = topology_.from(side), b = topology_.to(side), mate = topology_.mate(side);
    if (mate < 0) {
      add_boundary_half(side, a);
      add_boundary_half(side, b);
    } else if (irregular_[a] || irregular_[b]) {
      const double share = irregular_[a] && irregular_[b] ? 0.5 : 1;
      for (const int32_t end : {a, b}) {
        if (irregular_[end]) add_ring(side, end, share);
      }
    } else {
      add(a, 0.5);
      add(b, 0.5);
      add_wings(side);
      add_wings(mate);
    }
  }

 private:
  void add(int32_t vertex, double weight) {
    const double* values = &mesh_.values[static_cast<size_t>(vertex) * mesh_.columns];
    for (int i = 0; i < mesh_.columns; ++i) out_[i] += weight * values[i];
  }

  // One half of the regular stencil: 1/8 of the opposite corner, and -1/16 of the two corners beyond it.
  void add_wings(int32_t side) {
    add(topology_.opposite(side), 1.0 / 8);
    for (const int32_t flank : {Topology::next(side), Topology::previous(side)}) {
      if (const int32_t beyond = topology_.mate(flank); beyond >= 0) {
        add(topology_.opposite(beyond), -1.0 / 16);
        continue;
      }
      // A missing wing is the triangle's own corner, reflected.
      add(topology_.from(flank), -1.0 / 16);
      add(topology_.to(flank), -1.0 / 16);
      add(topology_.opposite(flank), 1.0 / 16);
    }
  }

  void add_ring(int32_t side, int32_t centre, double share) {
    std::array<int32_t, kMaxValence> ring;
    int valence = 0;
    int32_t spoke = side;
    do {
      ring[valence++] = topology_.other_end(spoke, centre);
      spoke = topology_.mate(topology_.beside(spoke, centre));
    } while (spoke != side && valence < kMaxValence);
    if (valence < 3) {  // two triangles back to back
      add(centre, share / 2);
      add(ring[0], share / 2);
      return;
    }
    std::vector<double>& weights = ring_weights_[valence];
    if (weights.empty()) weights = ring_weights(valence);
    add(centre, 0.75 * share);
    for (int j = 0; j < valence; ++j) add(ring[j], weights[j] * share);
  }

  // 9/16 of one end, less 1/16 of the next vertex along the boundary.
  void add_boundary_half(int32_t side, int32_t end) {
    int32_t spoke = topology_.beside(side, end);
    while (topology_.mate(spoke) >= 0) spoke = topology_.beside(topology_.mate(spoke), end);
    add(end, 9.0 / 16);
    add(topology_.other_end(spoke, end), -1.0 / 16);
  }

  const Mesh& mesh_;
  const Topology& topology_;
  std::vector<bool> irregular_;
  std::array<std::vector<double>, kMaxValence + 1> ring_weights_;
  double* out_ = nullptr;
};

}  // namespace

Mesh subdivide(const Mesh& mesh) {
  const size_t columns = mesh.columns;
  const auto vertices = static_cast<int32_t>(mesh.values.size() / columns);
  const Topology topology(mesh.triangles, vertices);
  std::vector<int32_t> middle(topology.sides());
  int32_t count = vertices;
  for (int32_t side = 0; side < topology.sides(); ++side) {
    middle[side] = topology.leader(side) == side ? count++ : middle[topology.leader(side)];
  }
  Mesh finer{mesh.columns, mesh.values, {}};
  finer.values.resize(count * columns);
  Stencils stencils(mesh, topology, vertices);
  for (int32_t side = 0; side < topology.sides(); ++side) {
    if (topology.leader(side) == side) stencils.split(side, &finer.values[middle[side] * columns]);
  }
  finer.triangles.reserve(4 * mesh.triangles.size());
  const int32_t* added = middle.data();
  for (const auto& [a, b, c] : mesh.triangles) {
    const int32_t ab = *added++, bc = *added++, ca = *added++;
    finer.triangles.insert(finer.triangles.end(), {{a, ab, ca}, {b, bc, ab}, {c, ca, bc}, {ab, bc, ca}});
  }
  return finer;
}

}  // namespace fernface::mesh
