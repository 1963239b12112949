#include "analysis/graph/row_slice.hpp"

#include <algorithm>

namespace parproof::detail {
namespace {

/// A short row is sorted by insertion without a branch, since none of them could be predicted.
void sort_row(std::span<StateMap::Number> row) {
  constexpr std::size_t longest_short_row = 32;
  if (row.size() > longest_short_row) {
    std::ranges::sort(row);
    return;
  }
  for (std::size_t sorted = 1; sorted < row.size(); ++sorted) {
    const StateMap::Number added = row[sorted];
    StateMap::Number above = StateMap::nowhere;
    for (std::size_t place = sorted; place > 0; --place) {
      const StateMap::Number below = row[place - 1];
      row[place] = std::min(above, std::max(below, added));
      above = below;
    }
    row[0] = std::min(above, added);
  }
}

}  // namespace

std::size_t RowSlice::expand(const StateMap& map, const StateRegistry& states, Number first,
                             Number end, bool whole, const StateRegistry* only,
                             EdgeBatch& scratch) {
  const std::size_t words = map.space().key_words();
  const auto goes_on = [&](Number state) {
    return map.kind(state) == StateKind::normal ||
           (whole && map.kind(state) == StateKind::solution);
  };
  parent_keys_.clear();
  for (Number state = first; state < end; ++state) {
    if (goes_on(state)) std::ranges::copy(states.key(state), std::back_inserter(parent_keys_));
  }
  scratch.wanted = {.lost = true, .labels = map.space().has_costs()};
  map.space().expand(Direction::forward, parent_keys_, scratch);
  const std::size_t generated = scratch.keys().size() / words;
  states.numbers_of(scratch.keys(), targets_);
  if (only != nullptr) only->numbers_of(scratch.keys(), allowed_);

  costs_.clear();
  row_ends_.clear();
  unknown_.clear();
  unknown_keys_.clear();
  std::uint32_t kept = 0;
  for (std::size_t state = first, parent = 0, edge = 0; state < end; ++state) {
    const std::size_t count = goes_on(state) ? scratch.children_of(parent++).size() / words : 0;
    for (const std::size_t last = edge + count; edge < last; ++edge) {
      if (only != nullptr && allowed_[edge] == StateRegistry::absent) continue;
      if (targets_[edge] == StateRegistry::absent) {
        unknown_.push_back({kept, static_cast<Number>(state)});
        std::ranges::copy(scratch.keys().subspan(edge * words, words),
                          std::back_inserter(unknown_keys_));
      }
      if (scratch.wanted.labels) costs_.push_back(scratch.labels()[edge].cost);
      targets_[kept++] = targets_[edge];
    }
    row_ends_.push_back(kept);
  }
  targets_.resize(kept);
  return generated;
}

void RowSlice::number_new(StateRegistry& states) {
  states.insert(unknown_keys_, [&](std::size_t index, auto insertion) {
    if (insertion.is_new) states.set_parent(insertion.number, unknown_[index].parent);
    targets_[unknown_[index].place] = insertion.number;
  });
}

void RowSlice::tidy() {
  std::uint32_t begin = 0;
  std::uint32_t kept = 0;
  for (std::uint32_t& end : row_ends_) {
    kept = costs_.empty() ? tidy_row(begin, end, kept) : tidy_costed_row(begin, end, kept);
    begin = std::exchange(end, kept);
  }
  targets_.resize(kept);
  if (!costs_.empty()) costs_.resize(kept);
}

std::uint32_t RowSlice::tidy_row(std::uint32_t begin, std::uint32_t end, std::uint32_t to) {
  const std::span<Number> row = std::span(targets_).subspan(begin, end - begin);
  sort_row(row);
  Number last = StateMap::nowhere;
  for (const Number target : row) {
    targets_[to] = target;
    to += std::exchange(last, target) != target ? 1 : 0;
  }
  return to;
}

std::uint32_t RowSlice::tidy_costed_row(std::uint32_t begin, std::uint32_t end, std::uint32_t to) {
  std::vector<std::pair<Number, MoveCost>> row;
  row.reserve(end - begin);
  for (std::uint32_t edge = begin; edge < end; ++edge)
    row.emplace_back(targets_[edge], costs_[edge]);
  std::ranges::sort(row);
  Number last = StateMap::nowhere;
  for (const auto& [target, cost] : row) {
    if (std::exchange(last, target) == target) continue;
    targets_[to] = target;
    costs_[to++] = cost;
  }
  return to;
}

}  // namespace parproof::detail
