#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "parproof/detail/bridge.hpp"
#include "parproof/position.hpp"

namespace parproof {
namespace detail {

template <class P>
class PuzzlePosition final : public Position {
 public:
  explicit PuzzlePosition(std::shared_ptr<const P> puzzle)
      : puzzle_(std::move(puzzle)), state_(puzzle_->start()) {}

  [[nodiscard]] std::unique_ptr<Position> clone() const override {
    return std::make_unique<PuzzlePosition>(*this);
  }

  Step play(std::string_view move) override {
    if constexpr (declares<P, Ability::costed> && !declares<P, Ability::compound>) {
      const typename P::State before = state_;
      Step step = puzzle_->play(state_, move);
      if (!step.cost) add_cost(before, step);
      return step;
    } else {
      return puzzle_->play(state_, move);
    }
  }

  [[nodiscard]] std::vector<std::string> moves() const override {
    if constexpr (declares<P, Ability::compound>) {
      return puzzle_->player_moves(state_);
    } else {
      std::vector<std::string> texts;
      visit_successors(*puzzle_, state_, [&](const auto& move, const auto& /*next*/) {
        texts.push_back(puzzle_->move_text(state_, move));
      });
      return texts;
    }
  }

  [[nodiscard]] std::vector<std::string> twins_of(std::string_view move) const override {
    if constexpr (requires { puzzle_->twins_of(state_, move); }) {
      return puzzle_->twins_of(state_, move);
    } else {
      return {};
    }
  }

  [[nodiscard]] bool solved() const override { return puzzle_->solved(state_); }
  [[nodiscard]] bool lost() const override {
    return is_lost(*puzzle_, abilities_of(*puzzle_), state_);
  }
  [[nodiscard]] std::string state_text() const override { return puzzle_->state_text(state_); }
  [[nodiscard]] std::string level_text() const override { return puzzle_->level_text(state_); }
  [[nodiscard]] Picture picture() const override { return puzzle_->picture(state_); }

  [[nodiscard]] Briefing briefing() const override {
    if constexpr (requires { Briefing(puzzle_->briefing()); }) {
      return puzzle_->briefing();
    } else {
      return {};
    }
  }

 private:
  /// That of the move with this text or, if `successors` leaves it out, of one with its result.
  void add_cost(const typename P::State& before, Step& step) const {
    const Abilities abilities = abilities_of(*puzzle_);
    if (!abilities.has(Ability::costed)) return;
    std::optional<MoveCost> cost;
    visit_successors(*puzzle_, before, [&](const auto& move, const auto& next) {
      if (next == state_ && (!cost || puzzle_->move_text(before, move) == step.move))
        cost = cost_of(*puzzle_, abilities, before, move);
    });
    if (!cost)
      throw ContractError("play() must set the cost of a move that is not among the successors");
    step.cost = cost->first;
    if (abilities.has(Ability::two_costs)) step.second_cost = cost->second;
  }

  static const PuzzleView<P>& view_of(const StateSpace& space) {
    return static_cast<const Bridge<P>&>(space).view();
  }

  [[nodiscard]] std::shared_ptr<const StateSpace> open(Context& context) const override {
    return std::make_shared<const Bridge<P>>(*puzzle_, state_, context);
  }

  [[nodiscard]] std::unique_ptr<Position> moved_to(const StateSpace& space,
                                                   Keys key) const override {
    auto moved = std::make_unique<PuzzlePosition>(*this);
    moved->state_ = view_of(space).state_at(key);
    return moved;
  }

  [[nodiscard]] Key key_in(const StateSpace& space) const override {
    return view_of(space).key_of(state_);
  }

  [[nodiscard]] std::vector<std::string> texts_of(std::span<const Action> actions) const override {
    std::vector<std::string> texts;
    typename P::State state = state_;
    for (const Action action : actions) {
      auto [move, next] = take_action(*puzzle_, state, action);
      if constexpr (declares<P, Ability::compound>) {
        static_assert(Compound<P>);
        for (std::string& text : puzzle_->moves_of(state, move)) texts.push_back(std::move(text));
      } else {
        texts.push_back(puzzle_->move_text(state, move));
      }
      state = std::move(next);
    }
    return texts;
  }

  std::shared_ptr<const P> puzzle_;
  typename P::State state_;
};

}  // namespace detail

/// The start of a level. For a puzzle that is not `Packed`, include <parproof/parproof.hpp>.
template <Playable P>
std::unique_ptr<Position> make_position(P puzzle) {
  return std::make_unique<detail::PuzzlePosition<P>>(std::make_shared<const P>(std::move(puzzle)));
}

}  // namespace parproof
