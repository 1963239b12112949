#include "audit/best_play.hpp"

#include <algorithm>
#include <map>

#include "analysis/graph/solution_classes.hpp"

namespace parproof::workflow {

/// An edge goes by every move that makes it. A compound one goes by the last of its own, since the
/// walk before a push depends on the order.
std::string BestPlay::count_distinct() const {
  const detail::Space& space = best_.space;
  const bool is_compound = space.abilities().has(Ability::compound);
  std::map<std::string, std::uint32_t, std::less<>> numbers;
  const auto number_of = [&](std::string_view move) {
    return numbers.try_emplace(std::string(move), numbers.size()).first->second;
  };
  EdgeBatch edges;
  edges.wanted.labels = true;
  return count_solution_classes(best_.analysis, best_.context, [&](Number state) {
    const detail::Keys key = best_.map.key(state);
    const std::unique_ptr<Position> position = text_.position(state);
    const std::vector<std::string> texts = position->moves();
    const auto next = best_.map.next(state);
    std::vector<std::vector<std::uint32_t>> moves(next.size());
    space.expand(detail::Direction::forward, key, edges);
    for (std::size_t edge = 0; edge < edges.labels().size(); ++edge) {
      const auto [action, cost] = edges.labels()[edge];
      const auto target = std::ranges::find_if(next, [&](Number to) {
        return std::ranges::equal(best_.map.key(to),
                                  edges.keys().subspan(edge * key.size(), key.size()));
      });
      const auto place = static_cast<std::size_t>(target - next.begin());
      if (target == next.end() || (space.has_costs() && best_.map.costs(state)[place] != cost))
        continue;
      const std::string text = is_compound ? space.text_of(key, action) : texts.at(action);
      moves[place].push_back(number_of(is_compound ? split_words(text).back() : text));
      for (const std::string& twin : position->twins_of(text))
        moves[place].push_back(number_of(twin));
    }
    for (std::vector<std::uint32_t>& each : moves) std::ranges::sort(each);
    return moves;
  });
}

std::vector<detail::Action> BestPlay::best_actions_from(Number state) const {
  std::vector<detail::Action> actions;
  while (best_.map.kind(state) != StateKind::solution) {
    const auto next = best_.map.next(state);
    const auto to = std::ranges::find_if(
        next, [&](Number each) { return best_.analysis.is_best(state, each); });
    actions.push_back(best_.map.choices(state)[to - next.begin()]);
    state = *to;
  }
  return actions;
}

/// A position of the note may lie inside an edge, so each is judged by where its own edges lead.
void BestPlay::find_departure(const Note& note, RecordedSolution& recorded) const {
  const detail::Space& space = best_.space;
  const auto left_at = [&](Number state) {
    return detail::total_of({*best_.analysis.distance(state), best_.analysis.second_cost(state)});
  };
  struct Branch {
    std::size_t shared;
    detail::Action action;
    detail::TotalCost spent;
  };
  std::multimap<detail::Key, Branch> branches;
  EdgeBatch edges;
  edges.wanted.labels = true;
  std::unique_ptr<Position> game = space.position().clone();
  detail::TotalCost spent = 0;
  std::size_t shared = 0;
  for (; shared < note.moves.size() && !game->solved() && spent <= left_at(0); ++shared) {
    space.expand(detail::Direction::forward, space.key_at(*game), edges);
    for (std::size_t edge = 0; edge < edges.labels().size(); ++edge) {
      const auto [action, cost] = edges.labels()[edge];
      branches.emplace(detail::key_at(edges.keys(), edge, space.key_words()),
                       Branch{shared, action, detail::sum_of(spent, cost)});
    }
    const Step step = game->play(note.moves[shared]);
    spent = detail::sum_of(spent, {step.cost.value_or(step.length), step.second_cost.value_or(0)});
  }
  std::vector<detail::Action> actions;
  if (!game->solved() || spent != left_at(0)) {
    shared = 0;
    for (Number state = 0; state < best_.map.size(); ++state) {
      if (!best_.analysis.is_on_optimal_solution(state)) continue;
      const auto [first, end] =
          branches.equal_range({best_.map.key(state).begin(), best_.map.key(state).end()});
      for (const auto& [key, branch] : std::ranges::subrange(first, end)) {
        if (branch.spent + left_at(state) != left_at(0) ||
            (!actions.empty() && branch.shared <= shared))
          continue;
        shared = branch.shared;
        actions = best_actions_from(state);
        actions.insert(actions.begin(), branch.action);
      }
    }
  }
  game = space.position().clone();
  recorded.leaves_at = 1;
  for (std::size_t move = 0; move < shared; ++move)
    *recorded.leaves_at += game->play(note.moves[move]).length;
  recorded.move = note.moves.at(shared);
  detail::Context context({.threads = 1, .memory_limit = SIZE_MAX});
  recorded.instead = detail::Space(*game, context).texts_of(actions);
}

bool BestPlay::plays_alike(const Position& other) const {
  struct Pair {
    Number state;
    std::unique_ptr<Position> own;
    std::unique_ptr<Position> other;

    [[nodiscard]] bool is_alike() const {
      return own->solved() == other->solved() && own->state_text() == other->state_text();
    }
  };
  std::vector<bool> is_met(best_.map.size());
  std::vector<Pair> waiting;
  waiting.push_back({0, best_.space.position().clone(), other.clone()});
  if (!waiting.back().is_alike()) return false;
  while (!waiting.empty()) {
    best_.context.check();
    const Pair from = std::move(waiting.back());
    waiting.pop_back();
    const auto next = best_.map.next(from.state);
    const std::vector<std::size_t> choices = best_.map.choices(from.state);
    detail::Context context({.threads = 1, .memory_limit = SIZE_MAX});
    const detail::Space here(*from.own, context);
    for (std::size_t edge = 0; edge < next.size(); ++edge) {
      if (!best_.analysis.is_best(from.state, next[edge])) continue;
      Pair to{next[edge], from.own->clone(), from.other->clone()};
      for (const std::string& move :
           here.texts_of(std::array{static_cast<detail::Action>(choices[edge])})) {
        to.own->play(move);
        try {
          to.other->play(move);
        } catch (const IllegalMove&) {
          return false;
        }
      }
      if (!to.is_alike()) return false;
      if (!is_met[to.state]) waiting.push_back(std::move(to));
      is_met[next[edge]] = true;
    }
  }
  return true;
}

}  // namespace parproof::workflow
