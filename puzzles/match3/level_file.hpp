#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>

#include "parproof/adapter.hpp"
#include "rules.hpp"

namespace parproof::match3 {

constexpr std::string_view header = "match3";

/// A level has one of these at most.
struct Target {
  std::optional<int> score{};
  std::optional<Cube> cube{};

  [[nodiscard]] bool is_set() const { return score || cube; }
};

struct Design {
  int size = 0;
  Setup setup{};
  Board board{};
  /// None for a target with no limit.
  std::optional<int> moves{};
  Target target{};
};

struct LevelFile {
  Design design;
  int moves_line = 0;
};

/// The options of `settings` override the file. Throws `InputError`, or `UsageError` for an option.
LevelFile read_level(const Text& text, const Settings& settings);

std::string write_level(const Design& design);
std::string describe(const Design& design);

// The parts of a level. Each throws `InputError`.

/// The size and the cubes. A line may hold several rows, joined by `/`.
std::pair<int, Board> read_board(std::span<const Line> lines);
int checked_size(int size, int line);
/// In lower case.
std::string checked_queue(std::string_view letters, int line);

}  // namespace parproof::match3
