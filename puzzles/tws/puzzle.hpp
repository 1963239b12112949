#pragma once

#include <algorithm>
#include <array>
#include <memory>

#include "drawing.hpp"
#include "level_file.hpp"
#include "notation.hpp"
#include "patterns.hpp"

namespace parproof::tws {

constexpr Abilities tws_abilities = {Ability::packed,   Ability::undoable,     Ability::reversible,
                                     Ability::refuting, Ability::permuting,    Ability::symmetric,
                                     Ability::bounded,  Ability::abstractable, Ability::pruned};

constexpr std::size_t any_words = 0;

/// A level whose states fit so many words. With `any_words` they are kept on the heap.
template <std::size_t Words>
class TwsPuzzle {
 public:
  using State = std::conditional_t<Words == any_words, std::vector<Word>, std::array<Word, Words>>;
  using Move = const Rules::Move*;
  static constexpr Abilities abilities = tws_abilities;

  TwsPuzzle(std::shared_ptr<const Rules> rules, std::shared_ptr<const Groups> groups,
            const Pieces& start)
      : rules_(std::move(rules)),
        groups_(std::move(groups)),
        start_(state_of(start)),
        goal_(state_of(rules_->definition().goal)) {}

  [[nodiscard]] Abilities applicable() const {
    Abilities held = abilities;
    // No move leads back to a start that is illegal itself.
    if (!rules_->is_legal(start_.data())) held = held.without(Ability::undoable);
    if (patterns().empty()) held = held.without(Ability::bounded).without(Ability::abstractable);
    if (!rules_->knows_needless_pairs()) held = held.without(Ability::pruned);
    if (!rules_->is_permuting()) held = held.without(Ability::permuting);
    return rules_->is_symmetric() ? held : held.without(Ability::symmetric);
  }

  [[nodiscard]] State start() const { return start_; }
  [[nodiscard]] bool solved(const State& state) const { return state == goal_; }
  void goals(const auto& emit) const { emit(goal_); }

  void successors(const State& state, const auto& emit) const {
    const Rules& rules = *rules_;
    if (Words == 1 && rules.has_shares()) {
      rules.apply_all(state[0], [&](const Rules::Move& move, Word next) {
        if (rules.is_legal(&next)) emit(&move, State{next});
      });
      return;
    }
    State next;
    for (const Rules::Move& move : rules.moves()) {
      next = state;
      rules.apply(move, state.data(), next.data());
      if (rules.is_legal(next.data())) emit(&move, next);
    }
  }

  [[nodiscard]] std::size_t key_words() const { return Words == 1 ? 1 : rules_->words(); }
  void pack(const State& state, Word* key) const { std::copy_n(state.begin(), key_words(), key); }

  [[nodiscard]] State unpack(const Word* key) const {
    State state = zeros();
    std::copy_n(key, key_words(), state.begin());
    return state;
  }

  [[nodiscard]] std::string refutation(const State& state) const {
    return solved(state) || rules_->is_legal(goal_.data()) ? ""
                                                           : "the goal is itself an illegal state";
  }

  [[nodiscard]] int lower_bound(const State& state) const {
    return groups_->lower_bound(state.data());
  }
  [[nodiscard]] Patterns patterns() const { return groups_->patterns(); }
  [[nodiscard]] bool skips(const State& /*state*/, Move last, Move move) const {
    return rules_->is_needless(*last, *move);
  }

  [[nodiscard]] Permutations permutations() const { return rules_->permutations(); }
  [[nodiscard]] Cells cells(const State& state) const {
    return rules_->points_of(pieces_of(state));
  }
  [[nodiscard]] State from_cells(const Cells& cells) const {
    return state_of(rules_->pieces_of(cells));
  }
  [[nodiscard]] Symmetries symmetries() const { return rules_->symmetries(); }

  Step play(State& state, std::string_view text) const {
    Pieces pieces = pieces_of(state);
    Step step = play_move(*rules_, pieces, text);
    state = state_of(pieces);
    return step;
  }

  static std::string move_text(const State& /*state*/, Move move) { return move->name; }
  [[nodiscard]] std::string state_text(const State& state) const {
    return pieces_text(rules_->definition(), pieces_of(state));
  }
  [[nodiscard]] std::string level_text(const State& state) const {
    return write_level(rules_->definition(), rules_->bases(), pieces_of(state));
  }
  [[nodiscard]] Picture picture(const State& state) const {
    return draw(rules_->definition(), pieces_of(state));
  }
  [[nodiscard]] Briefing briefing() const { return brief(rules_->definition()); }

 private:
  [[nodiscard]] State zeros() const {
    if constexpr (Words == any_words) {
      return State(rules_->words());
    } else {
      return {};
    }
  }

  [[nodiscard]] Pieces pieces_of(const State& state) const { return rules_->unpack(state.data()); }

  [[nodiscard]] State state_of(const Pieces& pieces) const {
    State state = zeros();
    rules_->pack(pieces, state.data());
    return state;
  }

  std::shared_ptr<const Rules> rules_;
  std::shared_ptr<const Groups> groups_;
  State start_;
  State goal_;
};

}  // namespace parproof::tws
