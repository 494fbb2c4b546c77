#include "geometry/predicates.hpp"

namespace fernface::geometry {
namespace {

// An exact sum of up to kCapacity doubles, none of them zero, from the smallest up.
template <int kCapacity>
struct Expansion {
  double terms[kCapacity];
  int size = 0;

  void add(double value) {
    if (value == 0) return;
    int kept = 0;
    for (int i = 0; i < size; ++i) {
      const double sum = value + terms[i], taken = sum - value;
      const double lost = (value - (sum - taken)) + (terms[i] - taken);
      if (lost != 0) terms[kept++] = lost;
      value = sum;
    }
    if (value != 0) terms[kept++] = value;
    size = kept;
  }

  template <int kLeft, int kRight>
  void add_product(const Expansion<kLeft>& left, const Expansion<kRight>& right, double sign = 1) {
    for (int i = 0; i < left.size; ++i) {
      for (int j = 0; j < right.size; ++j) {
        const double factor = sign * left.terms[i], product = factor * right.terms[j];
        add(std::fma(factor, right.terms[j], -product));
        add(product);
      }
    }
  }

  double leading() const { return size == 0 ? 0 : terms[size - 1]; }
};

struct Offset {
  Expansion<2> x, y;

  Offset(Point to, Point from) {
    x.add(to.x);
    x.add(-from.x);
    y.add(to.y);
    y.add(-from.y);
  }
};

Expansion<16> cross(const Offset& a, const Offset& b) {
  Expansion<16> result;
  result.add_product(a.x, b.y);
  result.add_product(a.y, b.x, -1);
  return result;
}

Expansion<16> square(const Offset& a) {
  Expansion<16> result;
  result.add_product(a.x, a.x);
  result.add_product(a.y, a.y);
  return result;
}

}  // namespace

double exact_orientation(Point a, Point b, Point c) { return cross({a, c}, {b, c}).leading(); }

double exact_in_circle(Point a, Point b, Point c, Point d) {
  const Offset u(a, d), v(b, d), w(c, d);
  Expansion<3 * 512> total;
  total.add_product(square(u), cross(v, w));
  total.add_product(square(v), cross(w, u));
  total.add_product(square(w), cross(u, v));
  return total.leading();
}

}  // namespace fernface::geometry
