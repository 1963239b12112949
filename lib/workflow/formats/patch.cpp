#include "formats/patch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace parproof::workflow {
namespace {

using RawLines = std::vector<std::string_view>;

/// Each with its newline, as `patch` sees them.
RawLines raw_lines(std::string_view text) {
  RawLines lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.size() - 1, text.find('\n')) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

std::string marked(char mark, const RawLines& lines, std::size_t from, std::size_t to) {
  std::string text;
  for (std::size_t index = from; index < std::min(to, lines.size()); ++index) {
    text += fmt::format("{}{}{}", mark, lines[index],
                        lines[index].ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
  }
  return text;
}

std::string line_range(const RawLines& lines, std::size_t begin, std::size_t end) {
  const std::size_t count = std::min(end, lines.size()) - begin;
  return fmt::format("{},{}", count == 0 ? begin : begin + 1, count);
}

}  // namespace

std::string unified_diff(std::string_view path, std::string_view before, std::string_view after) {
  constexpr std::size_t context = 3;
  const RawLines old = raw_lines(before);
  const RawLines now = raw_lines(after);
  const std::size_t count = std::max(old.size(), now.size());
  const auto next = [&](std::size_t index, bool equal) {
    const auto is_same = [&] {
      return index < std::min(old.size(), now.size()) && old[index] == now[index];
    };
    while (index < count && is_same() != equal) ++index;
    return index;
  };

  const char* end_of_name = path.find(' ') == std::string_view::npos ? "" : "\t";
  std::string patch =
      fmt::format("--- {0}{2}\n+++ b/{1}{2}\n",
                  before.empty() ? "/dev/null" : fmt::format("a/{}", path), path, end_of_name);
  for (std::size_t change = next(0, false); change < count;) {
    const std::size_t begin = change - std::min(change, context);
    std::size_t end = begin;
    std::string body;
    while (change < count && change <= end + (2 * context)) {
      body += marked(' ', old, end, change);
      end = next(change, true);
      body += marked('-', old, change, end) + marked('+', now, change, end);
      change = next(end, false);
    }
    body += marked(' ', old, end, end + context);
    patch += fmt::format("@@ -{} +{} @@\n{}", line_range(old, begin, end + context),
                         line_range(now, begin, end + context), body);
  }
  return patch;
}

}  // namespace parproof::workflow
