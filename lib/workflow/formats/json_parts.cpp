#include "formats/json_parts.hpp"

#include <algorithm>

namespace parproof::workflow {

std::string_view take_json_value(std::string_view& text) {
  constexpr int most_depth = 64;
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n,:")));
  std::size_t end = 0;
  if (text.find_first_of("{[\"") != 0) {
    end = std::min(text.size(), text.find_first_of(" \t\r\n,:]}"));
  } else {
    int depth = 0;
    for (bool is_text = false; end == 0 || is_text || depth != 0; ++end) {
      if (end >= text.size() || depth > most_depth) return {};
      const char letter = text[end];
      if (letter == '"') is_text = !is_text;
      if (is_text) {
        end += letter == '\\' ? 1 : 0;
      } else if (letter == '{' || letter == '[') {
        ++depth;
      } else if (letter == '}' || letter == ']') {
        --depth;
      }
    }
  }
  const std::string_view value = text.substr(0, end);
  text.remove_prefix(end);
  return value;
}

std::vector<JsonPart> json_parts(std::string_view value) {
  std::vector<JsonPart> parts;
  const bool is_object = value.starts_with('{');
  if (!is_object && !value.starts_with('[')) return parts;
  for (value.remove_prefix(1);;) {
    const std::string_view key = is_object ? take_json_value(value) : std::string_view();
    const std::string_view item = take_json_value(value);
    if (item.empty()) return parts;
    parts.push_back({key, item});
  }
}

}  // namespace parproof::workflow
