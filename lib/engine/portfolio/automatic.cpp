#include "portfolio/automatic.hpp"

#include <algorithm>

#include "portfolio/anytime_search.hpp"
#include "search/astar.hpp"
#include "search/bae.hpp"
#include "search/idastar.hpp"
#include "search/layered/layered.hpp"
#include "search/novelty.hpp"
#include "techniques/cover/cover_search.hpp"
#include "techniques/pattern/pattern_builder.hpp"
#include "techniques/split/split_search.hpp"

namespace parproof::detail {
namespace {

/// The part of a limit that exact search gets. The rest goes to finding a shorter solution.
constexpr double exact_share = 0.85;

/// The most of what is left of a limit that a helper may take from the exact search that follows.
constexpr double helper_share = 0.5;

/// What novelty search gets, where any solution will do. Beams and exact search share the rest.
constexpr double novelty_share = 0.7;

/// A level that IDA* solves within this many expansions, a few milliseconds, does not even read
/// tables.
constexpr std::uint64_t expansions_without_tables = 100'000;

/// Refinements take about as long to read as this many expansions, and one for each entry to build.
constexpr std::uint64_t expansions_without_refinements = 10'000'000;

/// An entry of a table takes about as long to build as this many expansions without the table. A
/// table is built once as much has been spent in vain, so no level loses more than half its time.
constexpr std::uint64_t expansions_an_entry = 4;

/// Group theory takes some milliseconds, so it waits for a step that expands this many words.
constexpr double words_worth_group_theory = 1e5;

/// A beam runs before a step of this many expansions, about a tenth of a second, and more.
constexpr double expansions_worth_a_beam = 1e6;

/// That beam expands one state for so many of the step's, since its states cost far more.
constexpr double step_to_beam_ratio = 500;

/// Wider beams seldom find a shorter solution, so they wait until exact search has given up.
constexpr std::size_t most_early_beam_effort = 1'000'000;

/// What a search beyond memory is taken to cost, when a beam is sized for it.
constexpr double expansions_beyond_memory = 1e7;

/// IDA* cannot end on an unsolvable level with cycles. So each time that it has expanded so many
/// more states, a second or so, and again as many as before, breadth-first search gets a turn.
constexpr std::uint64_t least_deepening_turn = 20'000'000;

/// That turn is this many times shorter, so it costs a solvable level a few percent.
constexpr std::uint64_t deepening_to_exhaustion_ratio = 256;

/// What an expansion of each exact search costs at most, as a share of a beam's. The first two have
/// puzzles with cheap moves, and no search by layers rates its states.
constexpr double in_place_cost = 0.125;
constexpr double both_ends_cost = 0.125;
constexpr double one_end_cost = 0.5;

class Automatic {
 public:
  explicit Automatic(SearchBounds& bounds)
      : bounds_(bounds),
        context_(bounds.context()),
        abilities_(bounds.space().abilities()),
        anytime_(bounds) {}

  void run() {
    if (context_.cluster() != nullptr) {
      // Every rank must take the same steps, so nothing may depend on a share of the time.
      if (anytime_.test_solvability() == Limit::none) search_by_layers({}, false);
      return;
    }
    if (abilities_.has(Ability::covering) && !costed_ && search_by_covers()) return;
    if (abilities_.has(Ability::guided) && !abilities_.has(Ability::reversible)) follow_estimates();
    if (context_.options().any && find_any(expansion_cost())) return;
    anytime_.take_turns(searches_in_place()                   ? in_place_cost
                        : uses_best_first()                   ? 1
                        : abilities_.has(Ability::reversible) ? both_ends_cost
                                                              : one_end_cost);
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
    anytime_.test_solvability();
    while (!bounds_.settled() && anytime_.improve() == Limit::none) {
    }
    bounds_.note_stop(context_.reached() == Limit::interrupt ? Limit::interrupt : limit);
  }

 private:
  /// Covers find solutions as well as proofs, far sooner than searches over whole states, so they
  /// get all of the limits. Returns false when they have left something for those searches.
  bool search_by_covers() {
    const Limit limit = run_stage(bounds_, "cover", search_covers);
    return bounds_.settled() || (limit != Limit::none && limit != Limit::memory);
  }

  /// Exact search from one end will not get deep. A solution in hand spares A* its last and dearest
  /// layer, while breadth-first search calls for a beam by itself once its steps are long.
  void follow_estimates() {
    if (uses_best_first()) {
      const Context::Slice slice(context_, helper_share);
      anytime_.improve();
    } else if (context_.options().any) {
      const Context::Slice slice(context_, novelty_share);
      run_stage(bounds_, "novelty", search_by_novelty);
    }
  }

  [[nodiscard]] bool uses_best_first() const {
    return costed_ || (abilities_.has(Ability::reversible) ? abilities_.has(Ability::two_ended)
                                                           : abilities_.has(Ability::bounded));
  }

  /// A heuristic from one end is usually worth more than a second end without one.
  Limit search_best_first() {
    if (abilities_.has(Ability::reversible) &&
        (abilities_.has(Ability::two_ended) || !abilities_.has(Ability::bounded)))
      return run_stage(bounds_, "bae", search_bae);
    return run_stage(bounds_, "astar", search_astar);
  }

  [[nodiscard]] bool searches_in_place() const {
    return abilities_.has(Ability::in_place) && abilities_.has(Ability::bounded) &&
           abilities_.has(Ability::refuting);
  }

  /// What an expansion costs exact search, in those of a beam. Where states have hundreds of moves,
  /// A* bounds every successor, and a bound tends to look at as many moves again.
  [[nodiscard]] std::size_t expansion_cost() const {
    constexpr std::size_t usual_moves = 32;
    if (!uses_best_first()) return 1;
    const Space& space = bounds_.space();
    EdgeBatch batch;
    space.expand(Direction::forward, space.start(), batch);
    return std::max<std::size_t>(1, batch.keys().size() / space.key_words() / usual_moves);
  }

  /// Takes turns between the two kinds of search, each longer than the last. Returns false when
  /// memory is too short for either.
  bool find_any(std::size_t cost) {
    for (Limit exact = Limit::none; !bounds_.settled() && context_.reached() == Limit::none;) {
      if (exact != Limit::memory) {
        const Context::Slice slice(context_, 1, anytime_.effort() / cost);
        exact = search_exactly(false);
      }
      if (anytime_.improve() == Limit::memory) return false;
    }
    bounds_.note_stop(context_.reached());
    return true;
  }

  /// It can be resumed, so it keeps no share of the limits back. Searches that need no layers still
  /// come first, where they are the better ones.
  void search_with_disk() {
    if ((searches_in_place() || uses_best_first()) && search_exactly(true) != Limit::memory) return;
    if (!abilities_.has(Ability::reversible)) anytime_.test_solvability();
    search_by_layers({}, true);
  }

  Limit search_exactly(bool to_the_end) {
    if (searches_in_place()) return search_in_place(to_the_end);
    const bool reversible = abilities_.has(Ability::reversible);
    if (!reversible) anytime_.test_solvability();
    if (uses_best_first()) return search_best_first();
    const bool skips = !reversible && abilities_.has(Ability::deadlocks);
    if (!to_the_end)
      return search_by_layers({.may_spread = false, .skips_deadlocks = skips}, false);
    const Limit limit =
        search_by_layers({.beyond_memory = reversible, .skips_deadlocks = skips}, true);
    if (!reversible) may_exhaust_ = false;  // That was the same search.
    return limit;
  }

  /// From both ends where that can be done. Helpers run between its steps.
  Limit search_by_layers(LayeredSettings settings, bool with_helpers) {
    settings.from_both_ends = abilities_.has(Ability::reversible);
    settings.symmetry = context_.options().techniques.symmetry;
    const std::string_view stage = settings.from_both_ends ? "bidirectional" : "bfs";
    return run_stage(bounds_, stage, [&](SearchBounds& /*bounds*/) {
      std::optional<LayeredSearch> search(std::in_place, bounds_, settings);
      SplitSearch split(bounds_);
      while (!bounds_.settled()) {
        if (search->is_beyond_memory() && should_exhaust()) {
          search.reset();
          prepare_for(expansions_beyond_memory);
          exhaust(UINT64_MAX);
          bounds_.begin_stage(stage);
          search.emplace(bounds_, settings);
        }
        if (with_helpers) {
          prepare_for(search->next_expansions());
          if (settings.beyond_memory) split.try_instead_of(search->next_expansions());
          bounds_.before_step(search->next_expansions());
        }
        bounds_.begin_stage(stage);
        if (!bounds_.settled()) search->step();
      }
      search->finish();
    });
  }

  /// Tables are built only for a level that is not easy without them, and one that has no room for
  /// them goes on without.
  Limit search_in_place(bool to_the_end) {
    const auto deepen = [&](std::uint64_t expansions) {
      return run_stage(bounds_, deepening_, [&](SearchBounds& bounds) {
        search_idastar(bounds,
                       {.pruning = true, .budgeted = costed_, .enough_expansions = expansions});
      });
    };
    if (!to_the_end) return deepen(UINT64_MAX);
    if (abilities_.has(Ability::abstractable)) {
      const auto try_without = [&](std::uint64_t least, std::uint64_t worth_of_tables) {
        const Context::Slice slice(context_, 1,
                                   std::max(least, worth_of_tables / context_.similar_levels));
        deepen(UINT64_MAX);
      };
      try_without(expansions_without_tables,
                  expansions_an_entry * unbuilt_entries(bounds_, Tier::basic));
      run_stage(bounds_, deepening_, prepare_tables);
      if (!bounds_.settled() && can_refine_tables(bounds_)) {
        try_without(expansions_without_refinements, unbuilt_entries(bounds_, Tier::refining));
        run_stage(bounds_, deepening_, refine_tables);
      }
    }
    while (true) {
      const Limit limit = deepen(std::max(least_deepening_turn, context_.statistics().expanded));
      if (limit != Limit::none || bounds_.settled()) return limit;
      exhaust(context_.statistics().expanded / deepening_to_exhaustion_ratio);
      run_stage(bounds_, deepening_, prepare_tables);
    }
  }

  /// Spends a small part of what the next step will cost on what could spare it: a refutation, or
  /// a solution so short that the step before has proved it.
  void prepare_for(double expansions) {
    const Context::Slice slice(context_, helper_share);
    if (expansions * static_cast<double>(bounds_.space().key_words()) > words_worth_group_theory)
      anytime_.test_solvability();
    while (expansions > expansions_worth_a_beam &&
           expansions > step_to_beam_ratio * static_cast<double>(anytime_.effort()) &&
           anytime_.effort() < most_early_beam_effort && !bounds_.settled() &&
           anytime_.improve() == Limit::none) {
    }
  }

  [[nodiscard]] bool should_exhaust() const {
    return may_exhaust_ && !bounds_.has_solution() && !anytime_.knows_it_is_solvable();
  }

  /// Runs what `bfs` would, with all the memory that it would have. So a search that cannot end on
  /// an unsolvable level goes on only where `bfs` cannot end either.
  void exhaust(std::uint64_t expansions) {
    if (!should_exhaust()) return;
    bounds_.tables.reset();
    const Context::Slice slice(context_, 1, expansions);
    const auto search = [](SearchBounds& bounds) { search_layers(bounds, {.may_spread = false}); };
    may_exhaust_ = (costed_ ? run_stage(bounds_, "astar", search_astar)
                            : run_stage(bounds_, "bfs", search)) != Limit::memory;
  }

  /// Slower, and with no end on some unsolvable levels, but better than no answer.
  Limit search_without_memory() {
    const bool bounded = abilities_.has(Ability::bounded);
    if (bounded) prepare_for(expansions_beyond_memory);
    if (!costed_ || searches_in_place()) exhaust(UINT64_MAX);
    if (!bounded) return Limit::memory;
    run_stage(bounds_, deepening_, prepare_tables);
    return run_stage(bounds_, deepening_, [&](SearchBounds& bounds) {
      search_idastar(
          bounds,
          {.table_bytes = context_.memory().available() / 2, .pruning = true, .budgeted = costed_});
    });
  }

  SearchBounds& bounds_;
  Context& context_;
  Abilities abilities_;
  bool costed_ = abilities_.has(Ability::costed);
  std::string_view deepening_ = costed_ ? "bts" : "idastar";
  AnytimeSearch anytime_;
  bool may_exhaust_ = true;  // Until breadth-first search has run out of memory.
};

}  // namespace

void search_automatically(SearchBounds& bounds) { Automatic(bounds).run(); }

void search_costly_space(SearchBounds& bounds) {
  AnytimeSearch anytime(bounds);
  anytime.take_turns(1);
  search_astar(bounds);
}

}  // namespace parproof::detail
