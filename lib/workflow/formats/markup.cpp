#include "formats/markup.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "parproof/detail/utf8.hpp"
#include "parproof/text.hpp"

namespace parproof::workflow {

std::string printable(std::string_view text) {
  std::string shown;
  const auto escape = [&](std::size_t count) {
    for (const char byte : text.substr(0, count)) shown += fmt::format("\\x{:02x}", byte & 0xFF);
  };
  for (std::size_t valid = 0; !text.empty();) {
    if (valid == 0) valid = detail::valid_utf8_prefix(text);
    const int byte = text[0] & 0xFF;
    std::size_t size = 1;
    if (valid == 0 || byte < ' ' || byte == 0x7F) {
      escape(size);
    } else if (byte == 0xC2 && (text[1] & 0xFF) < 0xA0) {  // Terminals obey these as well.
      escape(size = 2);
    } else if (text.starts_with("\xEF\xBF\xBE") || text.starts_with("\xEF\xBF\xBF")) {
      escape(size = 3);  // XML forbids them.
    } else {
      shown += text[0];
    }
    text.remove_prefix(size);
    valid -= std::min(valid, size);
  }
  return shown;
}

std::string log_text(std::string_view text) {
  std::string shown = printable(text);
  constexpr std::string_view old_command = "##[";
  for (std::size_t at = 0; (at = shown.find(old_command, at)) != std::string::npos;)
    shown.replace(at, old_command.size(), "##\\x5b");
  if (trim(shown).starts_with("::")) shown.replace(shown.find(':'), 1, "\\x3a");
  return shown;
}

std::string markup_text(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    if (std::string_view("<>&\"'").find(letter) == std::string_view::npos) {
      escaped += letter;
    } else {
      escaped += fmt::format("&#{};", static_cast<int>(letter));
    }
  }
  return escaped;
}

std::string csv_field(std::string_view text) {
  std::string field = trim(text).find_first_of("=+-@") == 0 ? "'" : "";
  for (const char letter : printable(text)) field.append(letter == '"' ? 2 : 1, letter);
  return field.find_first_of(",;\"") == std::string::npos ? field : '"' + field + '"';
}

}  // namespace parproof::workflow
