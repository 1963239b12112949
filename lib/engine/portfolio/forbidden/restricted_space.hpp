#pragma once

#include <memory>

#include "parproof/detail/facet_table.hpp"
#include "parproof/detail/space.hpp"
#include "portfolio/forbidden/move_filter.hpp"

namespace parproof::detail {

/// A level without some moves. With fewer moves nothing is cheaper, so the level's bounds, its
/// tables and its refutation still hold. All that counts on the full set of moves is withheld:
/// symmetry, groups, covers, pruning, and that a move can be undone.
class RestrictedSpace : public StateSpace {
 public:
  /// The filter must outlive it.
  static std::shared_ptr<const RestrictedSpace> open(const Position& start,
                                                     const MoveFilter& filter, Context& context);

  [[nodiscard]] const Facet* facet(std::string_view name) const final { return facets_.find(name); }

  /// Between keys and positions of the unrestricted game.
  [[nodiscard]] virtual std::unique_ptr<Position> position_at(Keys key) const = 0;
  [[nodiscard]] virtual Key key_of(const Position& position) const = 0;

  /// The text of each action at the start.
  [[nodiscard]] virtual std::vector<std::string> first_moves() const {
    return filter_.allowed_moves(whole_->space.position());
  }

  /// The unrestricted level.
  struct Whole {
    Whole(const Position& position, Context& context)
        : start(position.clone()), space(*start, context) {}

    std::unique_ptr<Position> start;
    Space space;
  };

 protected:
  /// Offers the facets that need no moves. `whole_keys` turns its keys into the whole level's.
  RestrictedSpace(std::unique_ptr<Whole> whole, const MoveFilter& filter,
                  const std::function<Keys(Keys, std::vector<Word>& room)>& whole_keys);

  template <class Kind>
  void pass_on() {
    if (const auto* offered = whole_->space.facet<Kind>()) facets_.add(*offered);
  }

  std::unique_ptr<Whole> whole_;
  const MoveFilter& filter_;
  FacetTable facets_;
};

/// Leaves out the edges whose moves are all forbidden.
std::shared_ptr<const RestrictedSpace> filter_edges(std::unique_ptr<RestrictedSpace::Whole> whole,
                                                    const MoveFilter& filter);

/// For a compound level, whose edges hide the moves that they are made of: an edge for each of the
/// player's moves.
std::shared_ptr<const RestrictedSpace> filter_steps(std::unique_ptr<RestrictedSpace::Whole> whole,
                                                    const MoveFilter& filter, Context& context);

}  // namespace parproof::detail
