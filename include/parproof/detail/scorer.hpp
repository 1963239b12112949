#pragma once

#include <algorithm>
#include <climits>
#include <vector>

#include "parproof/detail/instructions.hpp"
#include "parproof/detail/keys.hpp"
#include "parproof/detail/puzzle_view.hpp"

namespace parproof::detail {

/// The moves of a scored puzzle with their points. Any number of threads may call at once.
class Scorer {
 public:
  virtual ~Scorer() = default;

  [[nodiscard]] virtual int moves_left(Keys key) const = 0;

  /// Replaces `batch` and `points` by the successors of one state, in the puzzle's order.
  virtual void expand(Keys key, Batch& batch, std::vector<int>& points) const = 0;

  /// The most points of one move, or 0 without a move. Nearly all of a search's work is here.
  [[nodiscard]] virtual int best_points(Keys key) const = 0;
};

template <class P>
class PuzzleScorer final : public Scorer {
 public:
  using State = typename P::State;
  using Move = typename P::Move;

  PuzzleScorer(const PuzzleView<P>& view, Context& context) : view_(view), context_(context) {}

  [[nodiscard]] int moves_left(Keys key) const override {
    return view_.puzzle.moves_left(view_.codec.decode(key.data()));
  }

  void expand(Keys key, Batch& batch, std::vector<int>& points) const override {
    Batch::Writer writer(batch, view_.codec.words());
    points.clear();
    view_.puzzle.scored_successors(view_.codec.decode(key.data()),
                                   [&](const Move& /*move*/, const State& next, int gained) {
                                     view_.codec.encode(next, writer.append());
                                     points.push_back(gained);
                                   });
    writer.end_parent();
    context_.count_generated(points.size());
  }

  [[nodiscard]] int best_points(Keys key) const override {
    return run_fastest([&] {
      int best = INT_MIN;
      std::uint64_t count = 0;
      view_.puzzle.scored_successors(view_.codec.decode(key.data()),
                                     [&](const Move& /*move*/, const State& /*next*/, int gained) {
                                       best = std::max(best, gained);
                                       ++count;
                                     });
      context_.count_generated(count);
      return count == 0 ? 0 : best;
    });
  }

 private:
  const PuzzleView<P>& view_;
  Context& context_;
};

/// The moves of a line, each with the state before it. A choice is a move's place among the scored
/// successors or, in a level with chance, the line's only move's place among the choices.
template <class P>
auto follow_choices(const PuzzleView<P>& view, typename P::State state,
                    std::span<const std::uint32_t> choices) {
  std::vector<std::pair<typename P::State, typename P::Move>> line;
  for (std::uint32_t place : choices) {
    const typename P::State before = state;
    const auto take = [&](const typename P::Move& move, const typename P::State& next,
                          int /*points*/) {
      if (place-- != 0) return;
      line.emplace_back(before, move);
      state = next;
    };
    if (!view.abilities.has(Ability::chance)) {
      view.puzzle.scored_successors(before, take);
    } else if constexpr (declares<P, Ability::chance>) {
      view.puzzle.choices(before,
                          [&](const auto& move, int points) { take(move, before, points); });
    }
  }
  return line;
}

}  // namespace parproof::detail
