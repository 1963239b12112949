#pragma once

#include <deque>
#include <optional>
#include <span>

#include "core/level_sample.hpp"
#include "parproof/detail/context.hpp"
#include "techniques/symmetry/canonicaliser.hpp"

namespace parproof::detail {

/// A level with one key for each class of states that its symmetries make equivalent. They fix
/// the start and the goal, so a class has one distance from each. With no symmetries, or with
/// `wanted` false, every class is one state.
///
/// `worker` is the number of the calling thread.
class CanonicalForm {
 public:
  CanonicalForm(const Space& space, Context& context, bool wanted);

  [[nodiscard]] const Space& space() const { return space_; }

  /// Whether some class has more than one state.
  [[nodiscard]] bool merges() const { return reducer_.has_value(); }

  /// Whether `reflect` and `unreflect` can be used.
  [[nodiscard]] bool reflects() const { return reflector_.has_value(); }

  /// Like `Space::expand`, but gives the key of each neighbour's class.
  void expand(unsigned worker, Direction direction, Keys keys, EdgeBatch& batch);

  /// Replaces each key by that of the class which is as far from the start as it is from the goal.
  void reflect(unsigned worker, std::span<Word> keys);
  void unreflect(unsigned worker, std::span<Word> keys);

  /// Throws `ContractError` if the symmetries do not keep the moves of the sample.
  void check(const LevelSample& sample);

  /// The states of a real game that passes through these classes from the start.
  [[nodiscard]] KeyPath lift(const KeyPath& classes);

 private:
  const Space& space_;
  std::optional<Canonicaliser> reducer_;
  std::optional<Canonicaliser> reflector_;
  std::optional<Canonicaliser> unreflector_;
  std::vector<Canonicaliser::Scratch> scratch_;
};

}  // namespace parproof::detail
