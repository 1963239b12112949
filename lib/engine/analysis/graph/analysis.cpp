#include "analysis/graph/analysis.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "analysis/graph/tally.hpp"
#include "parproof/detail/parallel.hpp"

namespace parproof::detail {
namespace {

constexpr StateMap::Number nowhere = StateMap::nowhere;

}  // namespace

Analysis::Analysis(const StateMap& map, Context& context)
    : map_(map),
      context_(context),
      distances_(context.memory()),
      dead_ends_(map.measure_distances(distances_, context.memory(), context.threads())) {
  if (map.space().has_costs()) cheapest_.emplace(map, context);
}

Remainder Analysis::remainder(Number state) const {
  return cheapest_ ? cheapest_->remainder(state) : Remainder{TotalCost{distances_[state]} << 32};
}

std::optional<int> Analysis::distance(Number state) const {
  if (distances_[state] == nowhere) return std::nullopt;
  return first_of(checked(remainder(state).cost));
}

std::optional<int> Analysis::fewest_edges(Number state) const {
  if (distances_[state] == nowhere) return std::nullopt;
  return static_cast<int>(distances_[state]);
}

bool Analysis::is_on_optimal_solution(Number state) const {
  if (cheapest_) return cheapest_->is_on_best_solution(state);
  return distances_[state] != nowhere && map_.depth(state) + distances_[state] == distances_[0];
}

bool Analysis::is_best(Number from, Number to) const {
  if (cheapest_) return cheapest_->is_best(from, to);
  return distances_[to] != nowhere && distances_[to] + 1 == distances_[from];
}

std::string Analysis::optimal_solution_count() const {
  // The farthest from the goal comes first, so the ways to it have all been counted.
  std::map<std::pair<Remainder, Number>, Tally, std::greater<>> ways = {
      {{remainder(0), 0}, Tally(1)}};
  Tally total;
  for (; !ways.empty(); ways.erase(ways.begin())) {
    const Number state = ways.begin()->first.second;
    const Tally& tally = ways.begin()->second;
    if (is_solved(state)) total.add(tally);
    for (const Number next : map_.next(state)) {
      if (is_best(state, next)) ways[{remainder(next), next}].add(tally);
    }
  }
  return total.digits();
}

std::vector<Analysis::Way> Analysis::optimal_solutions(std::size_t most) const {
  std::vector<Way> solutions;
  Way way;
  std::vector<std::pair<Number, std::size_t>> waiting = {{0, 0}};  // With their places on the way.
  while (!waiting.empty() && solutions.size() < most) {
    const auto [state, place] = waiting.back();
    waiting.pop_back();
    way.resize(place);
    way.push_back(state);
    if (is_solved(state)) solutions.push_back(way);
    for (const Number to : std::views::reverse(map_.next(state))) {
      if (is_best(state, to)) waiting.emplace_back(to, place + 1);
    }
  }
  return solutions;
}

Analysis::Way Analysis::earliest_fatal_way() const {
  for (Number state = 0; state < map_.size() && dead_ends_ != 0; ++state) {
    if (distances_[state] == nowhere || is_solved(state)) continue;
    for (const Number next : map_.next(state)) {
      if (distances_[next] != nowhere) continue;
      Way way = map_.way_to(state);
      way.push_back(next);
      return way;
    }
  }
  return {};
}

/// They all lie on any one solution. Walk along it, and from each of its states visit all that can
/// be reached without touching it again: a state is a bottleneck if nothing has got past it yet.
std::vector<Analysis::Number> Analysis::bottlenecks() const {
  if (distances_[0] == nowhere) return {};
  const Way solution = optimal_solutions(1).front();
  constexpr Number visited = nowhere;
  Buffer<Number> places(context_.memory());  // On the solution, from 1.
  places.assign_zeros(map_.size());
  for (std::size_t place = 0; place < solution.size(); ++place) places[solution[place]] = place + 1;

  std::vector<Number> found;
  Buffer<Number> queue(context_.memory());
  std::size_t done = 0;
  std::size_t farthest = 1;
  for (std::size_t place = 1; place < solution.size() && farthest < solution.size(); ++place) {
    if (place == farthest && place > 1) found.push_back(solution[place - 1]);
    for (queue.push_back(solution[place - 1]); done < queue.size() && farthest < solution.size();
         ++done) {
      for (const Number next : map_.next(queue[done])) {
        if (distances_[next] == nowhere || places[next] == visited) continue;
        farthest =
            std::max<std::size_t>(farthest, is_solved(next) ? solution.size() : places[next]);
        if (places[next] != 0) continue;
        places[next] = visited;
        queue.push_back(next);
      }
    }
  }
  return found;
}

/// Tarjan's method, without recursion. A state's mark is 0 until it is met, then the lowest place
/// on the stack that it is known to reach, from 1, and `nowhere` once its component is closed.
///
/// The start reaches every state, so its component is all that lead back to it. One sweep in order
/// finds most of those at far less cost, and they share the first place on the stack.
Analysis::Components Analysis::components() const {
  struct Visit {
    Number state;
    Number place;
    std::uint32_t edges_done;
  };
  Buffer<Number> marks(context_.memory());
  Buffer<Number> stack(context_.memory());
  Buffer<Visit> visits(context_.memory());
  marks.assign_zeros(map_.size());
  const auto enter = [&](Number state) {
    if (state % 4096 == 0) context_.check();
    stack.push_back(state);
    marks[state] = static_cast<Number>(stack.size());
    visits.push_back({state, marks[state], 0});
  };

  stack.push_back(0);
  marks[0] = 1;
  std::uint64_t swept = 0;
  for (Number state = 1; state < map_.size(); ++state) {
    if (std::ranges::none_of(map_.next(state), [&](Number next) { return marks[next] == 1; }))
      continue;
    marks[state] = 1;
    ++swept;
  }

  Components components;
  for (Number root = 1; root < map_.size();) {
    if (visits.size() == 0) {
      if (marks[root] != 0) {
        ++root;
        continue;
      }
      enter(root);
    }
    Visit& visit = visits[visits.size() - 1];
    const auto next = map_.next(visit.state);
    for (; visit.edges_done < next.size() && marks[next[visit.edges_done]] != 0;
         ++visit.edges_done) {
      marks[visit.state] = std::min(marks[visit.state], marks[next[visit.edges_done]]);
    }
    if (visit.edges_done < next.size()) {
      enter(next[visit.edges_done]);
      continue;
    }
    if (marks[visit.state] == visit.place) {
      const auto members = stack.span().subspan(visit.place - 1);
      for (const Number member : members) marks[member] = nowhere;
      components = {components.count + 1,
                    std::max<std::uint64_t>(components.largest, members.size())};
      stack.resize(visit.place - 1);
    }
    visits.resize(visits.size() - 1);
  }
  return {components.count + 1, std::max<std::uint64_t>(components.largest, swept + stack.size())};
}

std::vector<Analysis::Number> Analysis::hardest_states() const {
  std::vector<Number> hardest;
  for (Number state = 0; state < map_.size(); ++state) {
    if (distances_[state] == nowhere) continue;
    if (!hardest.empty() && distance(state) > distance(hardest[0])) hardest.clear();
    if (hardest.empty() || distance(state) == distance(hardest[0])) hardest.push_back(state);
  }
  return hardest;
}

double Analysis::random_win_chance(int moves) const {
  // Each state's chance with some moves left, and with one more.
  std::array<Buffer<double>, 2> chances = {Buffer<double>(context_.memory()),
                                           Buffer<double>(context_.memory())};
  for (Buffer<double>& each : chances) each.assign_zeros(map_.size());
  constexpr std::size_t share = 1 << 14;
  for (int left = 0; left <= moves; ++left) {
    const Buffer<double>& before = chances[(left + 1) % 2];
    const Buffer<double>& now = chances[left % 2];
    parallel_for(
        context_.threads(), (map_.size() + share - 1) / share, [&](unsigned, std::size_t part) {
          context_.check();
          if (map_.depth(part * share) > moves - left)
            return true;  // Play cannot be there by then.
          for (Number state = part * share;
               state < std::min<std::size_t>(map_.size(), (part + 1) * share); ++state) {
            if (distances_[state] > static_cast<Number>(left)) continue;
            double sum = 0;
            for (const Number next : map_.next(state)) sum += before[next];
            now[state] = is_solved(state) ? 1 : sum / static_cast<double>(map_.next(state).size());
          }
          return true;
        });
  }
  return chances[moves % 2][0];
}

}  // namespace parproof::detail
