#include "sprites.hpp"

#include <charconv>

namespace parproof::puzzlescript {
namespace {

struct NamedColour {
  std::string_view name;
  unsigned code;
};

/// The default palette.
constexpr auto named_colours = std::to_array<NamedColour>({
    {"black", 0x000000},      {"white", 0xFFFFFF},      {"grey", 0x9D9D9D},
    {"gray", 0x9D9D9D},       {"darkgrey", 0x697175},   {"darkgray", 0x697175},
    {"lightgrey", 0xCCCCCC},  {"lightgray", 0xCCCCCC},  {"red", 0xBE2633},
    {"darkred", 0x732930},    {"lightred", 0xE06F8B},   {"brown", 0xA46422},
    {"darkbrown", 0x493C2B},  {"lightbrown", 0xEEB62F}, {"orange", 0xEB8931},
    {"yellow", 0xF7E26B},     {"green", 0x44891A},      {"darkgreen", 0x2F484E},
    {"lightgreen", 0xA3CE27}, {"blue", 0x1D57F7},       {"lightblue", 0xB2DCEF},
    {"darkblue", 0x1B2632},   {"purple", 0x342A97},     {"pink", 0xDE65E2},
});

Colour colour_of(unsigned code) {
  return {static_cast<std::uint8_t>(code >> 16), static_cast<std::uint8_t>(code >> 8),
          static_cast<std::uint8_t>(code)};
}

}  // namespace

std::optional<Colour> colour_named(std::string_view word) {
  const auto* named = std::ranges::find(named_colours, word, &NamedColour::name);
  if (named != named_colours.end()) return colour_of(named->code);
  if (!word.starts_with('#')) return {};
  // A short code doubles each digit. Digits after the sixth give an opacity, which is ignored.
  std::string digits;
  for (const char digit : word.substr(1)) digits.append(word.size() <= 5 ? 2 : 1, digit);
  unsigned code = 0;
  if (digits.size() < 6 ||
      std::from_chars(digits.data(), digits.data() + 6, code, 16).ptr != digits.data() + 6)
    return {};
  return colour_of(code);
}

void paint_sprite(Object& object, std::span<const std::optional<Colour>> colours,
                  std::span<const std::string_view> rows) {
  constexpr std::size_t side = Object::sprite_side;
  for (std::size_t pixel = 0; pixel < object.sprite.size(); ++pixel) {
    const std::size_t row = pixel / side;
    const std::size_t column = pixel % side;
    const char digit = rows.empty()                                     ? '0'
                       : row < rows.size() && column < rows[row].size() ? rows[row][column]
                                                                        : '.';
    if (const auto place = static_cast<std::size_t>(digit - '0'); place < colours.size())
      object.sprite[pixel] = colours[place];
  }
}

}  // namespace parproof::puzzlescript
