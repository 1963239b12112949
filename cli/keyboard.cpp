#include "keyboard.hpp"

#include <fmt/format.h>
#include <termios.h>
#include <unistd.h>

#include <iostream>

namespace parproof::cli {
namespace {

constexpr char escape_key = '\x1b';

/// While it lives, a terminal gives each key at once, and shows none.
class RawTerminal {
 public:
  RawTerminal() : is_terminal_(tcgetattr(STDIN_FILENO, &usual_) == 0) {
    termios raw = usual_;
    raw.c_lflag &= ~(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    if (is_terminal_) tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  }
  RawTerminal(const RawTerminal&) = delete;
  RawTerminal& operator=(const RawTerminal&) = delete;
  ~RawTerminal() {
    if (is_terminal_) tcsetattr(STDIN_FILENO, TCSANOW, &usual_);
  }

  [[nodiscard]] bool is_terminal() const { return is_terminal_; }
  [[nodiscard]] bool is_key(char key, int role) const {
    return is_terminal_ && static_cast<cc_t>(key) == usual_.c_cc[role];
  }

 private:
  termios usual_{};
  bool is_terminal_;
};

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
  const RawTerminal terminal;
  const auto echo = [&](std::string_view text) {
    if (terminal.is_terminal()) std::cout << text << std::flush;
  };

  for (char key = 0; std::cin.get(key) && !terminal.is_key(key, VEOF);) {
    if (key == '\n') {
      echo("\n");
      return line;
    }
    if (terminal.is_key(key, VERASE)) {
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
