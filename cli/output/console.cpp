#include "output/console.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "formats/markup.hpp"
#include "input/files.hpp"
#include "parproof/text.hpp"
#include "terminal.hpp"

namespace parproof::cli {
namespace {

using workflow::printable;

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

/// `mpirun` gives its ranks a terminal of its own, wherever their output really goes.
bool is_users_terminal(std::FILE* stream) {
  return detail::is_terminal(stream) && variable("TERM") != "dumb" &&
         variable("OMPI_COMM_WORLD_RANK").empty() && variable("PMIX_RANK").empty() &&
         variable("PMI_RANK").empty();
}

[[noreturn]] void fail_to_write() {
  throw workflow::OutputError("the output cannot be written: " +
                              std::generic_category().message(errno));
}

}  // namespace

std::string place_text(std::string_view file, int line) {
  return line > 0 ? fmt::format("{}:{}", file, line) : std::string(file);
}

Console::Console()
    : colour_(is_users_terminal(stdout) && variable("NO_COLOR").empty()),
      live_(is_users_terminal(stderr)) {}

void Console::mute() {
  muted_ = true;
  live_ = false;
}

void Console::put(std::string_view bytes) {
  if (muted_) return;
  if (status_shown_) status("");
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size()) fail_to_write();
}

std::string Console::shown(std::string_view text) {
  std::string safe = workflow::log_text(text);
  if (opening_ == ":" && safe.starts_with(':')) safe.replace(0, 1, "\\x3a");
  if (opening_.size() < 2)
    opening_ += opening_.empty() ? trim(safe).substr(0, 2) : safe.substr(0, 1);
  return safe;
}

void Console::write(std::string_view text, Style style) {
  constexpr std::array codes = {"", "1", "2", "1;32", "1;33", "1;31"};
  put(colour_ && style != Style::plain
          ? fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(style)), shown(text))
          : shown(text));
}

void Console::line(std::string_view text, Style style) {
  write(text, style);
  put("\n");
  opening_.clear();
}

void Console::paint(std::string_view text, Colour background) {
  if (!colour_) {
    write(text);
    return;
  }
  const auto [red, green, blue] = background;
  const int ink = (3 * red) + (6 * green) + blue > 1350 ? 0 : 255;
  put(fmt::format("\x1b[48;2;{0};{1};{2};38;2;{3};{3};{3}m{4}\x1b[0m", red, green, blue, ink,
                  printable(text)));
}

void Console::json(const workflow::Json& object) { put(object.dump() + '\n'); }

void Console::raw(std::string_view bytes) {
  if (!detail::is_terminal(stdout)) {
    put(bytes);
    return;
  }
  while (!bytes.empty()) {
    const std::string_view text = bytes.substr(0, bytes.find('\n'));
    line(text.ends_with('\r') ? text.substr(0, text.size() - 1) : text);
    bytes.remove_prefix(std::min(bytes.size(), text.size() + 1));
  }
}

void Console::flush() {
  if (status_shown_) status("");
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) fail_to_write();
}

void Console::complain(std::string_view subject, std::string_view message) {
  last_complaint_ = workflow::log_text(fmt::format("{}: {}", subject, message));
  if (muted_) return;
  if (status_shown_) status("");
  std::fflush(stdout);
  std::fputs((last_complaint_ + '\n').c_str(), stderr);
}

void Console::warn(std::string_view subject, std::string_view message) {
  const std::string warning = fmt::format("warning: {}", message);
  if (workflow::log_text(fmt::format("{}: {}", subject, warning)) != last_complaint_)
    complain(subject, warning);
}

void Console::complain(std::string_view file, const InputError& error) {
  complain(place_text(file, error.line()), error.what());
}

void Console::status(std::string_view text) {
  if (!live_ || (text.empty() && !status_shown_)) return;
  const std::size_t columns = detail::terminal_width(stderr);
  const std::size_t width = columns > 1 ? columns - 1 : 119;
  std::fputs(fmt::format("\r{:.{}}\x1b[K", printable(text), width).c_str(), stderr);
  status_shown_ = !text.empty();
}

}  // namespace parproof::cli
