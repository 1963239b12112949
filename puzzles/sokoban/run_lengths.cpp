#include "run_lengths.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "parproof/text.hpp"

namespace parproof::sokoban {

std::optional<std::string> expand_runs(std::string_view text, std::string_view letters,
                                       std::size_t most) {
  struct Group {
    std::size_t begin;
    std::size_t count;
  };
  std::string plain;
  std::vector<Group> open;
  std::size_t count = 0;
  for (const char letter : text) {
    if (letter >= '0' && letter <= '9') {
      count = std::min(most + 1, (10 * count) + (letter - '0'));
      if (count == 0) return std::nullopt;
      continue;
    }
    Group group{plain.size(), std::max<std::size_t>(1, std::exchange(count, 0))};
    if (letter == '(') {
      open.push_back(group);
      continue;
    }
    if (letter == ')' && !open.empty() && group.count == 1) {
      group = open.back();
      open.pop_back();
    } else if (letters.find(letter) != std::string_view::npos) {
      plain += letter;
    } else {
      return std::nullopt;
    }
    const std::size_t length = plain.size() - group.begin;
    if (group.begin + (length * group.count) > most) return std::nullopt;
    while (length != 0 && --group.count != 0) plain.append(plain, group.begin, length);
  }
  return count == 0 && open.empty() ? std::optional(plain) : std::nullopt;
}

std::optional<std::string> read_moves(std::string_view text) {
  constexpr std::size_t most_moves = 100'000;
  std::string joined;
  for (const std::string_view word : split_words(text)) joined += word;
  return expand_runs(joined, "lurdLURD", most_moves);
}

}  // namespace parproof::sokoban
