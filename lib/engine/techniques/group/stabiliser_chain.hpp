#pragma once

#include <vector>

#include "parproof/detail/context.hpp"
#include "techniques/group/permutation.hpp"

namespace parproof::detail {

/// The group that some permutations generate, by Knuth's form of the Schreier-Sims method. Nothing
/// in it is random, so the chain is complete and can prove that a permutation is no member.
///
/// Level k is the subgroup that leaves places 0 to k - 1 alone.
class StabiliserChain {
 public:
  /// Throws `Stopped`.
  StabiliserChain(const std::vector<Permutation>& generators, std::size_t size, Context& context);

  [[nodiscard]] std::size_t size() const { return levels_.size(); }

  /// A member of the level that brings a place to the level's own; empty when there is none.
  [[nodiscard]] const Permutation& transversal(std::size_t level, std::size_t place) const {
    return levels_[level].transversal[place];
  }

  /// For each place, the least place to which a member of the level can take it.
  [[nodiscard]] const Cells& orbits(std::size_t level) const { return levels_[level].orbits; }

 private:
  struct Level {
    std::vector<Permutation> generators;
    std::vector<Permutation> transversal;
    Cells orbits;
  };

  [[nodiscard]] bool contains(std::size_t level, Permutation permutation) const;
  void add(std::size_t level, const Permutation& generator);

  Context& context_;
  Reservation reservation_;
  std::vector<Level> levels_;
};

/// For each place, the least place to which some product of the generators takes it.
Cells orbits_of(const std::vector<Permutation>& generators, std::size_t size);

}  // namespace parproof::detail
