#include "statements.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "parproof/toolkit/keyword_file.hpp"

namespace parproof::tws {
namespace {

using Words = Statements::Words;

constexpr auto scramble_keywords = std::to_array<std::string_view>(
    {"Scramble", "ScrambleState", "ScrambleAlg", "StartState", "CPOS"});

Words words_of(const Line& line) { return split_words(line.text, ",;\""); }

/// Without splitting the rest of the line, which may be long.
std::string_view first_word(const Line& line) {
  const std::size_t begin = std::min(line.text.find_first_not_of(" \t,;\""), line.text.size());
  const std::string_view word =
      line.text.substr(begin, line.text.find_first_of(" \t,;\"", begin) - begin);
  if (std::ranges::all_of(word, [](char byte) { return (byte & 0x80) == 0; })) return word;
  const Words words = words_of(line);  // There are wider blanks.
  return words.empty() ? "" : words[0];
}

/// What has no keyword in any letter case, and is no row of numbers.
bool is_title(const Line& line) {
  const Words words = words_of(line);
  const auto is_number = [](std::string_view word) { return parse_integer(word).has_value(); };
  if (same_word(words[0], "Set")) return words.size() < 3 || !is_number(words[2]);
  return !find_word(scramble_keywords, words[0]) && !same_word(words[0], "End") &&
         words[0] != "Name" && !std::ranges::all_of(words, is_number);
}

}  // namespace

bool begins_scramble(std::string_view keyword) {
  return std::ranges::count(scramble_keywords, keyword) != 0;
}

std::string_view scramble_name(const Words& words) {
  return words.size() > 1 && words[0] != "CPOS" ? spanning(words[1], words.back()) : "";
}

Statements::Statements(const Text& text) : rest_(text.lines()) {
  skip_comments();
  // Lines that lead up to anything but a file's first statement are a statement with a slip.
  const Statements top = *this;
  for (std::size_t count = 0; count < toolkit::most_title_lines && !done() && is_title(rest_[0]);
       ++count)
    advance();
  if (keyword() != "Name" && (keyword() != "Set" || is_title(rest_[0])) &&
      !begins_scramble(keyword()))
    *this = top;
}

void Statements::skip_comments() {
  while (!done() && (toolkit::is_comment(rest_[0].text) || keyword().empty()))
    rest_ = rest_.subspan(1);
}

void Statements::advance() {
  line_ = rest_[0].number;
  rest_ = rest_.subspan(1);
  skip_comments();
}

void Statements::skip_to(int line) {
  rest_ = {std::ranges::lower_bound(rest_, line, {}, &Line::number), rest_.end()};
}

std::vector<Line> Statements::scramble_lines() const {
  std::vector<Line> lines;
  bool is_in_block = false;
  for (Statements rest = *this; !rest.done(); rest.advance()) {
    const std::string_view word = rest.keyword();
    if (!is_in_block || begins_scramble(word)) lines.push_back(rest.rest_[0]);
    is_in_block = word != "End" && word != "CPOS";
    toolkit::check_level_count(lines.size());
  }
  return lines;
}

std::string_view Statements::keyword() const { return done() ? "" : first_word(rest_[0]); }

Statements::Words Statements::take(std::size_t least, std::size_t most) {
  if (done()) throw InputError(line(), "the file ends inside a block; is an End missing?");
  Words words = words_of(rest_[0]);
  advance();
  if (words.size() >= least && words.size() <= most) return words;
  throw InputError(
      line(), fmt::format("expected {}{} on this line, not {}", least == most ? "" : "at least ",
                          counted(static_cast<long long>(least), "word"), words.size()));
}

int Statements::number(std::string_view word, int least, int most) const {
  const std::optional<int> value = parse_integer(word);
  if (value && *value >= least && *value <= most) return *value;
  throw InputError(
      line(), fmt::format("expected a number from {} to {}, not {}", least, most, in_quotes(word)));
}

const Set& Statements::set_named(const Definition& definition, std::string_view name) const {
  const auto found = std::ranges::find(definition.sets, name, &Set::name);
  if (found != definition.sets.end()) return *found;
  std::vector<std::string_view> names;
  for (const Set& set : definition.sets) names.push_back(set.name);
  throw InputError(line(), unknown_word("set", name, names));
}

Pieces Statements::take_block(const Definition& definition, int first_label, Pieces unmentioned) {
  Pieces pieces = std::move(unmentioned);
  std::set<std::string_view> mentioned;
  while (keyword() != "End") {
    const Set& set = set_named(definition, take(1, 1)[0]);
    if (!mentioned.insert(set.name).second)
      throw InputError(line(),
                       fmt::format("the set {} is in this block twice", in_quotes(set.name)));
    const std::span row = std::span(pieces).subspan(set.first_slot, set.size);
    std::ranges::transform(take(row.size(), row.size()), row.begin(), [&](std::string_view word) {
      return Piece{number(word, first_label, 255) - first_label};
    });
    const bool names_set = std::ranges::count(definition.sets, keyword(), &Set::name) != 0;
    if (names_set || (keyword() != "?" && !parse_integer(keyword()))) continue;
    const Words twists = take(row.size(), row.size());
    for (std::size_t slot = 0; slot < row.size(); ++slot) {
      row[slot].twist =
          twists[slot] == "?" ? Piece::any_twist : number(twists[slot], 0, set.twists - 1);
    }
  }
  take(1, 1);
  return pieces;
}

}  // namespace parproof::tws
