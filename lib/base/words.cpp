#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <charconv>
#include <climits>
#include <numeric>

#include "parproof/text.hpp"

namespace parproof {
namespace {

/// The no-break, narrow no-break, figure, thin, ideographic and zero-width spaces, and the
/// byte-order mark that joining two files leaves inside one.
constexpr auto wide_blanks = std::to_array<std::string_view>(
    {"\u00A0", "\u202F", "\u2007", "\u2009", "\u3000", "\u200B", "\uFEFF"});

bool is_ascii(char byte) { return (byte & 0x80) == 0; }
std::size_t narrow_blank(char byte) { return byte == ' ' || byte == '\t' ? 1 : 0; }

std::size_t leading_blank(std::string_view text) {
  if (text.empty()) return 0;
  if (is_ascii(text.front())) return narrow_blank(text.front());
  for (const std::string_view blank : wide_blanks) {
    if (text.starts_with(blank)) return blank.size();
  }
  return 0;
}

std::size_t trailing_blank(std::string_view text) {
  if (text.empty()) return 0;
  if (is_ascii(text.back())) return narrow_blank(text.back());
  for (const std::string_view blank : wide_blanks) {
    if (text.ends_with(blank)) return blank.size();
  }
  return 0;
}

char lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

std::size_t find_unquoted(std::string_view text, char wanted) {
  bool inside = false;
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (text[index] == '"') inside = !inside;
    if (text[index] == wanted && !inside) return index;
  }
  return std::string_view::npos;
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t replaced = diagonal + (lower(letter) == lower(to[column - 1]) ? 0 : 1);
      diagonal = row[column];
      row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (const std::size_t size = leading_blank(text)) text.remove_prefix(size);
  while (const std::size_t size = trailing_blank(text)) text.remove_suffix(size);
  return text;
}

std::vector<std::string_view> split_words(std::string_view text, std::string_view separators) {
  std::bitset<UCHAR_MAX + 1> is_gap;
  for (const char gap : separators) is_gap.set(static_cast<unsigned char>(gap));
  is_gap.set(' ').set('\t');
  constexpr std::size_t usual_words = 16;
  std::vector<std::string_view> words;
  words.reserve(std::min(usual_words, (text.size() + 1) / 2));
  std::size_t begin = 0;
  for (std::size_t index = 0; index <= text.size();) {
    const bool ends = index == text.size() || is_gap[static_cast<unsigned char>(text[index])];
    const std::size_t gap = ends                    ? 1
                            : is_ascii(text[index]) ? 0
                                                    : leading_blank(text.substr(index));
    if (gap == 0) {
      ++index;
      continue;
    }
    if (index > begin) words.push_back(text.substr(begin, index - begin));
    begin = index += gap;
  }
  return words;
}

std::vector<std::string_view> split_at(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (true) {
    pieces.push_back(text.substr(0, text.find(separator)));
    if (pieces.back().size() == text.size()) return pieces;
    text.remove_prefix(pieces.back().size() + 1);
  }
}

std::string_view spanning(std::string_view first, std::string_view last) {
  return {first.data(), last.data() + last.size()};
}

std::vector<std::string_view> split_fields(std::string_view text) {
  char separator = '\t';
  for (const char better : {';', ','}) {
    if (find_unquoted(text, better) != std::string_view::npos) separator = better;
  }
  std::vector<std::string_view> fields;
  while (true) {
    const std::size_t end = find_unquoted(text, separator);
    std::string_view field = trim(text.substr(0, end));
    if (field.size() >= 2 && field.starts_with('"') && field.ends_with('"')) {
      field = trim(field.substr(1, field.size() - 2));
    }
    fields.push_back(field);
    if (end == std::string_view::npos) return fields;
    text.remove_prefix(end + 1);
  }
}

bool same_word(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right, {}, lower, lower);
}

std::optional<std::size_t> find_word(std::span<const std::string_view> names,
                                     std::string_view word) {
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (same_word(names[index], word)) return index;
  }
  return std::nullopt;
}

std::optional<int> parse_integer(std::string_view text) {
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::string plain_punctuation(std::string_view text) {
  using Mark = std::pair<std::string_view, char>;
  constexpr auto marks = std::to_array<Mark>({{"’", '\''},
                                              {"‘", '\''},
                                              {"′", '\''},
                                              {"´", '\''},
                                              {"ʼ", '\''},
                                              {"–", '-'},
                                              {"—", '-'},
                                              {"−", '-'}});
  std::string plain;
  while (!text.empty()) {
    const auto is_next = [&](const Mark& mark) { return text.starts_with(mark.first); };
    const auto* const found =
        is_ascii(text[0]) ? marks.end() : std::ranges::find_if(marks, is_next);
    plain += found == marks.end() ? text.front() : found->second;
    text.remove_prefix(found == marks.end() ? 1 : found->first.size());
  }
  return plain;
}

std::string in_quotes(std::string_view text) {
  std::size_t kept = 40;
  if (text.size() <= kept) return fmt::format("'{}'", text);
  while (kept > 0 && (text[kept] & 0xC0) == 0x80) --kept;  // Never cut a character in two.
  return fmt::format("'{}...'", text.substr(0, kept));
}

std::string unknown_word(std::string_view kind, std::string_view word,
                         std::span<const std::string_view> valid) {
  std::string unknown = fmt::format("unknown {} {}", kind, in_quotes(word));
  if (valid.empty()) return unknown;
  const auto distance = [&](std::string_view to) { return edit_distance(word.substr(0, 64), to); };
  const std::string_view nearest = *std::ranges::min_element(valid, {}, distance);
  if (distance(nearest) <= nearest.size() / 2) {
    return fmt::format("{}; did you mean '{}'?", unknown, nearest);
  }
  return fmt::format("{}; expected one of {}", unknown, fmt::join(valid, ", "));
}

std::string counted(long long count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace parproof
