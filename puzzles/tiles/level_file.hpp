#pragma once

#include <optional>
#include <string>
#include <vector>

#include "parproof/toolkit/keyword_file.hpp"
#include "rules.hpp"

// The readers throw `InputError`, or `UsageError` for a goal from the command line.

namespace parproof::tiles {

constexpr std::string_view header = "tiles";

struct Design {
  Grid grid;
  Cells start;
  Cells goal;
  std::string id{};
};

/// A goal as it was asked for, before the board's size is known.
struct Goal {
  /// Its place in `goal_names`, or else its tiles. With neither, the board's form decides.
  std::optional<std::size_t> usual{};
  Cells tiles{};
  /// Where its rows were marked, how long they are.
  int columns = 0;
  int line = 0;
};

/// A file, with its goal set apart from its boards.
struct Layout {
  /// In a list each holds a board. Otherwise they hold one together.
  std::vector<Line> lines{};
  bool is_list = false;
  Goal goal{};
  std::vector<Remark> remarks{};
  bool heavy = false;
};

Recognition recognise_level(const Text& head);

Layout layout_of(const Text& text);
Goal read_goal(const toolkit::Setting& setting);

Design read_board(const Layout& layout);
Design read_instance(const Line& line, const Goal& goal);
std::string instance_name(const Line& line);

bool is_heavy(const toolkit::Setting& cost);

std::string write_level(const Design& design, bool heavy = false);

}  // namespace parproof::tiles
