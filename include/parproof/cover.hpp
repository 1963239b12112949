#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "parproof/puzzle.hpp"

namespace parproof {

/// A relaxed game in which play only ever gains ground, until one part covers all elements.
///
/// A *part* is a set of elements with a label. It is a seed, which costs nothing; or it is grown
/// from another part by one step; or, where `joining` is set, it is the union of two parts of one
/// label that touch or overlap, and costs their sum. Parts are made apart from one another, so the
/// order of moves that commute never enters a search.
///
/// In memory a part is its set, `words` long. Where parts are joined its *halo* follows: the set
/// with all that touches it.
///
/// Proofs rest on three promises.
/// - Relaxation: a real solution of n moves gives a whole part, with its label, of cost n or less.
/// - Dominance: of two parts with one label, the superset can be completed at least as cheaply.
/// - Early joining: where two parts that touch are each grown to one label and then joined, some
///   part with that label covers the result, costs no more, and ends in a step and not in a join.
class Cover {
 public:
  /// The most parts that one call of `grow` gives.
  static constexpr std::size_t most_growths = 64;

  struct Seed {
    /// Names the place to `perform`.
    int site = 0;
    int label = 0;
    std::vector<Word> part;
  };

  struct Outline {
    std::size_t words = 0;
    /// At most 64.
    int labels = 1;
    bool joining = false;
    /// The label that the whole part must have; without it, any will do.
    std::optional<int> goal_label{};
    /// Seeds are grown before they are joined.
    std::vector<Seed> seeds{};

    [[nodiscard]] std::size_t part_words() const { return joining ? 2 * words : words; }
  };

  virtual ~Cover() = default;

  [[nodiscard]] virtual const Outline& outline() const = 0;

  /// Writes the parts with `new_label` that are one step on, and the action of each step; returns
  /// how many. It may leave out steps that a shortest solution can do without. A whole part grows
  /// to every other label.
  virtual std::size_t grow(const Word* part, int label, int new_label, Word* parts,
                           int* actions) const = 0;

  /// Nothing only if the part cannot be made whole, with any label, at a further cost of `steps`.
  /// Otherwise 0 for a whole part, and for the others a number that is smaller the more they
  /// promise.
  [[nodiscard]] virtual std::optional<int> rate(const Word* part, int label, int steps) const = 0;

  /// Takes a step in the real game, by one move or none: changes the packed state `key`. Where
  /// parts are joined, it also writes the set that is then really held together at `site`.
  virtual void perform(Word* key, int site, int action, Word* held) const = 0;
};

/// Tasks that do not affect each other, and that must all end with the same label.
using Covers = std::vector<std::unique_ptr<const Cover>>;

/// `covers` describes the rest of the game from a state. The puzzle must be `Packed`.
template <class P>
concept Covering = Packed<P> && requires(const P& puzzle, const typename P::State& state) {
  { puzzle.covers(state) } -> std::convertible_to<Covers>;
};

}  // namespace parproof
