#include "packs/pack.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace parproof::workflow {
namespace {

using Fields = std::vector<std::string_view>;

constexpr std::size_t full_line = 5;

bool is_score(std::string_view field) { return parse_integer(field).has_value(); }

/// The game has no comments, so a whole entry is one even if its display name is `#1`.
bool is_comment(const Line& line) {
  const Fields words = split_words(line.text);
  const bool is_entry =
      words.size() == full_line && std::all_of(words.begin() + 2, words.end(), is_score);
  return (line.text.starts_with('#') || line.text.starts_with("//")) && !is_entry;
}

/// From the start of one view to the end of a later one.
std::string_view spanning(std::string_view first, std::string_view last) {
  return {first.data(), static_cast<std::size_t>(last.data() + last.size() - first.data())};
}

/// The game splits at spaces. A spreadsheet's separator counts when it leaves no scores joined to
/// a name, and then names may have spaces in them.
Fields fields_of(const Line& line, char& separator) {
  Fields words = split_words(line.text);
  Fields cells = split_fields(line.text);
  const bool scores_apart = std::ranges::all_of(cells, [](std::string_view cell) {
    const Fields parts = split_words(cell);
    return parts.size() < 2 || !is_score(parts.back()) || !is_score(parts[parts.size() - 2]);
  });
  if (cells.size() > 2 ? scores_apart : cells.size() == 2 && words.size() == 1) {
    separator = line.text[line.text.find_first_of(",;\t", cells[0].size())];
    // Runs of tabs align columns, unless that reading leaves a score out.
    if (separator == '\t' && cells.size() - std::ranges::count(cells, "") == full_line)
      std::erase(cells, "");
    return cells;
  }
  if (words.size() > full_line && std::all_of(words.end() - 3, words.end(), is_score) &&
      !is_score(words[words.size() - 4])) {
    words[0] = spanning(words[0], words[words.size() - full_line]);
    words.erase(words.begin() + 1, words.end() - 4);
  }
  return words;
}

PackEntry read_entry(const Line& line) {
  PackEntry entry{.line = line.number};
  const Fields fields = fields_of(line, entry.separator);
  entry.display_name = fields[0];
  entry.is_plain = split_words(line.text).size() == fields.size();
  if (fields.size() < 2 || fields[1].empty()) {
    entry.fault = fmt::format(
        "expected a display name, a level and three scores, not {}; start a comment with #",
        in_quotes(line.text));
    return entry;
  }
  entry.name = fields[1];
  for (const std::string_view field : std::span(fields).subspan(2)) {
    const std::optional<int> score = parse_integer(field);
    if (field.empty()) {
      entry.fault = "a score is blank, and only the last ones may be left out";
    } else if (!score || *score < 0) {
      entry.fault = fmt::format("the score {} is not a whole number from 0", in_quotes(field));
    } else if (entry.scores.size() == 3) {
      entry.fault = "there are more than three scores";
    }
    if (!entry.fault.empty()) {
      entry.scores.clear();
      break;
    }
    entry.scores.push_back(*score);
    entry.score_texts.push_back(field);
  }
  return entry;
}

/// A spreadsheet's row of column names.
bool is_heading(const Line& line) {
  const Fields fields = split_words(line.text, ",;");
  const auto is_column_name = [](std::string_view field) {
    return same_word(field, "level") || same_word(field, "file") || same_word(field, "perfect");
  };
  return fields.size() >= full_line && std::ranges::any_of(fields, is_column_name) &&
         !std::all_of(fields.end() - 3, fields.end(), is_score);
}

}  // namespace

std::optional<Thresholds> PackEntry::thresholds() const {
  if (scores.size() != 3) return std::nullopt;
  return Thresholds{scores[0], scores[1], scores[2]};
}

Pack read_pack(Text text) {
  Pack pack{std::move(text), {}, {}};
  for (const Line& line : pack.text.lines()) {
    if (is_comment(line)) continue;
    PackEntry entry = read_entry(line);
    if (pack.entries.empty() && !entry.thresholds()) {
      if (pack.title.empty()) {
        pack.title = line.text;
        continue;
      }
      if (is_heading(line)) continue;
    }
    pack.entries.push_back(std::move(entry));
  }
  if (pack.title.empty() && !pack.text.lines().empty() && is_comment(pack.text.lines().front())) {
    pack.title = pack.text.lines().front().text;
  }
  return pack;
}

bool looks_like_pack(const Text& head) {
  const Pack pack = read_pack(head);
  return !pack.entries.empty() && pack.entries[0].thresholds() && !is_score(pack.entries[0].name);
}

std::string rescored(const Pack& pack, std::vector<Rescoring> changes) {
  std::ranges::sort(changes, {}, [](const Rescoring& change) { return change.entry->line; });
  const std::string& old = pack.text.bytes();
  std::string bytes;
  std::size_t copied = 0;
  const auto copy_to = [&](std::size_t end) {
    bytes.append(old, copied, end - copied), copied = end;
  };
  for (const auto& [entry, thresholds] : changes) {
    std::string_view last = entry->name;
    for (std::size_t index = 0; index < entry->scores.size(); ++index) {
      last = entry->score_texts[index];
      if (entry->scores[index] == thresholds[index]) continue;
      copy_to(pack.text.offset_of(last));
      bytes += std::to_string(thresholds[index]);
      copied += last.size();
    }
    if (entry->thresholds()) continue;
    const std::size_t end = pack.text.offset_of(last) + last.size();
    copy_to(old[end] == '"' ? end + 1 : end);
    for (std::size_t index = entry->scores.size(); index < thresholds.size(); ++index) {
      bytes += fmt::format("{}{}", entry->separator, thresholds[index]);
      // A spreadsheet leaves a separator for each empty cell.
      if (entry->separator != ' ' && old[copied] == entry->separator) ++copied;
    }
  }
  copy_to(old.size());
  return bytes;
}

std::string entry_text(std::string_view display_name, std::string_view name,
                       const Thresholds& thresholds, char separator) {
  if (separator == ' ' && name.find(' ') != std::string_view::npos) separator = '\t';
  const std::string gap(1, separator);
  return fmt::format("{}{}{}{}{}", display_name, gap, name, gap, fmt::join(thresholds, gap));
}

}  // namespace parproof::workflow
