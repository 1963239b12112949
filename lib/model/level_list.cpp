#include <fmt/format.h>

#include "parproof/adapter.hpp"
#include "parproof/toolkit/keyword_file.hpp"

namespace parproof {

void toolkit::check_level_count(std::size_t count) {
  constexpr std::size_t most_levels = 100'000;
  if (count > most_levels)
    throw InputError(0, fmt::format("the file has more than {} levels; split it", most_levels));
}

std::vector<Line> lines_below_header(const Text& text, std::string_view word) {
  return toolkit::split_at_header(text, word).body;
}

std::vector<Level> read_each(std::span<const Line> lines,
                             const std::function<Level(const Line&)>& read) {
  if (lines.empty()) throw InputError(1, "the file holds no level");
  toolkit::check_level_count(lines.size());
  std::vector<Level> levels(lines.size());
  for (std::size_t index = 0; index < lines.size(); ++index) {
    try {
      levels[index] = read(lines[index]);
    } catch (const InputError& error) {
      levels[index].error = error;
    }
    levels[index].line = lines[index].number;
  }
  return levels;
}

}  // namespace parproof
