#include "search/automatic.hpp"

#include <algorithm>

#include "search/astar.hpp"
#include "search/covering.hpp"
#include "search/fallbacks.hpp"
#include "search/idastar.hpp"
#include "search/layered.hpp"

namespace parproof::detail {
namespace {

/// The part of a limit that exact search gets. The rest goes to finding a shorter solution.
constexpr double exact_share = 0.85;

class Automatic {
 public:
  explicit Automatic(Proof& proof)
      : proof_(proof),
        context_(proof.context()),
        abilities_(proof.space().abilities()),
        fallbacks_(proof) {}

  void run() {
    if (context_.cluster() != nullptr) {
      // Every rank must take the same steps, so nothing may depend on a share of the time.
      if (fallbacks_.decide() == Limit::none) search_by_layers({});
      return;
    }
    if (abilities_.has(Ability::covering) && search_by_covers()) return;
    if (abilities_.has(Ability::guided) && !abilities_.has(Ability::reversible)) {
      // Exact search from one end will not get deep, and a solution in hand spares it its last and
      // dearest layer.
      const Context::Slice slice(context_, 0.5);
      fallbacks_.improve();
    }
    if (context_.options().any && find_any(expansion_cost())) return;
    if (!context_.options().disk.folder.empty()) {
      search_with_disk();
      return;
    }
    Limit limit = Limit::none;
    {
      const Context::Slice slice(context_, exact_share);
      limit = search_exactly(true);
      if (limit == Limit::memory) limit = search_without_memory();
    }
    fallbacks_.decide();
    while (!proof_.settled() && fallbacks_.improve() == Limit::none) {
    }
    proof_.note_stop(context_.reached() == Limit::interrupt ? Limit::interrupt : limit);
  }

 private:
  /// Covers find solutions as well as proofs, far sooner than searches over whole states, so they
  /// get all of the limits. Returns false when they have left something for those searches.
  bool search_by_covers() {
    const Limit limit = run_stage(proof_, "cover", search_covers);
    return proof_.settled() || (limit != Limit::none && limit != Limit::memory);
  }

  [[nodiscard]] bool uses_astar() const {
    return !abilities_.has(Ability::reversible) && abilities_.has(Ability::bounded);
  }

  /// What an expansion costs exact search, in those of a beam. Where states have hundreds of moves,
  /// A* bounds every successor, and a bound tends to look at as many moves again.
  [[nodiscard]] std::size_t expansion_cost() const {
    constexpr std::size_t usual_moves = 32;
    if (!uses_astar()) return 1;
    const Space& space = proof_.space();
    Batch batch;
    space.expand(Direction::forward, space.start(), batch);
    return std::max<std::size_t>(1, batch.keys().size() / space.key_words() / usual_moves);
  }

  /// Takes turns between the two kinds of search, each longer than the last. Returns false when
  /// memory is too short for either.
  bool find_any(std::size_t cost) {
    for (Limit exact = Limit::none; !proof_.settled() && context_.reached() == Limit::none;) {
      if (exact != Limit::memory) {
        const Context::Slice slice(context_, 1, fallbacks_.effort() / cost);
        exact = search_exactly(false);
      }
      if (fallbacks_.improve() == Limit::memory) return false;
    }
    proof_.note_stop(context_.reached());
    return true;
  }

  /// It can be resumed, so it keeps no share of the limits back. Searches that need no layers still
  /// come first, where they are the better ones.
  void search_with_disk() {
    if ((searches_in_place() || uses_astar()) && search_exactly(true) != Limit::memory) return;
    if (!abilities_.has(Ability::reversible)) fallbacks_.decide();
    search_by_layers({.before_step = [&](double expansions) { prepare_for(expansions); }});
  }

  [[nodiscard]] bool searches_in_place() const {
    return abilities_.has(Ability::in_place) && abilities_.has(Ability::bounded) &&
           abilities_.has(Ability::refuting);
  }

  /// Ends on any finite level that fits in memory.
  Limit search_exactly(bool to_the_end) {
    if (searches_in_place()) return search_in_place(to_the_end);
    const bool reversible = abilities_.has(Ability::reversible);
    if (!reversible) fallbacks_.decide();
    if (uses_astar()) return run_stage(proof_, "astar", search_astar);
    if (!to_the_end) return search_by_layers({.may_spread = false});
    return search_by_layers({.beyond_memory = reversible,
                             .before_step = [&](double expansions) { prepare_for(expansions); }});
  }

  /// From both ends where that can be done.
  Limit search_by_layers(LayeredSettings settings) {
    settings.from_both_ends = abilities_.has(Ability::reversible);
    settings.symmetry = context_.options().techniques.symmetry;
    return run_stage(proof_, settings.from_both_ends ? "bidirectional" : "bfs",
                     [&](Proof& proof) { search_layers(proof, settings); });
  }

  /// A level that was not refuted has a solution, so IDA* ends. Tables are built only for a level
  /// that is not easy without them, and one that has no room for them goes on without.
  Limit search_in_place(bool to_the_end) {
    const auto deepen = [](Proof& proof) { search_idastar(proof, 0, true); };
    if (to_the_end && abilities_.has(Ability::abstractable)) {
      {
        const Context::Slice slice(context_, 1, 100'000);
        run_stage(proof_, "idastar", deepen);
      }
      run_stage(proof_, "idastar", &Proof::prepare_tables);
    }
    return run_stage(proof_, "idastar", deepen);
  }

  /// Spends a small part of what the next step will cost on what could spare it: a refutation, or
  /// a solution so short that the step before has proved it.
  void prepare_for(double expansions) {
    const std::string stage = proof_.stage();
    const Context::Slice slice(context_, 0.5);
    if (expansions > 1e5 / static_cast<double>(proof_.space().key_words())) fallbacks_.decide();
    while (expansions > 1e6 && expansions > 500.0 * static_cast<double>(fallbacks_.effort()) &&
           fallbacks_.effort() < 1'000'000 && !proof_.settled() &&
           fallbacks_.improve() == Limit::none) {
    }
    proof_.begin_stage(stage);
  }

  /// Slower, and with no end on some unsolvable levels, but better than no answer.
  Limit search_without_memory() {
    if (!abilities_.has(Ability::bounded)) return Limit::memory;
    prepare_for(1e7);
    run_stage(proof_, "idastar", &Proof::prepare_tables);
    return run_stage(proof_, "idastar", [&](Proof& proof) {
      search_idastar(proof, context_.memory().available() / 2, true);
    });
  }

  Proof& proof_;
  Context& context_;
  Abilities abilities_;
  Fallbacks fallbacks_;
};

}  // namespace

void search_automatically(Proof& proof) { Automatic(proof).run(); }

}  // namespace parproof::detail
