#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "parproof/cover.hpp"
#include "parproof/detail/context.hpp"
#include "parproof/pattern.hpp"
#include "parproof/puzzle.hpp"

namespace parproof::detail {

template <class P>
constexpr Abilities declared_abilities() {
  if constexpr (requires { P::abilities; }) {
    return P::abilities;
  } else {
    return {};
  }
}

template <class P, Ability Wanted>
constexpr bool declares = declared_abilities<P>().has(Wanted);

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

 public:
  using State = typename P::State;
  using Codec = std::conditional_t<declares<P, Ability::packed>, PackedCodec<P>, InternedCodec<P>>;

  PuzzleView(const P& viewed, Context& context) : puzzle(viewed), codec(viewed, context) {
    if constexpr (requires { puzzle.applicable(); }) abilities = abilities & puzzle.applicable();
    if constexpr (!requires(State state) { puzzle.predecessors(state, AnyCallback{}); }) {
      if (!abilities.has(Ability::undoable)) abilities = abilities.without(Ability::reversible);
    }
  }

  [[nodiscard]] int lower_bound(const State& state) const {
    if constexpr (declares<P, Ability::bounded>) {
      if (abilities.has(Ability::bounded)) return puzzle.lower_bound(state);
    }
    return 0;
  }

  [[nodiscard]] int estimate(const State& state) const {
    if constexpr (declares<P, Ability::guided>) {
      if (abilities.has(Ability::guided)) return puzzle.estimate(state);
    }
    return lower_bound(state);
  }

  [[nodiscard]] bool failed(const State& state) const {
    if constexpr (declares<P, Ability::failing>) {
      if (abilities.has(Ability::failing)) return puzzle.failed(state) && !puzzle.solved(state);
    }
    return false;
  }

  void append_key(const State& state, std::vector<Word>& keys) const {
    keys.resize(keys.size() + codec.words());
    codec.encode(state, &keys[keys.size() - codec.words()]);
  }

  const P& puzzle;
  Codec codec;
  Abilities abilities = declared_abilities<P>();
};

/// For use outside searches, where speed does not matter.
template <Puzzle P>
auto list_successors(const P& puzzle, const typename P::State& state) {
  std::vector<std::pair<typename P::Move, typename P::State>> list;
  puzzle.successors(state, [&](const typename P::Move& move, const typename P::State& next) {
    list.emplace_back(move, next);
  });
  return list;
}

}  // namespace parproof::detail
