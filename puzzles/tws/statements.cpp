#include "statements.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "parproof/errors.hpp"

namespace parproof::tws {

Statements::Statements(const Text& text) {
  for (const Line& line : text.lines()) {
    if (!line.text.starts_with('#')) lines_.push_back(line);
  }
}

std::string_view Statements::keyword() const {
  return done() ? "" : split_words(lines_[next_].text).front();
}

Statements::Words Statements::take(std::size_t least, std::size_t most) {
  if (done()) throw InputError(line(), "the file ends inside a block; is an End missing?");
  Words words = split_words(lines_[next_++].text);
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
