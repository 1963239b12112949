#include "puzzle.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::pancakes {

PancakePuzzle::PancakePuzzle(Design design)
    : design_(std::move(design)),
      size_(static_cast<int>(design_.stack.size())),
      bits_(static_cast<int>(std::bit_width(design_.stack.size() - 1))),
      charges_(size_ + 1) {
  for (int one = 0; one <= size_; ++one) {
    for (int other = 0; other <= size_; ++other)
      charges_[one][other] =
          static_cast<std::uint8_t>(std::abs(one - other) > 1 ? charge_for(one, other) : 0);
  }
  std::iota(goal_.stack.begin(), goal_.stack.begin() + size_ + 1, 0);
}

int PancakePuzzle::charge_for(int one, int other) const {
  const int smaller = std::min(one, other);
  return smaller < design_.ignored ? 0 : design_.heavy ? smaller + 1 : 1;
}

int PancakePuzzle::parted(const State& from, const State& to) const {
  std::array<int, most_pancakes + 1> places;
  for (int place = 0; place <= size_; ++place) places[to.stack[place]] = place;
  int charges = 0;
  for (int place = 0; place < size_; ++place) {
    const int upper = from.stack[place];
    const int lower = from.stack[place + 1];
    if (std::abs(places[upper] - places[lower]) > 1) charges += charge_for(upper, lower);
  }
  return charges;
}

void PancakePuzzle::finish(State& state) const {
  state.stack[size_] = static_cast<std::uint8_t>(size_);
  for (int place = 0; place < size_; ++place)
    state.gaps += charges_[state.stack[place]][state.stack[place + 1]];
}

PancakePuzzle::State PancakePuzzle::state_of(const Cells& stack) const {
  State state;
  std::ranges::copy(stack, state.stack.begin());
  finish(state);
  return state;
}

void PancakePuzzle::pack(const State& state, Word* key) const {
  for (int place = 0; place < size_; ++key) {
    Word word = 0;
    for (int used = 0; used + bits_ <= 64 && place < size_; used += bits_)
      word |= Word{state.stack[place++]} << used;
    *key = word;
  }
}

PancakePuzzle::State PancakePuzzle::unpack(const Word* key) const {
  State state;
  for (int place = 0; place < size_; ++key) {
    for (int used = 0; used + bits_ <= 64 && place < size_; used += bits_)
      state.stack[place++] = (*key >> used) & ((1U << bits_) - 1);
  }
  finish(state);
  return state;
}

Step PancakePuzzle::play(State& state, std::string_view text) const {
  const std::optional<int> count = parse_integer(text);
  if (!count) throw UnreadableMove("a move is the number of pancakes to flip");
  if (*count < 2 || *count > size_)
    throw IllegalMove(fmt::format("a flip takes from 2 to {} pancakes", size_));
  Step step{.move = std::to_string(*count), .cost = cost(state, *count)};
  for (int place = 0; place < *count; ++place)
    step.slides.push_back({0, place, 0, *count - 1 - (2 * place)});
  apply(state, *count);
  return step;
}

std::string PancakePuzzle::state_text(const State& state) const {
  std::string text;
  for (int place = 0; place < size_; ++place)
    text += fmt::format("{}{}", place == 0 ? "" : " ", state.stack[place] + design_.first_number);
  return text;
}

std::string PancakePuzzle::level_text(const State& state) const {
  return fmt::format("pancakes\n{}{}\n", design_.heavy ? "cost heavy\n" : "", state_text(state));
}

Picture PancakePuzzle::picture(const State& state) const {
  Picture picture{.columns = size_, .caption = "the top is on the left"};
  for (const int pancake : cells(state)) {
    const auto shade = [&](double light, double dark) {
      return static_cast<std::uint8_t>(std::lerp(light, dark, pancake / (size_ - 1.0)));
    };
    picture.tiles.push_back({std::to_string(pancake + design_.first_number),
                             Colour{shade(250, 122), shade(222, 66), shade(150, 20)}});
  }
  return picture;
}

Briefing PancakePuzzle::briefing() const {
  Briefing briefing{.goal = "Flip the top of the stack until the pancakes lie in this order.",
                    .target = picture(goal_)};
  if (design_.heavy)
    briefing.rules.emplace_back("A flip costs the size of the lowest pancake that it turns.");
  return briefing;
}

}  // namespace parproof::pancakes
