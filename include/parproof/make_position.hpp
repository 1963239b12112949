#pragma once

#include <memory>
#include <utility>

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

  Step play(std::string_view move) override { return puzzle_->play(state_, move); }

  [[nodiscard]] std::vector<std::string> moves() const override {
    std::vector<std::string> texts;
    for (const auto& [move, next] : list_successors(*puzzle_, state_)) {
      texts.push_back(puzzle_->move_text(state_, move));
    }
    return texts;
  }

  [[nodiscard]] bool solved() const override { return puzzle_->solved(state_); }
  [[nodiscard]] std::string state_text() const override { return puzzle_->state_text(state_); }
  [[nodiscard]] std::string level_text() const override { return puzzle_->level_text(state_); }
  [[nodiscard]] Picture picture() const override { return puzzle_->picture(state_); }

 private:
  [[nodiscard]] std::unique_ptr<Space> open(Context& context) const override {
    return std::make_unique<Bridge<P>>(*puzzle_, state_, context);
  }

  [[nodiscard]] std::unique_ptr<Position> moved_to(const Space& space, Keys key) const override {
    auto moved = std::make_unique<PuzzlePosition>(*this);
    moved->state_ = static_cast<const Bridge<P>&>(space).state_at(key);
    return moved;
  }

  [[nodiscard]] Key key_in(const Space& space) const override {
    return static_cast<const Bridge<P>&>(space).encode(state_);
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
