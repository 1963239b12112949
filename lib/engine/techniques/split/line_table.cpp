#include "techniques/split/line_table.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>

#include "core/key_table.hpp"

namespace parproof::detail {

namespace {

/// A larger table would not stay in the processor's cache, which is what makes it worth its while.
constexpr std::size_t most_line_states = std::size_t{1} << 17;
constexpr std::size_t entries_a_line_state = 8;

}  // namespace

LineTable::LineTable(const Cells& lines, const Cells& goal) {
  for (std::size_t place = 0; place < lines.size(); ++place)
    line_of_.push_back(lines[place] == place ? lines_++ : line_of_[lines[place]]);
  std::vector<std::vector<std::size_t>> homes(std::ranges::max(goal) + 1);
  for (std::size_t place = 0; place < goal.size(); ++place)
    homes[goal[place]].push_back(line_of_[place]);
  std::map<std::vector<std::size_t>, std::size_t> sorts;
  for (std::vector<std::size_t>& home : homes) {
    std::ranges::sort(home);
    home.erase(std::ranges::unique(home).begin(), home.end());
    sort_of_.push_back(sorts.emplace(home, sorts.size()).first->second);
  }
  sorts_ = sorts.size();
  sort_sizes_.resize(sorts_);
  for (const std::size_t kind : goal) ++sort_sizes_[sort_of_[kind]];
}

std::optional<LineTable> LineTable::build(const std::vector<Permutation>& charged,
                                          const Cells& lines, const Cells& goal,
                                          const LineTable* other, std::uint64_t work,
                                          Context& context) {
  LineTable table(lines, goal);
  for (const Permutation& move : charged) {
    // The search starts at the goal, so it takes each move backward.
    Transfers transfers;
    for (std::size_t place = 0; place < move.size(); ++place) {
      if (lines[place] != lines[move[place]])
        transfers.emplace_back(table.line_of_[move[place]], table.line_of_[place]);
    }
    std::ranges::sort(transfers);
    if (!transfers.empty()) table.moves_.insert(std::move(transfers));
  }
  if (!table.choose_weights()) return std::nullopt;
  for (std::size_t place = 0; place < goal.size(); ++place)
    table.goal_ +=
        table.weights_[(table.line_of_[place] * table.sorts_) + table.sort_of_[goal[place]]];
  const auto problem_of = [](const LineTable& one) {
    return std::tie(one.sort_sizes_, one.weights_, one.goal_, one.moves_);
  };
  if (other != nullptr && problem_of(*other) == problem_of(table)) {
    table.entries_ = other->entries_;
    table.shift_ = other->shift_;
    return table;
  }
  if (!table.fill(work, context)) return std::nullopt;
  return table;
}

/// Returns false if a state's number would not fit a word.
bool LineTable::choose_weights() {
  weights_.resize(lines_ * sorts_);
  std::uint64_t weight = 1;
  for (std::size_t digit = 0; digit + sorts_ < weights_.size(); ++digit) {
    weights_[digit] = weight;
    const auto line_size = static_cast<int>(std::ranges::count(line_of_, digit / sorts_));
    if (__builtin_mul_overflow(weight, std::min(line_size, sort_sizes_[digit % sorts_]) + 1,
                               &weight))
      return false;
  }
  return true;
}

std::vector<int> LineTable::counts_in(std::uint64_t number) const {
  std::vector<int> counts(weights_.size());
  const std::size_t last_line = counts.size() - sorts_;
  std::ranges::copy(sort_sizes_, &counts[last_line]);
  for (std::size_t digit = last_line; digit-- > 0;) {
    counts[digit] = static_cast<int>(number / weights_[digit]);
    number %= weights_[digit];
    counts[last_line + (digit % sorts_)] -= counts[digit];
  }
  return counts;
}

/// Appends the state after each choice of a cell for each transfer. `counts` has the cells that are
/// not yet chosen.
void LineTable::append_moves(std::span<const Transfers::value_type> transfers,
                             std::vector<int>& counts, std::uint64_t number,
                             std::vector<Word>& numbers) const {
  const auto [from, to] = transfers.front();
  for (std::size_t sort = 0; sort < sorts_ && numbers.size() <= most_line_states; ++sort) {
    const std::size_t digit = (from * sorts_) + sort;
    if (counts[digit] == 0) continue;
    const std::uint64_t moved = number - weights_[digit] + weights_[(to * sorts_) + sort];
    if (transfers.size() == 1) {
      numbers.push_back(moved);
      continue;
    }
    --counts[digit];
    append_moves(transfers.subspan(1), counts, moved, numbers);
    ++counts[digit];
  }
}

bool LineTable::fill(std::uint64_t work, Context& context) {
  KeyTable<Width<1>> states({}, context);
  std::vector<Word> next = {goal_};
  states.insert(next);
  std::vector<std::uint8_t> distances = {0};
  std::uint64_t spent = 0;
  for (std::size_t state = 0; state < states.size(); ++state) {
    if (state % 16 == 0) context.check();
    std::vector<int> counts = counts_in(*states.key(state));
    next.clear();
    for (const Transfers& transfers : moves_)
      append_moves(transfers, counts, *states.key(state), next);
    spent += next.size();
    // The states that wait will cost no less than those before, so it can give up early.
    if (spent * states.size() / (state + 1) > work ||
        states.size() + next.size() > most_line_states)
      return false;
    states.insert(next);
    const auto further = static_cast<std::uint8_t>(std::min<int>(distances[state] + 1, INT8_MAX));
    distances.resize(states.size(), further);
  }
  const std::size_t size = std::bit_ceil(states.size() * entries_a_line_state);
  shift_ = 64 - std::countr_zero(size);
  entries_ = std::make_shared<Buffer<std::uint8_t>>(context.memory());
  entries_->resize(size);
  std::ranges::fill(entries_->span(), INT8_MAX);
  for (std::size_t state = states.size(); state-- > 0;)
    (*entries_)[(*states.key(state) * scrambler) >> shift_] = distances[state];
  return true;
}

}  // namespace parproof::detail
