#pragma once

#include <functional>
#include <span>
#include <vector>

// Eigen's solvers, behind plain types: its headers are slow to compile.

namespace parproof::detail {

/// Sets its second argument to a linear function of the first.
using LinearMap = std::function<void(std::span<const double>, std::span<double>)>;

/// Entries with the same row and column add up.
struct MatrixEntry {
  int row = 0;
  int column = 0;
  double value = 0;
};

/// The inverse of a matrix, by sparse LU; empty if the matrix is singular.
LinearMap factorise(std::size_t size, std::span<const MatrixEntry> entries);

/// Solves roughly, by BiCGSTAB, until the residual is `tolerance` of the right side.
void iterate(const LinearMap& matrix, std::span<const double> right, std::span<double> solution,
             double tolerance);

}  // namespace parproof::detail
