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

Statements::Statements(const Text& text) {
  lines_.reserve(text.lines().size());
  for (const Line& line : text.lines()) {
    if (!toolkit::is_comment(line.text) && !words_of(line).empty()) lines_.push_back(line);
  }
  // Lines that lead up to anything but a file's first statement are a statement with a slip.
  next_ = std::ranges::find_if_not(lines_, is_title) - lines_.begin();
  if (next_ > toolkit::most_title_lines ||
      (keyword() != "Name" && keyword() != "Set" && !begins_scramble(keyword())))
    next_ = 0;
}

std::size_t Statements::scrambles_left() const {
  return std::ranges::count_if(std::span(lines_).subspan(next_),
                               [](const Line& line) { return begins_scramble(words_of(line)[0]); });
}

std::string_view Statements::keyword() const { return done() ? "" : words_of(lines_[next_])[0]; }

Statements::Words Statements::take(std::size_t least, std::size_t most) {
  if (done()) throw InputError(line(), "the file ends inside a block; is an End missing?");
  Words words = words_of(lines_[next_++]);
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
  std::vector<std::string_view> names;
  for (const Set& set : definition.sets) {
    if (set.name == name) return set;
    names.push_back(set.name);
  }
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
