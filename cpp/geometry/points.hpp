#pragma once

#include <Eigen/Core>

namespace fernface::geometry {

// One (x, y) a row, laid out as a C-ordered NumPy array.
using Points = Eigen::Matrix<double, Eigen::Dynamic, 2, Eigen::RowMajor>;

}  // namespace fernface::geometry
