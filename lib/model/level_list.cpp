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

std::vector<Level> LevelIndex::read_all() const {
  std::vector<Level> levels;
  levels.reserve(count);
  for (std::size_t place = 0; place < count; ++place) levels.push_back(level(place));
  return levels;
}

LevelIndex index_of_levels(std::vector<Level> levels) {
  const auto kept = std::make_shared<const std::vector<Level>>(std::move(levels));
  return {kept->size(), [kept](std::size_t place) { return (*kept)[place]; },
          [kept](std::size_t place) { return (*kept)[place].id; }};
}

LevelIndex index_each(const Text& text, std::vector<Line> lines,
                      std::function<Level(const Line&)> read,
                      std::function<std::string(const Line&)> id) {
  if (lines.empty()) throw InputError(1, "the file holds no level");
  toolkit::check_level_count(lines.size());
  const auto kept =
      std::make_shared<const std::pair<Text, std::vector<Line>>>(text, std::move(lines));
  LevelIndex index{kept->second.size()};
  index.level = [kept, read = std::move(read)](std::size_t place) {
    const Line& line = kept->second[place];
    Level level;
    try {
      level = read(line);
    } catch (const InputError& error) {
      level.error = error;
    }
    level.line = line.number;
    return level;
  };
  if (id)
    index.id = [kept, id = std::move(id)](std::size_t place) { return id(kept->second[place]); };
  return index;
}

std::vector<Level> read_each(std::span<const Line> lines,
                             const std::function<Level(const Line&)>& read) {
  return index_each(Text(""), {lines.begin(), lines.end()}, read).read_all();
}

}  // namespace parproof
