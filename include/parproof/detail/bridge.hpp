#pragma once

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "parproof/detail/descent.hpp"
#include "parproof/detail/instructions.hpp"
#include "parproof/detail/playout.hpp"
#include "parproof/detail/puzzle_view.hpp"
#include "parproof/detail/scorer.hpp"
#include "parproof/detail/space.hpp"

namespace parproof::detail {

/// Writes `Space` for any puzzle, with the puzzle's moves inlined in each batch's loop.
template <Puzzle P>
class Bridge final : public Space {
 public:
  using State = typename P::State;
  using Move = typename P::Move;

  /// The puzzle and the context must outlive the bridge.
  Bridge(const P& puzzle, State start, Context& context)
      : view_(puzzle, context), start_(std::move(start)), context_(context) {}

  [[nodiscard]] Abilities abilities() const override { return view_.abilities; }
  [[nodiscard]] std::size_t key_words() const override { return view_.codec.words(); }
  [[nodiscard]] Key start() const override { return encode(start_); }

  [[nodiscard]] std::string refutation() const override {
    if constexpr (declares<P, Ability::refuting>) {
      if (view_.abilities.has(Ability::refuting)) {
        std::string reason = view_.puzzle.refutation(start_);
        if (!reason.empty()) return reason;
      }
    }
    return view_.failed(start_) ? "play is already lost at the start" : "";
  }

  void expand(Direction direction, Keys keys, Batch& batch) const override {
    const P& puzzle = view_.puzzle;
    if (direction == Direction::forward || view_.abilities.has(Ability::undoable)) {
      fill(keys, batch, [&](const State& state, const auto& emit) {
        puzzle.successors(state, [&](const Move& /*move*/, const State& next) { emit(next); });
      });
    } else if constexpr (requires { puzzle.predecessors(start_, AnyCallback{}); }) {
      fill(keys, batch,
           [&](const State& state, const auto& emit) { puzzle.predecessors(state, emit); });
    } else {
      lacks("predecessors");
    }
  }

  [[nodiscard]] std::optional<std::size_t> find_solved(Keys keys) const override {
    for (std::size_t word = 0; word < keys.size(); word += key_words()) {
      if (view_.puzzle.solved(view_.codec.decode(&keys[word]))) return word / key_words();
    }
    return std::nullopt;
  }

  void classify(Keys keys, std::span<StateKind> kinds) const override {
    for (std::size_t index = 0; index * key_words() < keys.size(); ++index) {
      const State& state = view_.codec.decode(&keys[index * key_words()]);
      kinds[index] = view_.puzzle.solved(state) ? StateKind::solution
                     : view_.failed(state)      ? StateKind::failure
                                                : StateKind::normal;
    }
  }

  [[nodiscard]] State state_at(Keys key) const { return view_.codec.decode(key.data()); }

  [[nodiscard]] Key encode(const State& state) const {
    Key key;
    view_.append_key(state, key);
    return key;
  }

  [[nodiscard]] std::vector<Word> goals() const override {
    if constexpr (declares<P, Ability::reversible>) {
      std::vector<Word> keys;
      view_.puzzle.goals([&](const State& goal) { view_.append_key(goal, keys); });
      return keys;
    }
    lacks("goal states");
  }

  void lower_bounds(Keys keys, std::span<int> bounds) const override {
    rate(keys, bounds, [&](const State& state) { return view_.lower_bound(state); });
  }

  void estimates(Keys keys, std::span<int> values) const override {
    rate(keys, values, [&](const State& state) { return view_.estimate(state); });
  }

  [[nodiscard]] std::unique_ptr<Descent> descent(TranspositionTable* table,
                                                 bool pruning) const override {
    return std::make_unique<PuzzleDescent<P>>(view_, context_, table, pruning);
  }

  [[nodiscard]] Covers covers() const override {
    if constexpr (declares<P, Ability::covering>) return view_.puzzle.covers(start_);
    lacks("covers");
  }

  [[nodiscard]] Permutations permutations() const override {
    if constexpr (declares<P, Ability::permuting>) return view_.puzzle.permutations();
    lacks("permutations");
  }

  [[nodiscard]] Cells cells_of(Keys key) const override {
    if constexpr (requires { Cells(view_.puzzle.cells(start_)); }) {
      return view_.puzzle.cells(view_.codec.decode(key.data()));
    }
    lacks("cells");
  }

  [[nodiscard]] Key key_of(const Cells& cells) const override {
    if constexpr (declares<P, Ability::permuting>) return encode(view_.puzzle.from_cells(cells));
    lacks("cells");
  }

  [[nodiscard]] Patterns patterns() const override {
    if constexpr (declares<P, Ability::abstractable>) {
      if (view_.abilities.has(Ability::abstractable)) return view_.puzzle.patterns();
    }
    return {};
  }

  [[nodiscard]] Symmetries symmetries() const override {
    if constexpr (declares<P, Ability::symmetric>) return view_.puzzle.symmetries();
    lacks("symmetries");
  }

  [[nodiscard]] std::unique_ptr<Scorer> scorer() const override {
    if constexpr (declares<P, Ability::scored>) {
      return std::make_unique<PuzzleScorer<P>>(view_, context_);
    }
    lacks("points");
  }

  [[nodiscard]] std::unique_ptr<Playout> playout() const override {
    if constexpr (declares<P, Ability::chance>) {
      return std::make_unique<PuzzlePlayout<P>>(view_.puzzle, start_);
    }
    return nullptr;
  }

  void outcomes([[maybe_unused]] Keys key, std::vector<Word>& next,
                std::vector<double>& chances) const override {
    next.clear();
    chances.clear();
    if constexpr (declares<P, Ability::stochastic>) {
      const State state = state_at(key);
      view_.puzzle.successors(state, [&](const Move& move, const State& after) {
        view_.append_key(after, next);
        chances.push_back(view_.puzzle.probability(state, move));
      });
    } else {
      lacks("probabilities");
    }
  }

  [[nodiscard]] Standing standing([[maybe_unused]] Keys key) const override {
    if constexpr (declares<P, Ability::stochastic>) return view_.puzzle.standing(state_at(key));
    lacks("players");
  }

  [[nodiscard]] std::vector<std::string> texts_of(
      [[maybe_unused]] std::span<const std::uint32_t> choices) const override {
    if constexpr (Playable<P> && declares<P, Ability::scored>) {
      std::vector<std::string> texts;
      for (const auto& [state, move] : follow_choices(view_, start_, choices)) {
        texts.push_back(view_.puzzle.move_text(state, move));
      }
      return texts;
    }
    lacks("notation");
  }

  [[nodiscard]] std::vector<Move> moves_of(std::span<const std::uint32_t> choices) const {
    std::vector<Move> moves;
    for (const auto& [state, move] : follow_choices(view_, start_, choices)) moves.push_back(move);
    return moves;
  }

  [[nodiscard]] std::vector<std::string> texts_along(const Trail& trail) const override {
    if constexpr (Playable<P>) {
      std::vector<std::string> texts;
      replay(trail, [&](const State& state, const Move& move) {
        texts.push_back(view_.puzzle.move_text(state, move));
      });
      return texts;
    }
    lacks("notation");
  }

  [[nodiscard]] Trail trail_of(std::span<const std::string> moves) const override {
    if constexpr (Playable<P>) {
      State state = start_;
      Trail trail = start();
      for (const std::string& move : moves) {
        view_.puzzle.play(state, move);
        view_.append_key(state, trail);
      }
      return trail;
    }
    lacks("notation");
  }

  /// The moves of a solution. Throws `std::logic_error` if the trail is not one.
  [[nodiscard]] std::vector<Move> moves_along(const Trail& trail) const {
    std::vector<Move> moves;
    replay(trail, [&](const State& /*state*/, const Move& move) { moves.push_back(move); });
    return moves;
  }

 private:
  [[noreturn]] static void lacks(const std::string& what) {
    throw std::logic_error("a search asked for " + what + ", which the puzzle does not offer");
  }

  template <class Neighbours>
  void fill(Keys keys, Batch& batch, const Neighbours& neighbours) const {
    run_fastest([&] {
      Batch::Writer writer(batch, key_words(), &context_);
      for (std::size_t word = 0; word < keys.size(); word += key_words()) {
        neighbours(view_.codec.decode(&keys[word]), [&](const State& next) {
          if (!view_.failed(next) || batch.keeps_failures)
            view_.codec.encode(next, writer.append());
        });
        writer.end_parent();
      }
    });
  }

  template <class Rating>
  void rate(Keys keys, std::span<int> values, const Rating& rating) const {
    run_fastest([&] {
      for (std::size_t index = 0; index * key_words() < keys.size(); ++index) {
        values[index] = rating(view_.codec.decode(&keys[index * key_words()]));
      }
    });
  }

  /// Walks from the real start by legal moves only, so a faulty search cannot pass.
  template <class Visit>
  void replay(const Trail& trail, const Visit& visit) const {
    State state = start_;
    for (std::size_t word = key_words(); word < trail.size(); word += key_words()) {
      const auto successors = list_successors(view_.puzzle, state);
      const auto taken = std::ranges::find_if(successors, [&](const auto& successor) {
        if constexpr (declares<P, Ability::packed>) {
          return std::ranges::equal(encode(successor.second), Keys(&trail[word], key_words()));
        } else {
          return successor.second == view_.codec.decode(&trail[word]);
        }
      });
      if (taken == successors.end()) throw std::logic_error("a solution has an impossible step");
      visit(state, taken->first);
      state = taken->second;
    }
    if (!view_.puzzle.solved(state)) throw std::logic_error("a solution does not reach the goal");
  }

  PuzzleView<P> view_;
  State start_;
  Context& context_;
};

}  // namespace parproof::detail
