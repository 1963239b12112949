#pragma once

// A level's states as keys: all that the engine sees of any puzzle. `solve` writes one for a
// `Puzzle`. Write your own only where the rules want whole batches.

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "parproof/edge_batch.hpp"
#include "parproof/puzzle.hpp"

namespace parproof {

/// Keys lie end to end, and each call covers a batch of them. Two states are equal exactly when
/// their keys are.
class StateSpace {
 public:
  struct Traits {
    std::size_t key_words = 1;
    /// Those of this level. Here `packed` promises that a key means the same in every process.
    Abilities abilities{};
    /// Whether calls must come from one thread at a time.
    bool single_threaded = false;
    /// Whether the cost of a solution may differ from the number of its moves.
    bool least_cost = abilities.has(Ability::costed);
  };

  /// Scratch space. No two calls use one worker at once.
  class Worker {
   public:
    virtual ~Worker() = default;
  };

  /// The base of what one technique needs. Each kind has a `static constexpr std::string_view
  /// name`.
  struct Facet {};

  virtual ~StateSpace() = default;

  [[nodiscard]] virtual Traits traits() const = 0;
  [[nodiscard]] virtual std::vector<Word> start() const = 0;

  /// Called once for each thread that needs one. Null if the space needs no scratch.
  [[nodiscard]] virtual std::unique_ptr<Worker> make_worker(WorkBudget /*budget*/) const {
    return nullptr;
  }

  /// Refills `edges` with the moves from each state, always in the same order.
  virtual void expand(Worker& worker, std::span<const Word> keys, EdgeBatch& edges) const = 0;

  virtual void classify(Worker& worker, std::span<const Word> keys,
                        std::span<StateKind> kinds) const = 0;

  /// Null when the level has no such facet.
  [[nodiscard]] virtual const Facet* facet(std::string_view /*name*/) const { return nullptr; }
};

/// For a level that is `bounded` or `guided`. Each function writes one number for each key.
struct HeuristicFacet : StateSpace::Facet {
  static constexpr std::string_view name = "heuristic";
  using Rate = std::function<void(StateSpace::Worker&, std::span<const Word>, std::span<int>)>;

  /// An admissible heuristic, with `INT_MAX` for a dead end. Empty unless the level is bounded.
  Rate lower_bounds{};
  /// Empty unless the level is guided.
  Rate estimates{};
};

/// For a level that is `reversible`.
struct BackwardFacet : StateSpace::Facet {
  static constexpr std::string_view name = "backward";

  /// All solved states.
  std::function<std::vector<Word>()> goals{};
  /// Like `StateSpace::expand`, for the moves into each state. It may be empty where every move can
  /// be undone at the same cost.
  std::function<void(StateSpace::Worker&, std::span<const Word>, EdgeBatch&)> expand{};
};

/// For a level that is `two_ended`.
struct EndBoundsFacet : StateSpace::Facet {
  static constexpr std::string_view name = "end-bounds";
  using Rate = std::function<void(std::span<const Word>, std::span<EndBounds>)>;

  /// Returns the function for one search, on one thread.
  std::function<Rate()> prepare{};
};

}  // namespace parproof
