#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "parproof/detail/facet_table.hpp"
#include "parproof/detail/puzzle_view.hpp"
#include "parproof/random.hpp"

namespace parproof::detail {

/// One thread's game of chance. It stores no states, so the puzzle need not be packed.
class Playout {
 public:
  struct Turn {
    int points = 0;
    bool solved = false;
  };

  virtual ~Playout() = default;

  virtual void restart() = 0;
  [[nodiscard]] virtual bool solved() const = 0;
  /// Of a solved game, counted from 0.
  [[nodiscard]] virtual int winner() const = 0;
  /// False for a game that is only played for points.
  [[nodiscard]] virtual bool has_target() const = 0;
  /// `no_move_limit` for a puzzle that is not scored.
  [[nodiscard]] virtual int moves_left() const = 0;

  /// Lists the player's choices, and returns the points of each that are certain. The functions
  /// below take an index into the latest list.
  virtual std::span<const int> choices() = 0;

  /// Empty for a puzzle with no notation.
  [[nodiscard]] virtual std::string text_of(std::size_t choice) const = 0;

  virtual Turn play(std::size_t choice, Random& random) = 0;

  /// One way in which a choice could turn out. The game stays as it is.
  virtual Turn imagine(std::size_t choice, Random& random) = 0;

  /// The most points that are certain after what was last imagined; 0 if play ends there.
  [[nodiscard]] virtual int imagined_follow_up() const = 0;
};

template <class P>
class PuzzlePlayout final : public Playout {
 public:
  using State = typename P::State;
  using Move = typename P::Move;

  explicit PuzzlePlayout(const PuzzleView<P>& view)
      : view_(view), puzzle_(view.puzzle), state_(view.start), imagined_(view.start) {}

  void restart() override { state_ = view_.start; }
  [[nodiscard]] bool solved() const override { return puzzle_.solved(state_); }

  [[nodiscard]] int winner() const override {
    if constexpr (declares<P, Ability::stochastic>) return puzzle_.standing(state_).player;
    return 0;
  }

  [[nodiscard]] bool has_target() const override {
    if constexpr (declares<P, Ability::scored>) return puzzle_.has_target();
    return true;
  }

  [[nodiscard]] int moves_left() const override {
    if constexpr (declares<P, Ability::scored>) return puzzle_.moves_left(state_);
    return no_move_limit;
  }

  std::span<const int> choices() override {
    moves_.clear();
    points_.clear();
    if (view_.failed(state_)) return {};
    puzzle_.choices(state_, [&](const Move& move, int points) {
      moves_.push_back(move);
      points_.push_back(points);
    });
    return points_;
  }

  [[nodiscard]] std::string text_of(std::size_t choice) const override {
    if constexpr (requires { puzzle_.move_text(state_, moves_[choice]); }) {
      return puzzle_.move_text(state_, moves_[choice]);
    } else {
      return {};
    }
  }

  Turn play(std::size_t choice, Random& random) override { return advance(state_, choice, random); }

  Turn imagine(std::size_t choice, Random& random) override {
    imagined_ = state_;
    return advance(imagined_, choice, random);
  }

  [[nodiscard]] int imagined_follow_up() const override {
    int best = 0;
    if (view_.failed(imagined_)) return 0;
    puzzle_.choices(imagined_,
                    [&](const Move& /*move*/, int points) { best = std::max(best, points); });
    return best;
  }

 private:
  Turn advance(State& state, std::size_t choice, Random& random) const {
    const int points = puzzle_.sample(state, moves_[choice], random);
    return {points, puzzle_.solved(state)};
  }

  const PuzzleView<P>& view_;
  const P& puzzle_;
  State state_;
  State imagined_;
  std::vector<Move> moves_;
  std::vector<int> points_;
};

/// For the simulated games of lib/engine/analysis/chance.
struct PlayoutFacet : StateSpace::Facet {
  static constexpr std::string_view name = "playout";

  std::function<std::unique_ptr<Playout>()> make;
};

template <class P>
void offer_playout(const PuzzleView<P>& view, FacetTable& facets) {
  if constexpr (declares<P, Ability::chance>)
    facets.add(PlayoutFacet{{}, [&view] { return std::make_unique<PuzzlePlayout<P>>(view); }});
}

}  // namespace parproof::detail
