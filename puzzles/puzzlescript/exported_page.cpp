#include "exported_page.hpp"

#include <charconv>

#include "characters.hpp"
#include "parproof/errors.hpp"

namespace parproof::puzzlescript {
namespace {

/// Takes the four digits after `\u`.
char32_t take_code_unit(std::string_view& rest) {
  unsigned unit = 0;
  const std::string_view digits = rest.substr(0, 4);
  if (std::from_chars(digits.data(), digits.data() + digits.size(), unit, 16).ptr - rest.data() !=
      4)
    throw InputError(0, "the game in this page has a broken \\u escape");
  rest.remove_prefix(4);
  return unit;
}

/// Takes what follows a backslash.
std::string take_escape(std::string_view& rest) {
  constexpr std::string_view letters = "nrtbf";
  const char letter = rest.front();
  rest.remove_prefix(1);
  if (const std::size_t place = letters.find(letter); place != std::string_view::npos)
    return {"\n\r\t\b\f"[place]};
  if (letter != 'u') return {letter};
  const char32_t unit = take_code_unit(rest);
  if ((unit & 0xFC00) != 0xD800 || !rest.starts_with("\\u")) return character_for(unit);
  rest.remove_prefix(2);
  return character_for(0x10000 + ((unit & 0x3FF) << 10) + (take_code_unit(rest) & 0x3FF));
}

std::string read_string(std::string_view rest) {
  std::string text;
  while (rest.size() > 1 && rest.front() != '"') {
    const char letter = rest.front();
    rest.remove_prefix(1);
    text += letter == '\\' ? take_escape(rest) : std::string{letter};
  }
  if (!rest.starts_with('"')) throw InputError(0, "the page ends in the middle of its game");
  return text;
}

}  // namespace

bool is_page(const Text& head) {
  if (head.lines().empty()) return false;
  const std::string_view first = head.lines().front().text;
  return same_word(first.substr(0, 14), "<!doctype html") ||
         same_word(first.substr(0, 5), "<html") || first.starts_with("<!--");
}

std::string source_in_page(std::string_view page) {
  constexpr std::string_view variable = "sourceCode";
  // The engine comes before the game, and uses the name too.
  for (std::size_t at = page.size();
       at != 0 && (at = page.rfind(variable, at - 1)) != std::string_view::npos;) {
    const std::string_view rest = page.substr(at + variable.size());
    const std::size_t quote = rest.find_first_not_of("= \t\r\n");
    if (quote != std::string_view::npos && rest[quote] == '"' &&
        rest.substr(0, quote).find('=') != std::string_view::npos)
      return read_string(rest.substr(quote + 1));
  }
  throw InputError(0, "this page holds no game; take the one that the editor's Export gives");
}

}  // namespace parproof::puzzlescript
