#include "analysis/chance/sparse_solvers.hpp"

#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseLU>
#include <algorithm>
#include <memory>

namespace parproof::detail {
namespace {
struct AppliedMatrix;
}  // namespace
}  // namespace parproof::detail

// Eigen's manual, under "Matrix-free solvers", asks for these traits.
template <>
struct Eigen::internal::traits<parproof::detail::AppliedMatrix>
    : traits<Eigen::SparseMatrix<double>> {};

namespace parproof::detail {
namespace {

using Eigen::VectorXd;

/// A matrix that is only ever applied, so the chain is not copied.
struct AppliedMatrix : Eigen::EigenBase<AppliedMatrix> {
  using Scalar = double;
  using RealScalar = double;
  using StorageIndex = int;
  static constexpr int ColsAtCompileTime = Eigen::Dynamic;
  static constexpr int MaxColsAtCompileTime = Eigen::Dynamic;

  const LinearMap* map = nullptr;
  Eigen::Index width = 0;

  [[nodiscard]] Eigen::Index rows() const { return width; }
  [[nodiscard]] Eigen::Index cols() const { return width; }
  VectorXd operator*(const VectorXd& vector) const {
    VectorXd image(width);
    const auto count = static_cast<std::size_t>(width);
    (*map)({vector.data(), count}, {image.data(), count});
    return image;
  }
};

VectorXd vector_of(std::span<const double> values) {
  VectorXd vector(std::ssize(values));
  std::ranges::copy(values, vector.data());
  return vector;
}

}  // namespace

LinearMap factorise(std::size_t size, std::span<const MatrixEntry> entries) {
  using Matrix = Eigen::SparseMatrix<double>;
  std::vector<Eigen::Triplet<double>> triplets;
  for (const auto& [row, column, value] : entries) triplets.emplace_back(row, column, value);
  Matrix matrix(static_cast<Eigen::Index>(size), static_cast<Eigen::Index>(size));
  matrix.setFromTriplets(triplets.begin(), triplets.end());
  const auto factors = std::make_shared<Eigen::SparseLU<Matrix>>(matrix);
  if (factors->info() != Eigen::Success) return {};
  return [factors](std::span<const double> right, std::span<double> solution) {
    const VectorXd found = factors->solve(vector_of(right));
    std::copy_n(found.data(), solution.size(), solution.begin());
  };
}

void iterate(const LinearMap& matrix, std::span<const double> right, std::span<double> solution,
             double tolerance) {
  VectorXd wanted = vector_of(right);
  // Eigen 5 takes the tolerance as absolute and Eigen 3 as relative. At length 1 they agree.
  const double length = wanted.norm();
  wanted.normalize();
  const AppliedMatrix applied{{}, &matrix, wanted.size()};
  Eigen::BiCGSTAB<AppliedMatrix, Eigen::IdentityPreconditioner> solver;
  solver.setMaxIterations(500).setTolerance(tolerance).compute(applied);
  const VectorXd found = solver.solveWithGuess(wanted, wanted);
  std::ranges::transform(found, solution.begin(), [&](double value) { return value * length; });
}

}  // namespace parproof::detail
