#include "analysis/chance/sparse_solvers.hpp"

#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseLU>
#include <algorithm>
#include <memory>

namespace parproof::detail {
namespace {

using Eigen::VectorXd;

/// A matrix or a preconditioner for Eigen that is only ever applied, so the chain is not copied.
struct Applied {
  const LinearMap& map;
  Eigen::Index size;

  [[nodiscard]] Eigen::Index cols() const { return size; }
  [[nodiscard]] VectorXd solve(const VectorXd& vector) const { return *this * vector; }

  VectorXd operator*(const VectorXd& vector) const {
    VectorXd image(size);
    const auto count = static_cast<std::size_t>(size);
    map({vector.data(), count}, {image.data(), count});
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

LinearMap iterate(LinearMap matrix, LinearMap guess, double tolerance) {
  return [matrix = std::move(matrix), guess = std::move(guess), tolerance](
             std::span<const double> right, std::span<double> solution) {
    const Applied preconditioner{guess, std::ssize(right)};
    const VectorXd wanted = vector_of(right);
    VectorXd found = preconditioner.solve(wanted);
    Eigen::Index iterations = 500;
    double error = tolerance;
    // The class BiCGSTAB wants a stored matrix; this function behind it takes any operator.
    Eigen::internal::bicgstab(Applied{matrix, std::ssize(right)}, wanted, found, preconditioner,
                              iterations, error);
    std::copy_n(found.data(), solution.size(), solution.begin());
  };
}

}  // namespace parproof::detail
