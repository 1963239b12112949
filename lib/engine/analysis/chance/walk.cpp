#include "analysis/chance/walk.hpp"

#include <cmath>
#include <numeric>

namespace parproof::detail {

Walk::Walk(const Chain& chain, Context& context)
    : context_(context), room_(context.memory()), phases_(chain.players()) {
  if (chain.rows() == 0) {
    std::swap(live_, trapped_);
    return;
  }
  room_.resize(chain.entries() * 2 * sizeof(std::uint32_t));
  const int first = chain.standing(chain.start()).player;
  const auto phase_of = [&](std::size_t row) {
    return (chain.standing(row).player + chain.players() - first) % chain.players();
  };
  std::vector<std::uint32_t> renamed(chain.columns(), end_column);
  std::vector<std::uint32_t> counts(phases_.size(), first_row);
  renamed.back() = trap_column;
  for (std::size_t row = 0; row < chain.rows(); ++row) renamed[row] = counts[phase_of(row)]++;
  for (std::size_t row = 0; row < chain.rows(); ++row) {
    Phase& phase = phases_[phase_of(row)];
    for (const std::uint32_t column : chain.columns_in(row))
      phase.columns.push_back(renamed[column]);
    phase.chances.push_back(chain.chances_in(row));
    phase.starts.push_back(static_cast<std::uint32_t>(phase.columns.size()));
  }
  now_.resize(counts[0]);
  earlier_.resize(counts[0]);
  now_[renamed[chain.start()]] = 1;
}

long double Walk::step() {
  constexpr std::size_t rounds_between_looks = 16;
  // Arithmetic on numbers near the least is slow, and they add nothing.
  if (live_ < 1e-200) return live_ = 0;
  const long double before = live_;
  Phase& phase = phases_[turn_++ % phases_.size()];
  if (settled_) {
    live_ *= 1 - phase.shares.ended - phase.shares.trapped;
  } else {
    spread(phase, phases_[turn_ % phases_.size()]);
    if (turn_ % (rounds_between_looks * phases_.size()) == 0) look_for_settling();
  }
  trapped_ += before * phase.shares.trapped;
  return before * phase.shares.ended;
}

void Walk::spread(Phase& phase, const Phase& following) {
  context_.check();
  next_.assign(first_row + following.starts.size() - 1, 0);
  for (std::size_t row = 0; row + 1 < phase.starts.size(); ++row) {
    const double here = now_[first_row + row];
    if (here < 1e-290) continue;
    const double* chance = phase.chances[row];
    for (std::size_t entry = phase.starts[row]; entry < phase.starts[row + 1]; ++entry)
      next_[phase.columns[entry]] += here * *chance++;
  }
  now_.swap(next_);
  phase.shares = {now_[end_column] / live_, now_[trap_column] / live_};
  live_ = std::reduce(now_.begin() + first_row, now_.end(), 0.0L);
}

void Walk::look_for_settling() {
  constexpr double tolerance = 1e-11;
  if (live_ == 0) return;
  double change = 0;
  for (std::size_t row = first_row; row < earlier_.size(); ++row) {
    const double share = now_[row] / static_cast<double>(live_);
    change += std::abs(share - std::exchange(earlier_[row], share));
  }
  long double leaving = 0;
  for (const Phase& phase : phases_) leaving += phase.shares.ended + phase.shares.trapped;
  settled_ = change < tolerance && std::abs(leaving - earlier_leaving_) < tolerance * leaving;
  earlier_leaving_ = leaving;
}

}  // namespace parproof::detail
