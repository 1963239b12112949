#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "parproof/cover.hpp"
#include "parproof/detail/context.hpp"
#include "parproof/detail/instructions.hpp"
#include "parproof/detail/keys.hpp"
#include "parproof/detail/puzzle_rules.hpp"
#include "parproof/pattern.hpp"
#include "parproof/puzzle.hpp"
#include "parproof/state_space.hpp"

namespace parproof::detail {

template <class P>
class PackedCodec {
 public:
  PackedCodec(const P& puzzle, Context& /*context*/) : puzzle_(puzzle) {}

  [[nodiscard]] std::size_t words() const { return puzzle_.key_words(); }
  void encode(const typename P::State& state, Word* key) const { puzzle_.pack(state, key); }
  typename P::State decode(const Word* key) const { return puzzle_.unpack(key); }

 private:
  const P& puzzle_;
};

/// For puzzles with no packed form. <parproof/parproof.hpp> defines it; abseil is slow to compile.
template <class P>
class InternedCodec;

template <class P>
struct ScratchWorker final : StateSpace::Worker {
  ScratchWorker(const P& puzzle, WorkBudget budget)
      : scratch(puzzle.make_scratch(std::move(budget))) {}

  typename P::Scratch scratch;
};

/// A puzzle with its abilities checked, and with a harmless answer where one is missing.
template <Puzzle P>
class PuzzleView {
  // A misspelt function must be a compile error, not a slow search.
  static_assert(!declares<P, Ability::packed> || Packed<P>);
  static_assert(!declares<P, Ability::reversible> || Reversible<P>);
  static_assert(!declares<P, Ability::bounded> || Bounded<P>);
  static_assert(!declares<P, Ability::guided> || Guided<P>);
  static_assert(!declares<P, Ability::failing> || Failing<P>);
  static_assert(!declares<P, Ability::refuting> || Refuting<P>);
  static_assert(!declares<P, Ability::in_place> || InPlace<P>);
  static_assert(!declares<P, Ability::permuting> || Permuting<P>);
  static_assert(!declares<P, Ability::pruned> || Pruned<P>);
  static_assert(!declares<P, Ability::covering> || Covering<P>);
  static_assert(!declares<P, Ability::symmetric> || Symmetric<P>);
  static_assert(!declares<P, Ability::scored> || Scored<P>);
  static_assert(!declares<P, Ability::chance> || Chance<P>);
  static_assert(!declares<P, Ability::stochastic> || Stochastic<P>);
  static_assert(!declares<P, Ability::abstractable> || Abstractable<P>);
  static_assert(!declares<P, Ability::incomplete> || Incomplete<P>);
  static_assert(!declares<P, Ability::costed> || Costed<P>);
  static_assert(!declares<P, Ability::two_ended> || TwoEnded<P>);
  static_assert(!declares<P, Ability::deadlocks> || DetectsDeadlocks<P>);

 public:
  using State = typename P::State;
  using Codec = std::conditional_t<declares<P, Ability::packed>, PackedCodec<P>, InternedCodec<P>>;

  PuzzleView(const P& viewed, State first, Context& limits)
      : puzzle(viewed),
        start(std::move(first)),
        context(limits),
        codec(viewed, limits),
        abilities(abilities_of(viewed)) {}

  [[nodiscard]] int lower_bound(const State& state) const {
    if constexpr (declares<P, Ability::bounded>) {
      if (abilities.has(Ability::bounded)) return puzzle.lower_bound(state);
    }
    return 0;
  }

  [[nodiscard]] bool failed(const State& state) const { return is_lost(puzzle, abilities, state); }

  [[nodiscard]] MoveCost cost(const State& state, const typename P::Move& move) const {
    return cost_of(puzzle, abilities, state, move);
  }

  [[nodiscard]] std::unique_ptr<StateSpace::Worker> make_worker(
      [[maybe_unused]] WorkBudget budget) const {
    if constexpr (UsesScratch<P>)
      return std::make_unique<ScratchWorker<P>>(puzzle, std::move(budget));
    return nullptr;
  }

  void successors([[maybe_unused]] StateSpace::Worker& worker, const State& state,
                  const auto& emit) const {
    if constexpr (UsesScratch<P>) {
      puzzle.successors(state, static_cast<ScratchWorker<P>&>(worker).scratch, emit);
    } else {
      puzzle.successors(state, emit);
    }
  }

  void predecessors([[maybe_unused]] StateSpace::Worker& worker, const State& state,
                    const auto& emit) const {
    if constexpr (requires(typename P::Scratch& scratch) {
                    puzzle.predecessors(state, scratch, AnyCallback{});
                  }) {
      puzzle.predecessors(state, static_cast<ScratchWorker<P>&>(worker).scratch, emit);
    } else {
      puzzle.predecessors(state, emit);
    }
  }

  /// Refills a batch. `neighbours(state, emit)` calls `emit(next, cost_of)` for each edge.
  template <class Neighbours>
  void fill(Keys keys, EdgeBatch& edges, const Neighbours& neighbours) const {
    const auto work = [&]<bool Labelled>(std::bool_constant<Labelled> /*labelled*/) {
      EdgeBatch::Writer writer(edges, codec.words());
      for (std::size_t word = 0; word < keys.size(); word += codec.words()) {
        Action action = 0;
        neighbours(codec.decode(&keys[word]),
                   [&](const State& next, [[maybe_unused]] const auto& cost_of) {
                     ++action;
                     if (failed(next) && !edges.wanted.lost) return;
                     codec.encode(next, writer.append());
                     if constexpr (Labelled) writer.label({action - 1, cost_of()});
                   });
        writer.end_parent();
      }
    };
    if (edges.wanted.labels) {
      work(std::true_type{});
    } else if constexpr (declares<P, Ability::packed>) {
      run_fastest([&] { work(std::false_type{}); });
    } else {
      work(std::false_type{});
    }
  }

  [[nodiscard]] State state_at(Keys key) const { return codec.decode(key.data()); }

  [[nodiscard]] Key key_of(const State& state) const {
    Key key;
    append_key(state, key);
    return key;
  }

  void append_key(const State& state, std::vector<Word>& keys) const {
    keys.resize(keys.size() + codec.words());
    codec.encode(state, &keys[keys.size() - codec.words()]);
  }

  const P& puzzle;
  State start;
  Context& context;
  Codec codec;
  Abilities abilities;
};

}  // namespace parproof::detail
