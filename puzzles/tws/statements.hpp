#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "definition.hpp"
#include "parproof/text.hpp"

namespace parproof::tws {

bool begins_scramble(std::string_view keyword);

/// A file's lines as words, without its title and comments. Every function throws `InputError`.
class Statements {
 public:
  using Words = std::vector<std::string_view>;

  explicit Statements(const Text& text);

  [[nodiscard]] bool done() const { return next_ == lines_.size(); }
  [[nodiscard]] std::string_view keyword() const;
  [[nodiscard]] std::size_t scrambles_left() const;

  /// The number of the line that was taken last.
  [[nodiscard]] int line() const { return next_ == 0 ? 1 : lines_[next_ - 1].number; }

  /// The next line, which must have so many words.
  Words take(std::size_t least = 1, std::size_t most = SIZE_MAX);
  [[nodiscard]] int number(std::string_view word, int least, int most) const;
  [[nodiscard]] const Set& set_named(const Definition& definition, std::string_view name) const;

  /// The body of a block, up to its `End`. Labels come back counted from 0 within their set, and a
  /// set that is left out is as in `unmentioned`.
  Pieces take_block(const Definition& definition, int first_label, Pieces unmentioned);

 private:
  std::vector<Line> lines_;
  std::size_t next_ = 0;
};

}  // namespace parproof::tws
