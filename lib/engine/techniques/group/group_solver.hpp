#pragma once

#include <optional>
#include <vector>

#include "core/search_bounds.hpp"
#include "parproof/detail/facets/group.hpp"
#include "techniques/group/short_words.hpp"

namespace parproof::detail {

/// Throws `ContractError` if the permutations do not describe the moves of the level's sample.
void check_permutations(const SearchBounds& bounds, const GroupFacet& group,
                        const Permutations& permutations);

/// Settles by group theory whether a permuting level can be solved, and builds a solution.
///
/// It fills the places one at a time, each with a cell of the right kind that the subgroup which
/// keeps the earlier places can bring there. Equal cells leave choices, so it may have to back up;
/// when that takes too long the question stays open. Both calls throw `Stopped`.
class GroupSolver {
 public:
  /// For a level with a `GroupFacet`. Throws `ContractError` if that does not describe its moves.
  explicit GroupSolver(SearchBounds& bounds);

  /// Refutes the level if it can.
  void decide();

  /// Whether `decide` has found that there is a solution.
  [[nodiscard]] bool is_solvable() const { return solvable_; }

  /// Offers a solution if it finds one. `most_work` is as for `ShortWords::fill`.
  void construct(std::uint64_t most_work);

 private:
  enum class Answer : std::uint8_t { yes, no, open };

  [[nodiscard]] bool orbits_match(std::size_t level, const Cells& cells) const;
  Answer fill_from(std::size_t level, const Cells& cells, const ShortWords* words);
  [[nodiscard]] std::vector<std::uint16_t> moves_after(std::vector<std::uint16_t> opening,
                                                       const ShortWords& words);

  SearchBounds& bounds_;
  const GroupFacet& group_;
  bool solvable_ = false;
  // Places are renumbered in the order in which they are filled, and so are the members below.
  Permutation renumbering_;
  std::vector<Permutation> generators_;
  Cells start_;
  Cells goal_;
  std::optional<StabiliserChain> chain_;
  Cells chosen_;  // For each level, the place that its cell is brought from.
  std::size_t tries_left_ = 0;
};

}  // namespace parproof::detail
