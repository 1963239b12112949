#include "characters.hpp"

#include <utf8/unchecked.h>

#include <algorithm>
#include <bit>
#include <clocale>
#include <cwctype>
#include <iterator>

namespace parproof::puzzlescript {

std::vector<std::string_view> characters_of(std::string_view text) {
  std::vector<std::string_view> characters;
  characters.reserve(text.size());
  while (!text.empty()) {
    const int bytes = std::max(1, std::countl_one(static_cast<unsigned char>(text[0])));
    characters.push_back(text.substr(0, bytes));
    text.remove_prefix(characters.back().size());
  }
  return characters;
}

std::string character_for(char32_t code) {
  std::string bytes;
  utf8::unchecked::append(code, std::back_inserter(bytes));
  return bytes;
}

std::string lower_case(std::string_view text) {
  std::string lower;
  for (const std::string_view character : characters_of(text)) {
    if (const char letter = character[0]; character.size() == 1) {
      lower += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
      continue;
    }
    static auto* const unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const char32_t code = utf8::unchecked::peek_next(character.data());
    lower += character_for(unicode == nullptr ? code : towlower_l(code, unicode));
  }
  return lower;
}

}  // namespace parproof::puzzlescript
