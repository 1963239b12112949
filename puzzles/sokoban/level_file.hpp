#pragma once

#include <optional>
#include <string>
#include <vector>

#include "board.hpp"
#include "parproof/adapter.hpp"

namespace parproof::sokoban {

/// One board of a collection, with what the text around it says.
struct Entry {
  std::string title{};
  /// With the usual characters, and the line of each.
  std::vector<std::string> rows{};
  std::vector<int> lines{};
  std::optional<InputError> error{};
  Metric metric = Metric::moves;
  std::vector<Note> notes{};
};

std::vector<Entry> read_collection(const Text& text);

/// Throws `InputError`.
Board board_of(const Entry& entry);

/// Throws `InputError`, or `UsageError` for line 0.
Metric read_metric(std::string_view text, int line);

std::string write_level(const Board& board, const Layout& layout, Metric metric);

}  // namespace parproof::sokoban
