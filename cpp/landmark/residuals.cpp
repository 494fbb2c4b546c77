#include "landmark/residuals.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>

#include "support/parallel.hpp"

namespace fernface::landmark {
namespace {

using simd::kCoefficients;

constexpr Eigen::Index kSamplesForBasis = 20000, kBlock = 4096;

void clip_lengths(Eigen::Map<Eigen::MatrixXf>& columns, float clip) {
  const auto offsets = [&](Eigen::Index sample) {
    return Eigen::Matrix2Xf::Map(&columns(0, sample), 2, columns.rows() / 2);
  };
  const Eigen::Index some = std::min(columns.cols(), kSamplesForBasis);
  Eigen::RowVectorXf limits = Eigen::RowVectorXf::Constant(columns.rows() / 2, 1e-9F);
  for (Eigen::Index i = 0; i < some; ++i)
    limits += offsets(i).colwise().norm() * (clip / static_cast<float>(some));
  for (Eigen::Index i = 0; i < columns.cols(); ++i)
    offsets(i).array().rowwise() *=
        (limits.array() / offsets(i).colwise().norm().array().max(limits.array())).eval();
}

}  // namespace

std::vector<float> point_errors(const std::vector<float>& residuals, int points) {
  std::vector<float> errors(residuals.size() / 2 / points);
  for (size_t i = 0; i < errors.size(); ++i) {
    errors[i] = Eigen::Matrix2Xf::Map(&residuals[2 * i * points], 2, points).colwise().norm().mean();
  }
  return errors;
}

Residuals compress(std::vector<float> residuals, int points, float clip, int threads) {
  const Eigen::Index length = Eigen::Index{2} * points;
  const auto count = static_cast<Eigen::Index>(residuals.size()) / length;
  auto columns = Eigen::MatrixXf::Map(residuals.data(), length, count);
  if (clip > 0) clip_lengths(columns, clip);

  const auto some = columns.leftCols(std::min(count, kSamplesForBasis));
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> solver(some * some.transpose() / some.cols());
  Eigen::MatrixXf whiten = Eigen::MatrixXf::Zero(kCoefficients, length);
  Residuals result{AlignedVector<float>(count * kCoefficients), std::vector<float>(kCoefficients * length)};
  for (Eigen::Index c = 0; c < std::min<Eigen::Index>(kCoefficients, length); ++c) {
    const float spread = std::sqrt(std::max(solver.eigenvalues()[length - 1 - c], 1e-10F));
    whiten.row(c) = solver.eigenvectors().col(length - 1 - c) / spread;
    Eigen::VectorXf::Map(&result.basis[c * length], length) =
        solver.eigenvectors().col(length - 1 - c) * spread;
  }
  auto coefficients = Eigen::MatrixXf::Map(result.coefficients.data(), kCoefficients, count);
  parallel_for((count + kBlock - 1) / kBlock, threads, [&](Eigen::Index block) {
    const Eigen::Index size = std::min(kBlock, count - block * kBlock);
    coefficients.middleCols(block * kBlock, size).noalias() =
        whiten * columns.middleCols(block * kBlock, size);
  });
  return result;
}

}  // namespace fernface::landmark
