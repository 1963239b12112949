#pragma once

// Algorithms and heuristics of your own, over any puzzle.

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "parproof/detail/keys.hpp"
#include "parproof/options.hpp"

namespace parproof {

namespace detail {
class SearchBounds;
}

/// A state of any puzzle. Two states are equal exactly when their words are.
using StateKey = std::span<const Word>;

/// The states next to one. Reuse it, and it soon stops allocating.
class Neighbours {
 public:
  [[nodiscard]] std::size_t size() const { return batch_.keys().size() / width_; }
  StateKey operator[](std::size_t index) const {
    return batch_.keys().subspan(index * width_, width_);
  }

  /// Of the move between the two states.
  [[nodiscard]] MoveCost cost(std::size_t index) const {
    return batch_.wanted.labels ? batch_.labels()[index].cost : MoveCost{};
  }

 private:
  friend class Search;
  EdgeBatch batch_;
  std::size_t width_ = 1;
};

/// One level, with its puzzle's types erased, and what is known of its answer so far. The start is
/// not solved. The const functions may be called from several threads at once.
class Search {
 public:
  using Parameters = std::map<std::string, std::string>;

  Search(detail::SearchBounds& bounds, Parameters parameters)
      : bounds_(bounds), parameters_(std::move(parameters)) {}

  /// From `NAME:KEY=VALUE,KEY=VALUE`.
  [[nodiscard]] const Parameters& parameters() const { return parameters_; }
  [[nodiscard]] const Options& options() const;
  [[nodiscard]] Abilities abilities() const;

  [[nodiscard]] std::vector<Word> start() const;
  [[nodiscard]] bool solved(StateKey state) const;

  /// By the chosen heuristic; 0 where there is none.
  [[nodiscard]] int lower_bound(StateKey state) const;

  /// What each place of the board holds. Throws `UsageError` for a puzzle that does not say.
  [[nodiscard]] Cells cells(StateKey state) const;

  /// These count as one expansion, and end the search at a limit by an exception that must be let
  /// through. Predecessors and goals, which come end to end, need a reversible level.
  void successors(StateKey state, Neighbours& neighbours) const;
  void predecessors(StateKey state, Neighbours& neighbours) const;
  [[nodiscard]] std::vector<Word> goals() const;

  /// A solution: the keys of all its states from the start, end to end. It will be replayed.
  void offer(std::vector<Word> path);

  /// Claims that no solution is shorter. The result is optimal once a solution is this short.
  void prove_at_least(int moves);

  /// The same in costs. With `Ability::two_costs`, only this can prove a solution optimal.
  void prove_at_least(MoveCost cost);
  void prove_unsolvable(std::string reason);

  /// Adds to a counter of the algorithm's own, which `Statistics` then has.
  void count(const std::string& name, std::uint64_t amount = 1);

 private:
  void expand(bool forward, StateKey state, Neighbours& neighbours) const;

  detail::SearchBounds& bounds_;
  Parameters parameters_;
};

struct NamedAlgorithm {
  std::string name;
  std::string help;
  std::function<void(Search&)> run;
  /// The keys that it accepts.
  std::vector<std::string> parameters{};
  Abilities needs{};
  /// False if a solution without a proof is all that it aims at.
  bool optimal = true;
  /// Whether it reads `Neighbours::cost`. If not, it is refused for a level with costs.
  bool handles_costs = false;
};

struct NamedHeuristic {
  /// Never more than the moves, or the cost, that is left. Called from several threads at once.
  using Bound = std::function<int(const Cells& cells)>;

  std::string name;
  std::string help;
  /// The adapter that it is for, or empty for any.
  std::string puzzle;
  /// Called once a level, as set-up. `goal` is empty unless the level has exactly one.
  std::function<Bound(const Cells& start, const Cells& goal)> prepare;
};

/// What `Options::algorithm` and `Options::heuristic` may name besides what is built in.
struct Extensions {
  std::vector<NamedAlgorithm> algorithms{};
  std::vector<NamedHeuristic> heuristics{};

  /// Null when there is none.
  [[nodiscard]] const NamedHeuristic* heuristic(std::string_view name) const;
};

}  // namespace parproof
