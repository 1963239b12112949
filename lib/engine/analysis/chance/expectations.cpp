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
      best = refine(iterate([this](auto from, auto to) { multiply(from, to); },
                            [this](auto from, auto to) { sweep(from, to); }, 1e-13));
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

  void multiply(std::span<const double> from, std::span<double> to) const {
    context_.check();
    const std::size_t rows = chain_.rows();
    std::ranges::copy(from, to.begin());
    for (std::size_t row = 0; row < rows; ++row) {
      if (for_visits_) {
        chain_.for_each_in(row, [&, here = from[row]](std::size_t column, double chance) {
          if (column < rows) to[column] -= chance * here;
        });
      } else {
        double sum = 0;
        chain_.for_each_in(row, [&](std::size_t column, double chance) {
          if (column < rows) sum += chance * from[column];
        });
        to[row] -= sum;
      }
    }
  }

  /// One pass of Gauss-Seidel, which is exact for the turns that lead to later rows.
  void sweep(std::span<const double> from, std::span<double> to) const {
    const std::size_t rows = chain_.rows();
    std::ranges::copy(from, to.begin());
    for (std::size_t step = 0; step < rows; ++step) {
      const std::size_t row = for_visits_ ? step : rows - 1 - step;
      double value = to[row];
      if (for_visits_) {
        value /= leaving_[row];
        chain_.for_each_in(row, [&](std::size_t column, double chance) {
          if (column > row && column < rows) to[column] += chance * value;
        });
      } else {
        chain_.for_each_in(row, [&](std::size_t column, double chance) {
          if (column > row && column < rows) value += chance * to[column];
        });
        value /= leaving_[row];
      }
      to[row] = value;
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
    double total = 0;
    double largest = 0;
    for (std::size_t row = 0; row < rows; ++row) {
      residuals[row] = static_cast<double>(sums[row]);
      total += std::abs(residuals[row]);
      largest = std::max(largest, std::abs(residuals[row]));
    }
    for (std::size_t end = rows; for_visits_ && end < sums.size(); ++end) values[end] = sums[end];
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
