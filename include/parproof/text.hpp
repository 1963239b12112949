#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace parproof {

/// A line with something on it. Both views point into the bytes of its `Text`.
struct Line {
  int number = 0;         ///< Counted from 1, blank lines included.
  std::string_view text;  ///< Without the blanks around it, or a spreadsheet's padding and quotes.
  std::string_view raw;   ///< As written, without the line end.
};

/// The one reader for all file formats. Line ends, a byte-order mark, blanks around a line and
/// blank lines make no difference to `lines()`. Copies share the bytes, so views stay valid.
class Text {
 public:
  static constexpr std::size_t most_bytes = std::size_t{16} << 20;
  static constexpr int most_lines = 1'000'000;
  static constexpr std::size_t most_line_bytes = std::size_t{1} << 20;
  static constexpr std::size_t glimpse_bytes = 8192;

  /// Throws `InputError` unless the bytes are UTF-8 and within the limits above.
  explicit Text(std::string bytes);

  /// The first bytes of a file, unchecked: enough to recognise a header, not to be read.
  static Text glimpse(std::string_view bytes);

  [[nodiscard]] std::span<const Line> lines() const { return lines_; }
  [[nodiscard]] const std::string& bytes() const { return *bytes_; }
  [[nodiscard]] bool has_byte_order_mark() const;

  /// Where a view that came from one of the lines starts in `bytes()`.
  [[nodiscard]] std::size_t offset_of(std::string_view part) const;

  /// The line end that the file uses first, or "\n" when it has none.
  [[nodiscard]] std::string_view line_end() const;

  /// `bytes()` followed by one more line, in the file's own style of line ends.
  [[nodiscard]] std::string with_line(std::string_view line) const;

 private:
  Text() = default;
  void split();

  std::shared_ptr<const std::string> bytes_;
  std::vector<Line> lines_;
};

/// Removes blanks from both ends: tabs and spaces, also non-breaking, thin or invisible ones.
std::string_view trim(std::string_view text);

/// Splits at runs of blanks and of the characters in `separators`.
std::vector<std::string_view> split_words(std::string_view text, std::string_view separators = {});

/// The pieces between one separator and the next, as they are, and empty ones too.
std::vector<std::string_view> split_at(std::string_view text, char separator);

/// From the start of one view to the end of a later one in the same text.
std::string_view spanning(std::string_view first, std::string_view last);

/// Splits a row at its commas or, with none, its semicolons or, with none, its tabs. Fields are
/// trimmed and unquoted, and empty ones are kept.
std::vector<std::string_view> split_fields(std::string_view text);

/// Compares without regard to the case of ASCII letters.
bool same_word(std::string_view left, std::string_view right);

/// The place of the first of `names` that is the same word.
std::optional<std::size_t> find_word(std::span<const std::string_view> names,
                                     std::string_view word);

/// The whole of `text` as a decimal integer.
std::optional<int> parse_integer(std::string_view text);

/// Replaces typographic apostrophes and primes by `'`, and dashes and minus signs by `-`.
std::string plain_punctuation(std::string_view text);

/// Users' text for a message: in single quotes, and cut short when it is long.
std::string in_quotes(std::string_view text);

/// "unknown KIND 'word'", with the nearest of `valid` if one is near, else with all of them.
std::string unknown_word(std::string_view kind, std::string_view word,
                         std::span<const std::string_view> valid);

/// "1 move", "2 moves".
std::string counted(long long count, std::string_view noun);

}  // namespace parproof
