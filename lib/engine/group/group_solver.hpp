#pragma once

#include <optional>
#include <vector>

#include "group/short_words.hpp"
#include "search/proof.hpp"

namespace parproof::detail {

/// Settles by group theory whether a permuting level can be solved, and builds a solution.
///
/// It fills the places one at a time, each with a cell of the right kind that the subgroup which
/// keeps the earlier places can bring there. Equal cells leave choices, so it may have to back up;
/// when that takes too long the question stays open. Both calls throw `Stopped`.
class GroupSolver {
 public:
  explicit GroupSolver(Proof& proof);

  /// Refutes the level if it can.
  void decide();

  /// Offers a solution if it finds one. `most_work` is as for `ShortWords::fill`.
  void construct(std::uint64_t most_work);

 private:
  enum class Answer : std::uint8_t { yes, no, open };

  [[nodiscard]] bool orbits_match(std::size_t level, const Cells& cells) const;
  Answer fill_from(std::size_t level, const Cells& cells, const ShortWords* words);
  [[nodiscard]] std::vector<std::uint16_t> moves_after(std::vector<std::uint16_t> opening,
                                                       const ShortWords& words);

  Proof& proof_;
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
