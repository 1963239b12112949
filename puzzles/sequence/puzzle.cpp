#include "puzzle.hpp"

#include <fmt/format.h>

#include "drawing.hpp"
#include "level_file.hpp"
#include "notation.hpp"

namespace parproof::sequence {

SequencePuzzle::SequencePuzzle(const Design& design)
    : rules_(design.rules),
      start_(design.start),
      goal_(rules_.goal()),
      steps_(rules_),
      packing_(rules_),
      distance_(rules_) {}

Abilities SequencePuzzle::applicable() const {
  // After any step, the train's tail can lead it back to the square that it left. So only a start
  // can be without a step, and other levels need not test every position.
  const Abilities held = failed(start_) ? abilities : abilities.without(Ability::failing);
  if (rules_.metric == Metric::steps) return held;
  // Undoing a drag may leave pieces behind anywhere on its way, so with 16 squares the goal alone
  // has millions of predecessors.
  const bool is_small = !rules_.perimeter && rules_.rows * rules_.columns <= 12;
  return (is_small ? held : held.without(Ability::reversible)).without(Ability::bounded);
}

void SequencePuzzle::for_each_drag(const State& state, Drags& drags, bool forward,
                                   const std::function<void(Move, const State&)>& emit) const {
  steps_.for_each_train(state, [&](Grip grip, int /*length*/) {
    drags.trace(state, grip, forward,
                [&](std::size_t index, const State& end) { emit({grip, index}, end); });
  });
}

Step SequencePuzzle::play(State& state, std::string_view text) const {
  const Drag drag = parse_drag(rules_, text);
  const int steps = static_cast<int>(drag.route.size());
  State next = state;
  std::vector<Slide> slides;
  for (int step = 0; step < steps; ++step) {
    const auto direction = static_cast<int>(direction_letters.find(drag.route[step]));
    try {
      const State before = std::exchange(next, rules_.after_step(next, drag.grip, direction));
      add_slides(rules_, state, before, next, slides);
    } catch (const IllegalMove& illegal) {
      if (steps == 1) throw;
      throw IllegalMove(fmt::format("at its step {}, {}", step + 1, illegal.what()));
    }
  }
  state = next;
  return {.move = drag_text(drag),
          .length = rules_.metric == Metric::steps ? steps : 1,
          .slides = std::move(slides)};
}

std::string SequencePuzzle::move_text(const State& state, const Move& move) const {
  if (rules_.metric == Metric::steps) {
    return drag_text({move.grip, std::string(1, direction_letters[move.choice])});
  }
  if (!move.route.empty()) return drag_text({move.grip, move.route});
  Drags drags(rules_, steps_, packing_);
  drags.trace(state, move.grip, true, [](std::size_t /*index*/, const State& /*end*/) {});
  return drag_text({move.grip, drags.route_to(move.choice)});
}

std::vector<std::string> SequencePuzzle::twins_of(const State& /*state*/,
                                                  std::string_view text) const {
  if (rules_.metric == Metric::steps) return {};
  return {drag_text({parse_drag(rules_, text).grip, "*"})};
}

std::string SequencePuzzle::state_text(const State& state) const {
  return board_text(rules_, state, rules_.margin(), '/');
}

std::string SequencePuzzle::level_text(const State& state) const {
  return write_level(rules_, state);
}

Picture SequencePuzzle::picture(const State& state) const { return draw(rules_, state); }

Briefing SequencePuzzle::briefing() const { return brief(rules_); }

}  // namespace parproof::sequence
