#include "support/exercise.hpp"

#include <algorithm>
#include <stdexcept>

#include "formats/patch.hpp"
#include "input/load.hpp"
#include "packs/pack.hpp"
#include "parproof/solve.hpp"

namespace parproof::tests {
namespace {

/// Larger boards may have millions of moves.
bool is_small(const Position& position) { return position.state_text().size() < 80; }

void exercise_moves(Position& game, const std::vector<std::string>& moves) {
  for (const std::string& move : moves) {
    const std::string before = game.state_text();
    try {
      game.play(move);
    } catch (const IllegalMove&) {
      require(game.state_text() == before, "an illegal move changes nothing");
    }
  }
  const Picture picture = game.picture();
  require(picture.columns > 0 && picture.tiles.size() % picture.columns == 0, "rows are whole");
}

void exercise_start(const Adapter& adapter, const Position& start, bool searches) {
  const Level again = adapter.read(Text(start.level_text()), {}).at(0);
  require(!again.error && again.start()->state_text() == start.state_text(),
          "a level that was written reads the same");
  if (!searches || !is_small(start)) return;
  solve(start, {.threads = 1,
                .time_limit = std::chrono::milliseconds(20),
                .node_limit = 20,
                .memory_limit = std::size_t{64} << 20,
                .samples = 2});
}

/// Moves the options out of the lines.
Settings settings_in(const Adapter& adapter, const Text& tail, std::vector<std::string>& moves) {
  Settings settings;
  for (const Line& line : tail.lines()) {
    const std::string_view key = line.raw.substr(0, line.raw.find('='));
    // A definition is a path, and no file may be opened here.
    if (key != line.raw && key != "definition" &&
        std::ranges::count(adapter.info().options, key, &Choice::name) != 0) {
      settings.options[std::string(key)] = line.raw.substr(key.size() + 1);
    } else {
      for (std::string& move : workflow::split_moves(line.raw, adapter))
        moves.push_back(std::move(move));
    }
  }
  return settings;
}

}  // namespace

void require(bool holds, std::string_view promise) {
  if (!holds) throw std::logic_error("broken promise: " + std::string(promise));
}

bool exercise_level(const Adapter& adapter, std::string_view bytes) {
  const std::string_view file = bytes.substr(0, bytes.find(end_of_level));
  std::vector<std::string> moves;
  const Settings settings = settings_in(
      adapter, Text::glimpse(bytes.substr(std::min(bytes.size(), file.size() + 1))), moves);
  std::ignore = adapter.recognise(Text::glimpse(file));
  std::vector<Level> levels;
  try {
    levels = adapter.read(Text(std::string(file)), settings);
  } catch (const InputError&) {
    return false;
  } catch (const UsageError&) {
    require(!settings.options.empty(), "only an option is bad usage");
    return false;
  }
  require(!levels.empty(), "a file has a level or an error");
  std::erase_if(levels, [](const Level& level) { return level.error.has_value(); });
  for (const Level& level : std::span(levels).first(std::min<std::size_t>(levels.size(), 2))) {
    const std::unique_ptr<Position> game = level.start();
    exercise_start(adapter, *game, bytes.size() % 8 == 0);
    exercise_moves(*game, moves);
    std::ignore = adapter.with_note(Text(std::string(file)), level, {});
  }
  return !levels.empty();
}

std::string sample_exercise(const Adapter& adapter, Random& random) {
  std::string bytes = adapter.sample_level(random);
  const std::unique_ptr<Position> game = adapter.read(Text(bytes), {}).at(0).start();
  bytes += end_of_level;
  for (int turn = 0; turn < 3 && !game->solved() && !game->moves().empty(); ++turn)
    bytes += game->play(random.pick(game->moves())).move + ";";
  return bytes + "\n";
}

void exercise_pack(std::string_view bytes) {
  using namespace workflow;
  looks_like_pack(Text::glimpse(bytes));
  std::optional<Pack> pack;
  try {
    pack = read_pack(Text(std::string(bytes)));
  } catch (const InputError&) {
    return;
  }
  constexpr Thresholds scores = {7, 80, 900};
  std::vector<Rescoring> changes;
  for (const PackEntry& entry : pack->entries) {
    split_selector(entry.name);
    if (entry.fault.empty()) changes.push_back({&entry, scores});
  }
  const Pack again = read_pack(Text(rescored(*pack, changes)));
  unified_diff("pack.txt", bytes, again.text.bytes());
  for (const Rescoring& change : changes) {
    const auto entry = std::ranges::find(again.entries, change.entry->line, &PackEntry::line);
    require(entry != again.entries.end() && entry->name == change.entry->name &&
                entry->thresholds() == scores,
            "new scores are read back for the same level");
  }
}

}  // namespace parproof::tests
