#include "keyboard.hpp"

#include <fmt/format.h>

#include <iostream>

#include "terminal.hpp"

namespace parproof::cli {
namespace {

constexpr char escape_key = '\x1b';

/// Takes the rest of a key's escape sequence, whose last letter is A to D for an arrow.
std::size_t take_arrow() {
  if (std::cin.peek() != '[' && std::cin.peek() != 'O') return SIZE_MAX;
  std::cin.ignore();
  char last = 0;
  while (std::cin.get(last) && last >= '0' && last <= ';') {
  }
  return static_cast<std::size_t>(last - 'A');
}

}  // namespace

std::optional<std::string> read_line(std::span<const std::string_view> arrow_moves) {
  std::string line;
  if (arrow_moves.empty()) return std::getline(std::cin, line) ? std::optional(line) : std::nullopt;
  const detail::RawTerminal terminal;
  const auto echo = [&](std::string_view text) {
    if (terminal.is_terminal()) std::cout << text << std::flush;
  };

  for (char key = 0; std::cin.get(key) && !terminal.ends_input(key);) {
    if (key == '\n') {
      echo("\n");
      return line;
    }
    if (terminal.erases(key)) {
      if (line.empty()) continue;
      line.pop_back();
      echo("\b \b");
    } else if (key != escape_key) {
      line += key;
      echo({&key, 1});
    } else if (const std::size_t arrow = take_arrow(); arrow < arrow_moves.size()) {
      line += fmt::format(" {} ", arrow_moves[arrow]);
      echo(fmt::format("{}\n", arrow_moves[arrow]));
      if (terminal.is_terminal()) return line;
    }
  }
  return line.empty() ? std::nullopt : std::optional(line);
}

}  // namespace parproof::cli
