#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "definition.hpp"
#include "parproof/text.hpp"

namespace parproof::tws {

bool begins_scramble(std::string_view keyword);

/// From the words of a scramble's first line.
std::string_view scramble_name(const std::vector<std::string_view>& words);

/// A file's lines as words, without its title and comments. Every function throws `InputError`.
class Statements {
 public:
  using Words = std::vector<std::string_view>;

  /// The text must outlive it.
  explicit Statements(const Text& text);

  [[nodiscard]] bool done() const { return rest_.empty(); }
  [[nodiscard]] std::string_view keyword() const;

  /// The first line of each scramble that is left, and of whatever stands in place of one.
  [[nodiscard]] std::vector<Line> scramble_lines() const;
  /// Goes forward to a line.
  void skip_to(int line);

  /// The number of the line that was taken last.
  [[nodiscard]] int line() const { return line_; }

  /// The next line, which must have so many words.
  Words take(std::size_t least = 1, std::size_t most = SIZE_MAX);
  [[nodiscard]] int number(std::string_view word, int least, int most) const;
  [[nodiscard]] const Set& set_named(const Definition& definition, std::string_view name) const;

  /// The body of a block, up to its `End`. Labels come back counted from 0 within their set, and a
  /// set that is left out is as in `unmentioned`.
  Pieces take_block(const Definition& definition, int first_label, Pieces unmentioned);

 private:
  /// Passes one line, and the comments after it.
  void advance();
  void skip_comments();

  std::span<const Line> rest_;
  int line_ = 1;
};

}  // namespace parproof::tws
