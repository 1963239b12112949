#include "analysis/chance/expectations.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/chance/sparse_solvers.hpp"

namespace parproof::detail {
namespace {

constexpr std::size_t most_direct_rows = 1000;
/// Up to here LU is still tried when iteration fails.
constexpr std::size_t most_factorised_rows = 50'000;
constexpr double wanted_residual = 1e-11;
constexpr double tolerated_residual = 1e-7;

/// With Q the chain's matrix, (I - Q) t = 1 gives the turns, and its transpose the visits.
class ChainEquations {
 public:
  ChainEquations(const Chain& chain, Context& context, bool for_visits)
      : chain_(chain), context_(context), for_visits_(for_visits), leaving_(chain.rows()) {
    for (std::size_t row = 0; row < chain.rows(); ++row) {
      chain.for_each_in(row, [&](std::size_t column, double chance) {
        if (column != row) leaving_[row] += chance;
      });
    }
  }

  [[nodiscard]] Expectations solve() const {
    Expectations best{.residual = 1};
    if (chain_.rows() > most_direct_rows || chain_.rows() == 0) {
      best = refine([this](auto right, auto solution) { iterate_for(right, solution); });
    }
    if (!(best.residual <= wanted_residual) && chain_.rows() <= most_factorised_rows) {
      if (const LinearMap inverse = factorise(chain_.rows(), entries())) best = refine(inverse);
    }
    if (!(best.residual <= tolerated_residual)) throw Imprecise();
    return best;
  }

 private:
  [[nodiscard]] std::vector<MatrixEntry> entries() const {
    std::vector<MatrixEntry> list;
    for (int row = 0; row < static_cast<int>(chain_.rows()); ++row) {
      list.push_back({row, row, leaving_[row]});
      chain_.for_each_in(row, [&](std::size_t column, double chance) {
        const int other = static_cast<int>(column);
        if (other == row || column >= chain_.rows()) return;
        list.push_back({for_visits_ ? other : row, for_visits_ ? row : other, -chance});
      });
    }
    return list;
  }

  /// A pass of Gauss-Seidel over the turns, from the last row. Its right side is zero if empty.
  void sweep_turns(std::span<const double> right, std::span<double> values) const {
    for (std::size_t row = chain_.rows(); row-- > 0;) {
      values[row] = 0;
      double sum = right.empty() ? 0 : right[row];
      chain_.for_each_in(
          row, [&](std::size_t column, double chance) { sum += chance * values[column]; });
      values[row] = sum / leaving_[row];
    }
  }

  /// Lets what enters each row flow on, from the first. What flows back to an earlier row is left
  /// there. Notes the visits, unless they are empty.
  void sweep_visits(std::span<double> flows, std::span<double> visits) const {
    for (std::size_t row = 0; row < chain_.rows(); ++row) {
      const double here = flows[row] / leaving_[row];
      if (!visits.empty()) visits[row] = here;
      chain_.for_each_in(
          row, [&](std::size_t column, double chance) { flows[column] += chance * here; });
      flows[row] = 0;
    }
  }

  /// Solves for the fixed point of a sweep. That is the system with Gauss-Seidel as preconditioner,
  /// at one pass a product where the plain form takes two.
  void iterate_for(std::span<const double> right, std::span<double> solution) const {
    // A correction needs only the digits that are still missing.
    const double tolerance = std::max(1e-13, wanted_residual / 100 / size_of(right));
    std::vector<double> swept(chain_.columns());
    const std::span rows = std::span(swept).first(chain_.rows());
    const auto product = [&](std::span<const double> from, std::span<double> to) {
      context_.check();
      std::ranges::copy(from, rows.begin());
      for_visits_ ? sweep_visits(swept, {}) : sweep_turns({}, swept);
      std::ranges::transform(from, rows, to.begin(), std::minus{});
    };
    if (for_visits_) {
      iterate(product, right, solution, tolerance);
      std::ranges::copy(solution, rows.begin());
      sweep_visits(swept, solution);
    } else {
      sweep_turns(right, swept);
      iterate(product, std::vector(rows.begin(), rows.end()), solution, tolerance);
    }
  }

  /// Sums flows and differences in extended precision, so it matters not that a row's rounded
  /// probabilities miss one. For visits, it also fills in the chance of each ending.
  double measure(std::vector<long double>& values, std::vector<double>& residuals) const {
    const std::size_t rows = chain_.rows();
    std::vector<long double> sums(chain_.columns(), for_visits_ ? 0 : 1);
    if (for_visits_) sums[chain_.start()] = 1;
    for (std::size_t row = 0; row < rows; ++row) {
      long double loss = 0;
      chain_.for_each_in(row, [&](std::size_t column, double chance) {
        if (column == row) return;
        const long double flow =
            chance * (for_visits_ ? values[row] : values[row] - values[column]);
        loss += flow;
        if (for_visits_) sums[column] += flow;
      });
      sums[row] -= loss;
    }
    for (std::size_t row = 0; row < rows; ++row) residuals[row] = static_cast<double>(sums[row]);
    for (std::size_t end = rows; for_visits_ && end < sums.size(); ++end) values[end] = sums[end];
    return size_of(residuals);
  }

  [[nodiscard]] double size_of(std::span<const double> residuals) const {
    double total = 0;
    double largest = 0;
    for (const double residual : residuals) {
      total += std::abs(residual);
      largest = std::max(largest, std::abs(residual));
    }
    return for_visits_ || std::isnan(total) ? total : largest;
  }

  /// Solves for what is still missing, for as long as that helps.
  [[nodiscard]] Expectations refine(const LinearMap& inverse) const {
    Expectations result{std::vector<long double>(chain_.columns())};
    std::vector<double> residuals(chain_.rows());
    std::vector<double> change(chain_.rows());
    result.residual = measure(result.values, residuals);
    for (int round = 0; round < 12 && result.residual > wanted_residual; ++round) {
      inverse(residuals, change);
      for (std::size_t row = 0; row < change.size(); ++row) result.values[row] += change[row];
      const double before = std::exchange(result.residual, measure(result.values, residuals));
      if (round > 0 && result.residual > before / 2) break;
    }
    return result;
  }

  const Chain& chain_;
  Context& context_;
  bool for_visits_;
  /// The diagonal of I - Q.
  std::vector<double> leaving_;
};

}  // namespace

Expectations expected_visits(const Chain& chain, Context& context) {
  return ChainEquations(chain, context, true).solve();
}

Expectations expected_turns(const Chain& chain, Context& context) {
  return ChainEquations(chain, context, false).solve();
}

}  // namespace parproof::detail
