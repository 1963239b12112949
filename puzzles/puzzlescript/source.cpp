#include "source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "characters.hpp"

namespace parproof::puzzlescript {
namespace {

constexpr std::array<std::string_view, 8> headings = {
    "", "objects", "legend", "sounds", "collisionlayers", "rules", "winconditions", "levels"};

constexpr std::string_view message_word = "message";

/// Where the text of a message begins in a stretch of a line, if it does.
std::optional<std::size_t> message_in(std::string_view stretch, Section section) {
  if (section == Section::levels) {
    if (!trim(stretch).starts_with(message_word)) return {};
    return stretch.find(message_word) + message_word.size();
  }
  if (section != Section::rules) return {};
  for (const std::string_view word : split_words(stretch, "[]|>")) {
    if (word == message_word) return word.data() + word.size() - stretch.data();
  }
  return {};
}

/// Follows the comments, which nest and span lines.
class Scanner {
 public:
  explicit Scanner(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  [[nodiscard]] bool in_comment() const { return depth_ > 0; }

  std::string without_comments(int number, std::string_view line, Section section) {
    const bool ends_at_comment = section == Section::rules || section == Section::levels;
    std::string kept;
    while (!(line = skip_comment(line)).empty()) {
      std::string_view stretch = line.substr(0, line.find('('));
      line.remove_prefix(stretch.size());
      if (const auto text = message_in(stretch, section)) {
        stretch = stretch.substr(0, *text);
        line = {};
      }
      if (trim(stretch).empty()) continue;
      if (ends_at_comment && !kept.empty()) {
        diagnostics_.warn(number, "what follows the comment on this line is ignored");
      } else {
        kept += fmt::format("{} ", stretch);
      }
    }
    return std::string(trim(kept));
  }

 private:
  std::string_view skip_comment(std::string_view line) {
    for (; !line.empty() && (depth_ > 0 || line.front() == '('); line.remove_prefix(1)) {
      if (line.front() == '(') ++depth_;
      if (line.front() == ')') --depth_;
    }
    return line;
  }

  Diagnostics& diagnostics_;
  int depth_ = 0;
};

std::string_view take_line(std::string_view& rest) {
  const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
  rest.remove_prefix(line.size());
  rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest.size()));
  return line;
}

/// The section that a line opens, if it does.
std::optional<Section> opened_by(const SourceLine& line, Section current,
                                 Diagnostics& diagnostics) {
  if (current == Section::levels) return {};
  const std::vector<std::string_view> words = split_words(line.text);
  if (words.empty()) return {};
  if (words.size() == 1 && current == Section::prelude && same_word(words[0], "tags"))
    refuse_fork_word(line.number, words[0]);
  if (words.size() == 1 && current == Section::legend && words[0] == "mappings")
    refuse_fork_word(line.number, words[0]);
  const auto found = find_word(headings, words[0]);
  if (!found) return {};
  if (words.size() > 1)
    diagnostics.error(line.number, "what follows the name of this section is ignored");
  if (*found != static_cast<std::size_t>(current) + 1)
    diagnostics.error(line.number,
                      fmt::format("the section {} is out of order", in_quotes(words[0])));
  return static_cast<Section>(*found);
}

}  // namespace

Source::Source(const Text& text, Diagnostics& diagnostics) {
  std::string_view rest = text.bytes();
  if (text.has_byte_order_mark()) rest.remove_prefix(3);
  Scanner scanner(diagnostics);
  Section section = Section::prelude;
  int comment_line = 0;
  for (int number = 1; !rest.empty(); ++number) {
    const std::string_view raw = trim(take_line(rest));
    const bool is_blank = raw.empty() && !scanner.in_comment();
    if (!scanner.in_comment()) comment_line = number;
    SourceLine line{
        number,
        scanner.without_comments(
            number, section == Section::prelude ? std::string(raw) : lower_case(raw), section),
        raw};
    if (!is_blank && line.text.find_first_not_of('=') == std::string::npos) continue;
    if (const auto next = opened_by(line, section, diagnostics)) {
      section = *next;
    } else {
      sections_[static_cast<std::size_t>(section)].push_back(std::move(line));
    }
  }
  if (scanner.in_comment())
    diagnostics.warn(comment_line,
                     "this comment is never closed, so it hides the rest of the file");
}

std::string_view heading_of(Section section) { return headings[static_cast<std::size_t>(section)]; }

bool has_heading(const Text& head, Section section) {
  return std::ranges::any_of(head.lines(), [&](const Line& line) {
    return same_word(trim(line.text.substr(0, line.text.find('('))), heading_of(section));
  });
}

}  // namespace parproof::puzzlescript
