#include "puzzle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "drawing.hpp"
#include "level_file.hpp"
#include "parproof/errors.hpp"

namespace parproof::sokoban {

namespace {

constexpr std::string_view push_letters = "LURD";

bool holds_box(const Layout& layout, Square square) {
  return std::ranges::binary_search(layout.boxes, square);
}

}  // namespace

SokobanPuzzle::SokobanPuzzle(std::shared_ptr<const Board> board, Metric metric)
    : board_(std::move(board)),
      metric_(metric),
      to_goals_(*board_, board_->goals(), Assignment::Role::goals),
      square_bits_(static_cast<int>(std::bit_width(board_->size()))),
      key_words_((board_->start().boxes.size() / (64 / square_bits_)) + 1) {}

Abilities SokobanPuzzle::applicable() const {
  Abilities held = abilities;
  if (board_->has_strays())
    held = held & Abilities{Ability::packed, Ability::refuting, Ability::costed, Ability::two_costs,
                            Ability::compound};
  if (metric_ == Metric::pushes) return held.without(Ability::costed);
  // Where walks count, the pusher could have stood anywhere before a push, so a search from the
  // goal would have many times the states.
  held = held.without(Ability::reversible).without(Ability::two_ended);
  return metric_ == Metric::moves ? held.without(Ability::two_costs) : held;
}

Layout SokobanPuzzle::start() const {
  Layout layout = board_->start();
  make_scratch({}).set_anchor(layout);
  return layout;
}

std::vector<Layout> SokobanPuzzle::solved_states() const {
  std::vector<Layout> states;
  std::vector<bool> met(board_->size());
  Mover mover = make_scratch({});
  for (Square square = 0; square < board_->wall(); ++square) {
    if (met[square] || board_->is_goal(square)) continue;
    states.push_back({board_->goals(), square, square});
    for (const Square reached : mover.region(states.back())) met[reached] = true;
  }
  return states;
}

void SokobanPuzzle::pack(const Layout& state, Word* key) const {
  Word word = state.anchor;
  int used = square_bits_;
  for (const Square box : state.boxes) {
    if (used + square_bits_ > 64) {
      *key++ = std::exchange(word, 0);
      used = 0;
    }
    word |= Word{box} << used;
    used += square_bits_;
  }
  *key = word;
}

Layout SokobanPuzzle::unpack(const Word* key) const {
  const Word mask = (Word{1} << square_bits_) - 1;
  Layout state{board_->start().boxes};
  state.anchor = state.pusher = static_cast<Square>(*key & mask);
  int used = square_bits_;
  for (Square& box : state.boxes) {
    if (used + square_bits_ > 64) {
      ++key;
      used = 0;
    }
    box = static_cast<Square>((*key >> used) & mask);
    used += square_bits_;
  }
  return state;
}

std::string SokobanPuzzle::refutation(const Layout& state) const {
  if (board_->has_strays()) return "a box or a goal lies where the pusher can never come";
  for (const Square box : state.boxes) {
    if (!to_goals_.is_dead(box)) continue;
    return fmt::format("the box in row {}, column {} can never reach a goal",
                       (board_->place_of(box) / board_->columns()) + 1,
                       (board_->place_of(box) % board_->columns()) + 1);
  }
  return lower_bound(state) == INT_MAX ? "the boxes cannot each reach a goal of their own" : "";
}

std::string_view SokobanPuzzle::obstacle(const Layout& state, int direction) const {
  const Square ahead = board_->next(state.pusher, direction);
  if (ahead == board_->wall()) return "the way is blocked";
  const Square beyond = board_->next(ahead, direction);
  return holds_box(state, ahead) && (beyond == board_->wall() || holds_box(state, beyond))
             ? "the box is blocked"
             : "";
}

Step SokobanPuzzle::play(Layout& state, std::string_view text) const {
  const std::size_t letter = text.size() == 1
                                 ? std::min(direction_letters.find(text), push_letters.find(text))
                                 : std::string_view::npos;
  if (letter == std::string_view::npos)
    throw UnreadableMove("a move is one of l, u, r and d, or a capital for a push");
  const auto direction = static_cast<int>(letter);
  if (const std::string_view why = obstacle(state, direction); !why.empty())
    throw IllegalMove(std::string(why));
  const Square ahead = board_->next(state.pusher, direction);
  const bool pushes = holds_box(state, ahead);
  const MoveCost cost = cost_of(1, pushes ? 1 : 0);
  Step step{.move = {(pushes ? push_letters : direction_letters)[letter]}, .cost = cost.first};
  if (metric_ != Metric::moves && metric_ != Metric::pushes) step.second_cost = cost.second;
  const auto slide = [&](Square square) {
    step.slides.push_back({0, board_->place_of(square), direction % 2 * (direction - 2),
                           (1 - direction % 2) * (direction - 1)});
  };
  slide(std::exchange(state.pusher, ahead));
  if (pushes) {
    slide(ahead);
    *std::ranges::find(state.boxes, ahead) = board_->next(ahead, direction);
    std::ranges::sort(state.boxes);
  }
  if (metric_ != Metric::pushes) state.anchor = ahead;
  if (metric_ == Metric::pushes && pushes) make_scratch({}).set_anchor(state);
  return step;
}

std::vector<std::string> SokobanPuzzle::player_moves(const Layout& state) const {
  std::vector<std::string> moves;
  for (int direction = 0; direction < 4; ++direction) {
    if (!obstacle(state, direction).empty()) continue;
    moves.emplace_back(1, (holds_box(state, board_->next(state.pusher, direction))
                               ? push_letters
                               : direction_letters)[direction]);
  }
  return moves;
}

std::vector<std::string> SokobanPuzzle::moves_of(const Layout& state, const Push& push) const {
  std::vector<std::string> moves;
  for (const char letter :
       make_scratch({}).route(state, board_->next(push.box, opposite_of(push.direction))))
    moves.emplace_back(1, letter);
  moves.push_back(move_text(state, push));
  return moves;
}

std::string SokobanPuzzle::move_text(const Layout& /*state*/, const Push& push) {
  return {push_letters[push.direction]};
}

std::string SokobanPuzzle::level_text(const Layout& state) const {
  return write_level(*board_, state, metric_);
}

Picture SokobanPuzzle::picture(const Layout& state) const { return draw(*board_, state); }

Briefing SokobanPuzzle::briefing() { return brief(); }

}  // namespace parproof::sokoban
