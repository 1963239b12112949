#pragma once

#include <climits>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "parproof/adapter.hpp"

// What level files share: comments, a title above a header, and `KEY VALUE` lines.

namespace parproof::toolkit {

constexpr std::size_t most_title_lines = 40;

/// Whether a line starts with `#` or `//`, or is one of Markdown's code fences.
bool is_comment(std::string_view line);

/// Also without the comments that end a line.
std::vector<Line> lines_without_comments(const Text& text);

/// The part of a line before a place in its text.
Line cut_at(const Line& line, std::size_t place);

/// For a header on this line. One far down, or in a code fence, may be a document's quotation.
Recognition recognition_at(const Text& text, int header_line);

struct Sections {
  std::vector<Line> title{};
  std::optional<Line> header{};
  /// All the lines when there is no header.
  std::vector<Line> body{};
};

Sections split_at_header(std::vector<Line> lines,
                         const std::function<bool(const Line&)>& is_header);

/// For a header that is this word alone.
Sections split_at_header(const Text& text, std::string_view word);
Recognition recognise_header(const Text& head, std::string_view word);

/// The words of `KEY VALUE`, which may also be joined by `:`, `=` or a spreadsheet's separator.
std::vector<std::string_view> setting_words(std::string_view text);

/// A whole number, also as a spreadsheet writes it: `2.0`, `2,00`, `+2`, `1,500` or `1.5E+03`.
/// `1,000` and `1.000` could be either of two, and need the `decimal_mark` that the file uses.
std::optional<int> parse_whole(std::string_view text, char decimal_mark = 0);

/// A key and what stands after it. A fault is an `InputError`, or a `UsageError` for line 0, which
/// is the command line.
struct Setting {
  std::string_view key;
  std::string_view text;
  int line = 0;

  [[noreturn]] void reject(const std::string& message) const;
  /// Says "KEY must be WANTED".
  void expect(bool met, std::string_view wanted) const;
  [[nodiscard]] int whole(int least, int most = INT_MAX) const;
  [[nodiscard]] std::size_t among(std::span<const std::string_view> names) const;
};

/// The settings of one file, by key.
class SettingLines {
 public:
  SettingLines(std::string_view header, std::span<const std::string_view> keys)
      : header_(header), keys_(keys) {}

  /// Nothing unless the line begins with a key.
  [[nodiscard]] std::optional<Setting> parse(const Line& line) const;

  /// Throws `InputError` for an unknown key, one that was set already, or a second header.
  const Setting& add(const Line& line);

  /// The body, after those lines of the title that are settings which `check` does not reject.
  [[nodiscard]] std::vector<Line> level_lines(
      Sections sections, const std::function<void(const Setting&)>& check) const;

  [[nodiscard]] const std::map<std::string_view, Setting>& all() const { return settings_; }
  /// 0 if the key was not set.
  [[nodiscard]] int line_of(std::string_view key) const;

 private:
  std::string_view header_;
  std::span<const std::string_view> keys_;
  std::map<std::string_view, Setting> settings_;
};

/// Throws `InputError` if one file may not hold so many.
void check_level_count(std::size_t count);

}  // namespace parproof::toolkit
