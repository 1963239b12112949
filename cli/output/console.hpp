#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "formats/json.hpp"
#include "parproof/errors.hpp"
#include "parproof/picture.hpp"

namespace parproof::cli {

enum class Style : std::uint8_t { plain, bold, faint, good, warning, bad };

/// `file:line`, or just the file for line 0.
std::string place_text(std::string_view file, int line);

/// Standard output and error. Control characters in any text are shown, never obeyed, and colour
/// is used only on a terminal and without NO_COLOR. A failed write throws `OutputError`.
class Console {
 public:
  Console();

  void write(std::string_view text, Style style = Style::plain);
  void line(std::string_view text = {}, Style style = Style::plain);

  /// On a colour, in black or white, whichever is easier to read.
  void paint(std::string_view text, Colour background);

  void json(const workflow::Json& object);
  /// For an object that is too large to hold: a piece of its dumped text.
  void json_part(std::string_view text) { put(text); }

  /// For text that must keep its exact bytes, such as a patch. A terminal still gets it shown.
  void raw(std::string_view bytes);

  /// For a line that is meant as a command to CI, and has been escaped as one.
  void raw_line(std::string_view text) { put(std::string(text) + '\n'); }

  void flush();

  /// To standard error, as `subject: message`.
  void complain(std::string_view subject, std::string_view message);
  void complain(std::string_view file, const InputError& error);

  /// Says nothing if it would repeat the last complaint.
  void warn(std::string_view subject, std::string_view message);

  /// A line on a terminal's standard error that the next output replaces.
  void status(std::string_view text);

  /// From now on nothing is written.
  void mute();
  [[nodiscard]] const std::string& last_complaint() const { return last_complaint_; }

  [[nodiscard]] bool has_colour() const { return colour_; }
  [[nodiscard]] bool shows_status() const { return live_; }

 private:
  void put(std::string_view bytes);
  /// The next piece of a line, which neither a terminal nor a CI log will take for a command.
  std::string shown(std::string_view text);

  bool colour_;
  bool live_;
  bool status_shown_ = false;
  bool muted_ = false;
  std::string last_complaint_;
  std::string opening_;  // The first two characters of the line, after any blanks.
};

}  // namespace parproof::cli
