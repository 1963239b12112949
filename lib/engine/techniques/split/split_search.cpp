#include "techniques/split/split_search.hpp"

#include <algorithm>
#include <cmath>

#include "techniques/group/group_solver.hpp"
#include "techniques/split/split_pass.hpp"

namespace parproof::detail {

namespace {

/// A step of so many expansions takes about as long as the tables of a 4x4 board.
constexpr double least_rival_expansions = 1e5;

/// The work on a table, and the expansions of a pass, that are allowed for one expansion of the
/// rival. The tables then take about half of the rival's time, and passes that fail under a tenth.
constexpr double table_work_a_rival = 8;
constexpr double expansions_a_rival = 0.5;

/// The last pass ends at the first of many solutions, so one that would be this many times too long
/// is still tried.
constexpr double most_excess = 8;

}  // namespace

SplitSearch::SplitSearch(SearchBounds& bounds)
    : bounds_(bounds),
      has_turn_(bounds.context().options().techniques.splits &&
                bounds.space().facet<GroupFacet>() != nullptr && !bounds.space().has_costs() &&
                !bounds.space().abilities().has(Ability::failing)) {}

void SplitSearch::try_instead_of(double expansions) {
  if (has_turn_ && expansions >= least_rival_expansions)
    run_stage(bounds_, "split", [&](SearchBounds& /*bounds*/) { take_turn(expansions); });
}

void SplitSearch::take_turn(double expansions) {
  Context& context = bounds_.context();
  const GroupFacet& group = *bounds_.space().facet<GroupFacet>();
  const Permutations level = group.permutations();
  check_permutations(bounds_, group, level);
  const Cells start = bounds_.cells_of(bounds_.space().start());
  const auto classes = Split::classes_of(level);
  has_turn_ = false;
  if (!classes || !std::ranges::is_permutation(start, level.goal)) return;
  const auto split = Split::build(
      level, *classes, static_cast<std::uint64_t>(table_work_a_rival * expansions), context);
  has_turn_ = !split;
  if (!split) return;

  // Search from both ends grows by the branching with every second length, and IDA* with each.
  const int rival_length = bounds_.lower_bound();
  const double branching = split->order.branching();
  const std::optional<int> parity = split->parity_from(start);
  const int stride = parity ? 2 : 1;
  double foreseen = 0;
  for (int length = 2 - parity.value_or(1); !bounds_.settled(); length += stride) {
    const double allowed = expansions_a_rival * expansions *
                           std::pow(branching, std::max(0, length - rival_length) / 2.0);
    if (foreseen > most_excess * allowed || length >= INT8_MAX) return;
    const Context::Slice slice(context, 1, static_cast<std::uint64_t>(std::min(allowed, 1e18)));
    const std::uint64_t before = context.statistics().expanded;
    context.note_depth(length);
    if (const auto moves = run_split_pass(*split, start, length, context)) {
      KeyPath path = bounds_.space().start();
      for (Cells cells = start; const std::size_t move : *moves) {
        cells = carried(cells, level.moves[move]);
        std::ranges::copy(group.key_of(cells), std::back_inserter(path));
      }
      bounds_.offer(std::move(path));
      return;
    }
    bounds_.raise_lower_bound(length + stride, {"permuting", "split"});
    foreseen =
        static_cast<double>(context.statistics().expanded - before) * std::pow(branching, stride);
  }
}

}  // namespace parproof::detail
