#include <algorithm>
#include <charconv>
#include <cmath>

#include "parproof/toolkit/keyword_file.hpp"

namespace parproof::toolkit {
namespace {

/// Reads a number whose digits may be in groups of three, between marks other than the decimal one.
std::optional<int> whole_with_mark(std::string_view text, char decimal_mark) {
  const std::size_t end = std::min(text.find(decimal_mark), text.size());
  const auto groups = split_words(text.substr(0, end), decimal_mark == '.' ? ",'" : ".'");
  std::string plain;
  for (const std::string_view group : groups) {
    if (!plain.empty() && (group.size() != 3 || groups[0].size() > 3 || plain[0] == '0'))
      return std::nullopt;
    plain += group;
  }
  if (plain.empty() || groups[0].data() != text.data()) return std::nullopt;
  if (end < text.size()) plain.append(".").append(text.substr(end + 1));
  double value = 0;
  const auto [last, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
  if (error != std::errc{} || last != plain.data() + plain.size() || value != std::floor(value) ||
      std::abs(value) > INT_MAX)
    return std::nullopt;
  return static_cast<int>(value);
}

}  // namespace

std::optional<int> parse_whole(std::string_view text, char decimal_mark) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  if (const std::optional<int> plain = parse_integer(text)) return plain;
  // `2E1` and `2.` are more likely names.
  if (text.empty() || text.back() < '0' || text.back() > '9' ||
      (text.find_first_of("eE") != std::string_view::npos &&
       text.find('+') == std::string_view::npos))
    return std::nullopt;
  const std::optional<int> by_point = whole_with_mark(text, '.');
  const std::optional<int> by_comma = whole_with_mark(text, ',');
  if (!by_point || !by_comma || by_point == by_comma) return by_point ? by_point : by_comma;
  if (decimal_mark == 0) return std::nullopt;
  return decimal_mark == '.' ? by_point : by_comma;
}

}  // namespace parproof::toolkit
