#include "core/validation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/state_registry.hpp"
#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::detail {
namespace {

/// The cheapest of one state's edges that leads to a key, and of those the first.
std::optional<EdgeBatch::Label> edge_to(const EdgeBatch& edges, Keys key) {
  std::optional<EdgeBatch::Label> best;
  for (std::size_t index = 0; index < edges.labels().size(); ++index) {
    const EdgeBatch::Label& label = edges.labels()[index];
    if (std::ranges::equal(edges.keys().subspan(index * key.size(), key.size()), key) &&
        (!best || label.cost < best->cost))
      best = label;
  }
  return best;
}

/// Extends a path to a key that is a few moves from its end.
bool extend_to(const Space& space, Keys key, KeyPath& path) {
  constexpr std::uint64_t most_expansions = 20'000;
  Context context({.threads = 1, .node_limit = most_expansions, .memory_limit = 16 << 20});
  StateRegistry reached(space, context);
  try {
    reached.add_roots(Keys(path).last(key.size()));
    while (!reached.number_of(key) && reached.expand_next(Direction::forward)) {
    }
  } catch (const Stopped&) {
    return false;
  }
  const std::optional<std::uint32_t> number = reached.number_of(key);
  if (!number) return false;
  const KeyPath rest = reached.path_to(*number);
  path.insert(path.end(), rest.begin() + std::ssize(key), rest.end());
  return true;
}

}  // namespace

Solution Solution::validate(const Space& space, KeyPath path) {
  const std::size_t words = space.key_words();
  const auto state = [&](std::size_t step) { return Keys(path).subspan(step * words, words); };
  if (path.empty() || path.size() % words != 0 || !std::ranges::equal(state(0), space.start()))
    throw ContractError("a proposed solution is not a path of whole keys from the start");
  Solution solution;
  EdgeBatch edges;
  edges.wanted.labels = true;
  const std::size_t steps = (path.size() / words) - 1;
  for (std::size_t step = 0; step < steps; ++step) {
    space.expand(Direction::forward, state(step), edges);
    const std::optional<EdgeBatch::Label> edge = edge_to(edges, state(step + 1));
    if (!edge) {
      throw ContractError(
          fmt::format("a proposed solution goes from {} to {}, which no move does without losing; "
                      "an ability of "
                      "the puzzle, or an outside algorithm, is wrong",
                      space.describe(state(step)), space.describe(state(step + 1))));
    }
    solution.actions_.push_back(edge->action);
    solution.costs_.push_back(checked(sum_of(solution.cost(), edge->cost)));
  }
  if (space.kind_of(state(steps)) != StateKind::solution) {
    throw ContractError(fmt::format("a proposed solution ends in {}, which is not solved",
                                    space.describe(state(steps))));
  }
  solution.path_ = std::move(path);
  return solution;
}

std::optional<Solution> Solution::validate(const Space& space, std::span<const std::string> moves) {
  KeyPath path = space.start();
  EdgeBatch edges;
  edges.wanted.labels = true;
  bool is_expanded = false;
  // A position that is no successor lies inside an edge, or beyond several.
  const auto follow = [&](const Position& position, const Step& step) {
    const Key key = space.key_at(position);
    if (!is_expanded) space.expand(Direction::forward, Keys(path).last(key.size()), edges);
    if (edge_to(edges, key)) {
      path.insert(path.end(), key.begin(), key.end());
      is_expanded = false;
    } else {
      is_expanded = step.length <= 1 || !extend_to(space, key, path);
    }
  };
  if (!replay_moves(space.position(), moves, follow).fault.empty() ||
      space.kind_of(Keys(path).last(space.key_words())) != StateKind::solution)
    return std::nullopt;
  return validate(space, std::move(path));
}

Replay replay_moves(const Position& start, std::span<const std::string> moves,
                    const std::function<void(const Position&, const Step&)>& visit) {
  const std::unique_ptr<Position> game = start.clone();
  Replay replay;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const auto move = [&] {
      return fmt::format("move {}, {},", index + 1, in_quotes(moves[index]));
    };
    if (game->lost()) {
      replay.fault = fmt::format("{} comes after play is lost", move());
      return replay;
    }
    try {
      const Step step = game->play(moves[index]);
      replay.length += step.length;
      replay.cost = checked(
          sum_of(replay.cost, {step.cost.value_or(step.length), step.second_cost.value_or(0)}));
      if (step.points) replay.score = replay.score.value_or(0) + *step.points;
      if (visit) visit(*game, step);
    } catch (const IllegalMove& illegal) {
      replay.fault = fmt::format("{} is illegal: {}", move(), illegal.what());
      return replay;
    }
  }
  if (!game->solved())
    replay.fault =
        fmt::format("the level is not solved after its {}", counted(std::ssize(moves), "move"));
  return replay;
}

}  // namespace parproof::detail
