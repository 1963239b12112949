#include "parproof/text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "parproof/detail/utf8.hpp"
#include "parproof/errors.hpp"

namespace parproof {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// A spreadsheet pads short rows with separators, and quotes a lone cell that holds one.
std::string_view content_of(std::string_view raw) {
  std::string_view text = trim(raw);
  while (text.ends_with(',') || text.ends_with(';')) text = trim(text.substr(0, text.size() - 1));
  if (text.starts_with('"') && text.find('"', 1) == text.size() - 1) {
    return trim(text.substr(1, text.size() - 2));
  }
  return text;
}

}  // namespace

Text::Text(std::string bytes) {
  if (bytes.size() > most_bytes) {
    throw InputError(0, fmt::format("the file is larger than {} MiB", most_bytes >> 20));
  }
  // A zero byte is the mark of UTF-16, or of no text at all.
  const std::size_t valid = std::min(detail::valid_utf8_prefix(bytes), bytes.find('\0'));
  bytes_ = std::make_shared<const std::string>(std::move(bytes));
  split();
  if (valid == bytes_->size()) return;
  const auto faulty = std::ranges::find_if(
      lines_, [&](const Line& line) { return offset_of(line.raw) + line.raw.size() > valid; });
  throw InputError(faulty == lines_.end() ? 1 : faulty->number,
                   "the file is not UTF-8 text; save it as UTF-8");
}

Text Text::glimpse(std::string_view bytes) {
  Text text;
  text.bytes_ = std::make_shared<const std::string>(bytes.substr(0, glimpse_bytes));
  text.split();
  return text;
}

void Text::split() {
  std::string_view rest = *bytes_;
  if (has_byte_order_mark()) rest.remove_prefix(byte_order_mark.size());
  lines_.reserve(std::min<std::size_t>(std::ranges::count(rest, '\n') + 1, most_lines));
  for (int number = 1; !rest.empty(); ++number) {
    if (number > most_lines) {
      throw InputError(number, fmt::format("the file has more than {} lines", most_lines));
    }
    const auto is_line_end = [](char byte) { return byte == '\n' || byte == '\r'; };
    const std::string_view raw(rest.begin(), std::ranges::find_if(rest, is_line_end));
    if (raw.size() > most_line_bytes) {
      throw InputError(number,
                       fmt::format("the line is longer than {} MiB", most_line_bytes >> 20));
    }
    if (const std::string_view text = content_of(raw); !text.empty()) {
      lines_.push_back({number, text, raw});
    }
    rest.remove_prefix(raw.size());
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest.size()));
  }
}

bool Text::has_byte_order_mark() const { return bytes_->starts_with(byte_order_mark); }

std::size_t Text::offset_of(std::string_view part) const { return part.data() - bytes_->data(); }

std::string_view Text::line_end() const {
  const std::size_t first = bytes_->find_first_of("\r\n");
  if (first == std::string::npos || (*bytes_)[first] == '\n') return "\n";
  return bytes_->compare(first, 2, "\r\n") == 0 ? "\r\n" : "\r";
}

std::string Text::with_line(std::string_view line) const {
  const bool ended = bytes_->empty() || bytes_->ends_with('\n') || bytes_->ends_with('\r');
  return ended ? fmt::format("{}{}{}", *bytes_, line, line_end())
               : fmt::format("{}{}{}", *bytes_, line_end(), line);
}

}  // namespace parproof
