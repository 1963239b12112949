#include <algorithm>
#include <cmath>
#include <numeric>

#include "conformance/checks.hpp"
#include "parproof/detail/facets/cells.hpp"
#include "parproof/detail/facets/depth_first.hpp"
#include "parproof/detail/facets/group.hpp"
#include "parproof/detail/facets/outcomes.hpp"
#include "parproof/detail/facets/refutation.hpp"
#include "parproof/detail/facets/score.hpp"
#include "parproof/solve.hpp"
#include "techniques/group/permutation.hpp"
#include "techniques/symmetry/level_symmetries.hpp"

namespace parproof::detail::conformance {
namespace {

/// Real levels may be too large to solve, and are then passed over.
constexpr std::uint64_t most_expansions = 2'000'000;

/// The candidate, with each kind renamed to one that has the role which it asks for.
std::optional<CellMap> with_renaming(const Symmetry& candidate, const Cells& roles) {
  CellMap map{candidate.places, {}};
  for (const std::uint16_t wanted : candidate.roles) {
    std::uint16_t name = 0;
    while (name < roles.size() &&
           (roles[name] != wanted || std::ranges::count(map.kinds, name) != 0))
      ++name;
    if (name == roles.size()) return std::nullopt;
    map.kinds.push_back(name);
  }
  return map;
}

}  // namespace

bool check_reverse_moves(Subject& subject) {
  if (!subject.has(Ability::reversible) && !subject.has(Ability::undoable)) return false;
  for (const Key& key : subject.visited_states()) {
    for (const auto& [next, cost] : subject.neighbours(Direction::forward, key)) {
      const std::map<Key, int> before = subject.neighbours(Direction::backward, next);
      if (!before.contains(key)) {
        fail("{} leads from {} to {}, but there is no way backward",
             subject.move_between(key, next), subject.words(key), subject.words(next));
      }
      if (subject.has(Ability::reversible) && before.at(key) != cost)
        fail("{} from {} costs {}, but {} when it is found backward",
             subject.move_between(key, next), subject.words(key), cost, before.at(key));
    }
    for (const auto& [previous, cost] : subject.neighbours(Direction::backward, key)) {
      if (!subject.neighbours(Direction::forward, previous).contains(key))
        fail("{} is given as coming before {}, but no move leads there", subject.words(previous),
             subject.words(key));
    }
  }
  return true;
}

bool check_bounds(Subject& subject) {
  if (!subject.has(Ability::bounded) && !subject.has(Ability::refuting)) return false;
  solve(*subject.start,
        {.algorithm = "astar", .node_limit = 1});  // It builds any pattern databases.
  const Subject::Neighbourhood map = subject.neighbourhood();
  for (const auto& [key, enough] : map.to_goal) {
    int bound = 0;
    subject.space.lower_bounds(key, {&bound, 1});
    if (bound < 0 || bound > enough)
      fail("lower_bound() gives {} for {}, where {} is enough", bound, subject.words(key), enough);
  }
  const auto* refutation = subject.space.facet<RefutationFacet>();
  if (refutation != nullptr && !refutation->reason().empty() &&
      map.to_goal.at(subject.space.start()) != Subject::unreachable)
    fail("the start can be solved, but refutation() says: {}", refutation->reason());
  return true;
}

bool check_end_bounds(Subject& subject) {
  const auto* facet = subject.space.facet<EndBoundsFacet>();
  if (facet == nullptr) return false;
  const EndBoundsFacet::Rate rate = facet->prepare();
  const auto bounds_at = [&](const Key& key) {
    EndBounds bounds;
    rate(key, {&bounds, 1});
    return bounds;
  };
  for (const Key& key : subject.visited_states()) {
    const EndBounds here = bounds_at(key);
    if ((key == subject.space.start() && here.from_start != 0) ||
        (subject.space.find_solved(key) && here.to_goal != 0))
      fail("end_bounds() is not 0 at the end {}", subject.words(key));
    for (const auto& [next, cost] : subject.neighbours(Direction::forward, key)) {
      const EndBounds there = bounds_at(next);
      if (here.to_goal - cost > there.to_goal || there.from_start - cost > here.from_start)
        fail("end_bounds() changes by more than {} at {} from {}", cost,
             subject.move_between(key, next), subject.words(key));
    }
  }
  return true;
}

bool check_deadlocks(Subject& subject) {
  if (!subject.has(Ability::deadlocks)) return false;
  const Subject::Neighbourhood map = subject.neighbourhood();
  EdgeBatch live;
  live.wanted.deadlocks = false;
  for (const auto& [key, enough] : map.to_goal) {
    subject.space.expand(Direction::forward, key, live);
    std::map<Key, int> omitted = subject.neighbours(Direction::forward, key);
    for (std::size_t index = 0; index * key.size() < live.keys().size(); ++index)
      omitted.erase(key_at(live.keys(), index, key.size()));
    for (const auto& [next, cost] : omitted) {
      if (map.to_goal.contains(next) && map.to_goal.at(next) != Subject::unreachable)
        fail("live_successors() leaves out {} from {}, though it leads to a solution",
             subject.move_between(key, next), subject.words(key));
    }
  }
  return true;
}

bool check_symmetries(Subject& subject) {
  const auto* facet = subject.space.facet<SymmetryFacet>();
  if (facet == nullptr) return false;
  constexpr int maps_a_state = 4;
  const Symmetries offered = facet->symmetries();
  for (const Key& key : subject.visited_states()) {
    for (int turn = 0; turn < maps_a_state; ++turn) {
      const std::optional<CellMap> map =
          with_renaming(subject.random.pick(offered.candidates), offered.roles);
      if (!map) continue;
      const Key image = image_of(key, offered.layout, *map);
      const std::map<Key, int> after_image = subject.neighbours(Direction::forward, image);
      for (const auto& [next, cost] : subject.neighbours(Direction::forward, key)) {
        if (next == key || after_image.contains(image_of(next, offered.layout, *map))) continue;
        fail("a symmetry takes {} to {}, where nothing matches the move {}", subject.words(key),
             subject.words(image), subject.move_between(key, next));
      }
    }
  }
  return true;
}

bool check_permutation_moves(Subject& subject) {
  const auto* group = subject.space.facet<GroupFacet>();
  if (group == nullptr) return false;
  const Permutations permutations = group->permutations();
  if (!subject.space.find_solved(group->key_of(permutations.goal)))
    fail("the goal of permutations() is not solved");
  for (const Permutation& move : permutations.moves) {
    if (std::ranges::count(permutations.moves, inverse(move)) == 0)
      fail("permutations() lacks the inverse of a move");
  }
  for (const Key& key : subject.visited_states()) {
    const Cells cells = subject.space.facet<CellsFacet>()->cells_of(key);
    if (group->key_of(cells) != key) fail("from_cells() does not give back {}", subject.words(key));
    std::set<Key> images = {key};
    for (const Permutation& move : permutations.moves)
      images.insert(group->key_of(carried(cells, move)));
    const std::map<Key, int> successors = subject.neighbours(Direction::forward, key);
    for (const auto& [next, cost] : successors) {
      if (!images.contains(next))
        fail("no permutation does what {} does in {}", subject.move_between(key, next),
             subject.words(key));
    }
    for (const Key& image : images) {
      if (image != key && !successors.contains(image))
        fail("a permutation takes {} to {}, but no move does", subject.words(key),
             subject.words(image));
    }
  }
  return true;
}

bool check_skipped_moves(Subject& subject) {
  if (!subject.has(Ability::pruned)) return false;
  constexpr int farthest = 5;
  int tries_left = 50;
  const auto iteration =
      subject.space.facet<DepthFirstFacet>()->make(subject.context, nullptr, true);
  for (const auto& [key, enough] : subject.neighbourhood().to_goal) {
    if (enough == 0 || enough > farthest || --tries_left < 0) continue;
    if (iteration->run(key, total_of({enough, INT_MAX}), nullptr).solution.empty())
      fail("{} can be solved in {}, but not without the moves that skips() leaves out",
           subject.words(key), enough);
  }
  return true;
}

bool check_scores(Subject& subject) {
  if (!subject.has(Ability::scored) || subject.has(Ability::chance)) return false;
  const ScoreFacet& scored = *subject.space.facet<ScoreFacet>();
  const Key start = subject.space.start();
  EdgeBatch next;
  std::vector<int> points;
  scored.expand(start, next, points);
  for (Action action = 0; action < points.size(); ++action) {
    const std::string move = subject.space.texts_of({&action, 1}).at(0);
    const auto game = subject.start->clone();
    const int played = game->play(move).points.value_or(0);
    const Key after = key_at(next.keys(), action, start.size());
    if (played != points[action] || subject.space.key_at(*game) != after) {
      fail("'{}' gives {} points and '{}' when it is played, but {} and {} in scored_successors()",
           move, played, game->state_text(), points[action], subject.words(after));
    }
  }
  return true;
}

bool check_probabilities(Subject& subject) {
  if (!subject.has(Ability::stochastic)) return false;
  for (const Key& key : subject.visited_states()) {
    std::vector<Word> next;
    std::vector<double> chances;
    subject.space.facet<OutcomesFacet>()->outcomes(key, next, chances);
    if (chances.empty()) continue;
    const double sum = std::accumulate(chances.begin(), chances.end(), 0.0);
    if (std::abs(sum - 1) > 1e-9 || std::ranges::min(chances) <= 0)
      fail("the probabilities from {} add up to {}, and the least is {}", subject.words(key), sum,
           std::ranges::min(chances));
  }
  return true;
}

bool check_algorithms(Subject& subject, int& hard) {
  const bool is_scored = subject.has(Ability::scored);
  const Result<std::string> plain =
      solve(*subject.start, {.algorithm = is_scored ? "auto" : "astar",
                             .threads = 1,
                             .node_limit = most_expansions,
                             .cross_check = true});
  if (plain.cross_checked != true) return false;
  hard += plain.length() > 1 ? 1 : 0;
  std::vector<std::string> algorithms = {"auto", "astar:via=handle"};
  if (!subject.has(Ability::costed)) algorithms.emplace_back("bfs");
  if (subject.has(Ability::reversible)) algorithms.emplace_back("bae");
  if (subject.has(Ability::reversible) && !subject.has(Ability::costed))
    algorithms.emplace_back("bidirectional");
  if (plain.has_solution())
    algorithms.insert(algorithms.end(), {"idastar:table=1M", "bts:table=1M"});
  if (plain.has_solution() && subject.has(Ability::pruned))
    algorithms.emplace_back("idastar:table=1M,prune=yes");
  if (plain.has_solution() && plain.length() <= 5)
    algorithms.insert(algorithms.end(), {"idastar", "idastar:via=handle"});
  for (const std::string& algorithm : algorithms) {
    for (const unsigned threads : {1U, 3U}) {
      const auto result =
          solve(*subject.start,
                {.algorithm = algorithm, .threads = threads, .node_limit = 10 * most_expansions});
      if (result.stopped_by != Limit::none) continue;
      const bool same = is_scored
                            ? result.score == plain.score
                            : result.cost == plain.cost && result.second_cost == plain.second_cost;
      if (result.status == plain.status && same) continue;
      fail("{} on {} says {} {}, but plain search says {} {}", algorithm,
           counted(threads, "thread"), name_of(result.status),
           result.score.value_or(result.lower_bound), name_of(plain.status),
           plain.score.value_or(plain.lower_bound));
    }
  }
  return true;
}

}  // namespace parproof::detail::conformance
