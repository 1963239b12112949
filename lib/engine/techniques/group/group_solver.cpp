#include "techniques/group/group_solver.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "parproof/errors.hpp"

namespace parproof::detail {
namespace {

/// Cells that are unique in their orbit go first. They leave no choice, so a level that they make
/// unsolvable is refuted without backing up, and equal cells are left to mend the parity.
Permutation filling_order(const Permutations& permutations) {
  const Cells& goal = permutations.goal;
  const Cells orbits = orbits_of(permutations.moves, goal.size());
  std::map<std::pair<int, int>, int> counts;
  for (std::size_t place = 0; place < goal.size(); ++place) ++counts[{orbits[place], goal[place]}];
  Permutation order = identity(goal.size());
  std::ranges::stable_partition(
      order, [&](std::size_t place) { return counts[{orbits[place], goal[place]}] == 1; });
  return order;
}

}  // namespace

void check_permutations(const SearchBounds& bounds, const GroupFacet& group,
                        const Permutations& permutations) {
  const Space& space = bounds.space();
  const LevelSample& sample = bounds.sample();
  const auto reject = [](const std::string& why) {
    throw ContractError("the puzzle's ability 'permuting' is false: " + why);
  };
  const Permutation places = identity(permutations.goal.size());
  for (Permutation move : permutations.moves) {
    std::ranges::sort(move);
    if (move != places) reject("one of its moves is no permutation of the cells");
  }
  const Key goal = group.key_of(permutations.goal);
  if (space.kind_of(goal) != StateKind::solution) reject("its goal is not solved");
  for (std::size_t number = 0; number < sample.states().size(); ++number) {
    if (sample.states()[number].kind == StateKind::solution &&
        !std::ranges::equal(sample.key(number), goal))
      reject(space.describe(sample.key(number)) + " is solved, and is not its goal");
  }
  constexpr std::size_t most_states = 8;
  for (const std::uint32_t number : sample.some_expanded(most_states)) {
    const Cells cells = bounds.cells_of(sample.key(number));
    std::set<Cells> images = {cells};
    for (const Permutation& move : permutations.moves) images.insert(carried(cells, move));
    for (const auto [target, cost] : sample.states()[number].next) {
      if (!images.contains(bounds.cells_of(sample.key(target))))
        reject("no permutation takes " + space.describe(sample.key(number)) + " to its successor " +
               space.describe(sample.key(target)));
    }
  }
}

GroupSolver::GroupSolver(SearchBounds& bounds)
    : bounds_(bounds), group_(*bounds.space().facet<GroupFacet>()) {
  const Space& space = bounds.space();
  const Permutations permutations = group_.permutations();
  check_permutations(bounds, group_, permutations);
  const Permutation order = filling_order(permutations);
  renumbering_ = inverse(order);
  for (const Permutation& move : permutations.moves) {
    generators_.push_back(followed_by(followed_by(order, move), renumbering_));
  }
  start_ = carried(bounds.cells_of(space.start()), renumbering_);
  goal_ = carried(permutations.goal, renumbering_);
  chosen_.resize(goal_.size());
}

void GroupSolver::decide() {
  if (!chain_) chain_.emplace(generators_, goal_.size(), bounds_.context());
  tries_left_ = 20'000'000 / goal_.size();
  if (!orbits_match(0, start_)) {
    bounds_.refute("some cell must reach a place that no sequence of moves can take it to",
                   {"permuting"});
    return;
  }
  const Answer answer = fill_from(0, start_, nullptr);
  solvable_ = answer == Answer::yes;
  if (answer == Answer::no)
    bounds_.refute("the start is not among the rearrangements of the goal that the moves generate",
                   {"permuting"});
}

void GroupSolver::construct(std::uint64_t most_work) {
  decide();
  if (bounds_.settled() || tries_left_ == 0) return;
  ShortWords words(generators_, *chain_, bounds_.context());
  if (!words.fill(most_work)) return;

  // A few random moves first lead to quite another sequence, and the shortest of many is kept.
  Random random(bounds_.context().options().seed);
  std::vector<std::uint16_t> best = moves_after({}, words);
  for (std::size_t attempt = 0; attempt < 20'000 / goal_.size() && !best.empty(); ++attempt) {
    std::vector<std::uint16_t> opening(random.between(1, 3));
    for (std::uint16_t& move : opening)
      move = static_cast<std::uint16_t>(random.below(generators_.size()));
    std::vector<std::uint16_t> moves = moves_after(std::move(opening), words);
    if (moves.empty()) break;
    if (moves.size() < best.size()) best = std::move(moves);
  }
  if (best.empty()) return;

  const Permutation order = inverse(renumbering_);
  KeyPath path = bounds_.space().start();
  Cells cells = start_;
  for (const std::uint16_t move : best) {
    Cells next = carried(cells, generators_[move]);
    if (next == cells) continue;
    cells = std::move(next);
    const Key key = group_.key_of(carried(cells, order));
    path.insert(path.end(), key.begin(), key.end());
    if (cells == goal_) break;
  }
  bounds_.offer(std::move(path));
}

/// Empty when the choices ran out.
std::vector<std::uint16_t> GroupSolver::moves_after(std::vector<std::uint16_t> opening,
                                                    const ShortWords& words) {
  Cells cells = start_;
  for (const std::uint16_t move : opening) cells = carried(cells, generators_[move]);
  if (fill_from(0, cells, &words) != Answer::yes) return {};
  for (std::size_t level = 0; level < chosen_.size(); ++level) {
    const std::vector<std::uint16_t>& moves = words.transversal(level, chosen_[level]).moves;
    opening.insert(opening.end(), moves.begin(), moves.end());
  }
  return opening;
}

/// Whether each orbit of a level holds the cells that it holds in the goal.
bool GroupSolver::orbits_match(std::size_t level, const Cells& cells) const {
  const auto census = [&](const Cells& board) {
    std::vector<std::uint32_t> pairs;
    for (std::size_t place = level; place < board.size(); ++place) {
      pairs.push_back((std::uint32_t{chain_->orbits(level)[place]} << 16) | board[place]);
    }
    std::ranges::sort(pairs);
    return pairs;
  };
  return census(cells) == census(goal_);
}

GroupSolver::Answer GroupSolver::fill_from(std::size_t level, const Cells& cells,
                                           const ShortWords* words) {
  if (level == cells.size()) return Answer::yes;
  if (tries_left_ == 0) return Answer::open;
  if (--tries_left_ % 256 == 0) bounds_.context().check();
  if (!orbits_match(level, cells)) return Answer::no;
  Cells choices;
  for (std::size_t place = level; place < cells.size(); ++place) {
    if (cells[place] == goal_[level] && !chain_->transversal(level, place).empty()) {
      choices.push_back(static_cast<std::uint16_t>(place));
    }
  }
  if (words != nullptr) {
    std::ranges::stable_sort(choices, {}, [&](std::size_t place) {
      return words->transversal(level, place).moves.size();
    });
  }
  for (const std::uint16_t place : choices) {
    chosen_[level] = place;
    const Permutation& move = words != nullptr ? words->transversal(level, place).permutation
                                               : chain_->transversal(level, place);
    const Answer answer = fill_from(level + 1, carried(cells, move), words);
    if (answer != Answer::no) return answer;
  }
  return Answer::no;
}

}  // namespace parproof::detail
