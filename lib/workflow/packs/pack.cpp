#include "packs/pack.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "parproof/errors.hpp"
#include "parproof/toolkit/keyword_file.hpp"

namespace parproof::workflow {
namespace {

using Fields = std::vector<std::string_view>;

constexpr std::size_t full_line = 5;
constexpr std::size_t most_pack_lines = 100'000;

bool is_score(std::string_view field) { return toolkit::parse_whole(field, '.').has_value(); }

/// The game has no comments, so a whole entry is one even if its display name is `#1`.
bool is_comment(const Line& line) {
  const Fields words = split_words(line.text);
  const bool is_entry =
      words.size() == full_line && std::all_of(words.begin() + 2, words.end(), is_score);
  return toolkit::is_comment(line.text) && !is_entry;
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
  PackEntry entry{.line = line.number, .raw = line.raw};
  const Fields fields = fields_of(line, entry.separator);
  entry.display_name = fields[0];
  const Fields plain = split_at(line.raw, ' ');
  entry.is_plain = plain.size() >= fields.size() &&
                   std::equal(fields.begin() + 1, fields.end(), plain.begin() + 1);
  if (fields.size() < 2 || fields[1].empty()) {
    entry.fault = fmt::format(
        "expected a display name, a level and three scores, not {}; start a comment with #",
        in_quotes(line.text));
    return entry;
  }
  entry.name = fields[1];
  for (const std::string_view field : std::span(fields).subspan(2)) {
    const std::optional<int> score = toolkit::parse_whole(field, entry.separator == ',' ? '.' : 0);
    entry.is_plain = entry.is_plain && parse_integer(field);
    if (field.empty()) {
      entry.fault = "a score is blank, and only the last ones may be left out";
    } else if (!score && is_score(field)) {
      entry.fault = fmt::format(
          "the score {} could be one number or a thousand times as much; write plain digits",
          in_quotes(field));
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

/// The line with other scores, and every other byte as it was.
std::string rescored_line(const PackEntry& entry, const Thresholds& thresholds) {
  std::string line;
  std::string_view rest = entry.raw;
  const auto copy_to = [&](const char* end) {
    line.append(rest.data(), end);
    rest.remove_prefix(end - rest.data());
  };
  std::string_view last = entry.name;
  for (std::size_t index = 0; index < entry.scores.size(); ++index) {
    last = entry.score_texts[index];
    if (entry.scores[index] == thresholds[index]) continue;
    copy_to(last.data());
    line += std::to_string(thresholds[index]);
    rest.remove_prefix(last.size());
  }
  copy_to(last.data() + last.size());
  if (rest.starts_with('"') && entry.separator != ' ') copy_to(rest.data() + 1);
  for (std::size_t index = entry.scores.size(); index < thresholds.size(); ++index) {
    line += fmt::format("{}{}", entry.separator, thresholds[index]);
    // A spreadsheet leaves a separator for each empty cell.
    if (entry.separator != ' ' && rest.starts_with(entry.separator)) rest.remove_prefix(1);
  }
  return line += rest;
}

std::string rescored_row(const PackEntry& entry, const Thresholds& thresholds) {
  std::vector<std::pair<const PackEntry::Cell*, int>> changes;
  for (std::size_t index = 0; index < entry.cells.size(); ++index) {
    if (entry.cells[index].score != thresholds[index])
      changes.emplace_back(&entry.cells[index], thresholds[index]);
  }
  std::ranges::sort(changes, {}, [](const auto& change) {
    return std::pair(change.first->text.data(), change.first->column);
  });
  std::string row;
  const char* copied = entry.raw.data();
  for (const auto& [cell, score] : changes) {
    row.append(copied, cell->text.data()) += cell->lead + std::to_string(score);
    copied = cell->text.data() + cell->text.size();
  }
  return row.append(copied, entry.raw.data() + entry.raw.size());
}

/// Without its scores a line may split in one way, and with them in another.
bool can_be_completed(const PackEntry& entry) {
  const Text line = Text::glimpse(rescored_line(entry, {1, 2, 3}));
  if (line.lines().empty()) return false;
  const PackEntry again = read_entry(line.lines()[0]);
  return again.name == entry.name && again.thresholds() == Thresholds{1, 2, 3};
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

/// A title may begin with the word "cost", so that setting must stand below one.
bool take_option(const Line& line, Pack& pack) {
  const std::size_t mark = line.text.find_first_of(":=");
  if (mark == std::string_view::npos) return false;
  const std::string_view key = trim(line.text.substr(0, mark));
  const bool is_metric = same_word(key, "metric");
  if (!is_metric && (!same_word(key, "cost") || pack.title.empty())) return false;
  const std::string value =
      fmt::format("{}", fmt::join(split_words(line.text.substr(mark + 1), ",;\""), ","));
  if (!pack.options.emplace(is_metric ? "metric" : "cost", value).second)
    throw InputError(line.number, fmt::format("a pack has only one {}", key));
  return true;
}

}  // namespace

std::optional<Thresholds> PackEntry::thresholds() const {
  if (scores.size() != 3) return std::nullopt;
  return Thresholds{scores[0], scores[1], scores[2]};
}

Pack read_pack(Text text) {
  Pack pack{std::move(text), {}, {}};
  if (pack.text.lines().size() > most_pack_lines)
    throw InputError(0, fmt::format("the pack has more than {} lines", most_pack_lines));
  for (const Line& line : pack.text.lines()) {
    if (is_comment(line) || take_option(line, pack)) continue;
    PackEntry entry = read_entry(line);
    if (pack.entries.empty() && !entry.thresholds()) {
      if (pack.title.empty()) {
        pack.title = line.text;
        continue;
      }
      if (is_heading(line)) continue;
    }
    if (entry.fault.empty() && !entry.thresholds() && !can_be_completed(entry)) {
      entry.fault = "scores are missing, and the line's quotes or separators leave it open where";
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
  // A document may quote a pack.
  const auto is_fence = [](const Line& line) { return line.text.starts_with("```"); };
  const auto is_whole = [](const PackEntry& entry) {
    return entry.thresholds() && !is_score(entry.name);
  };
  // An odd cell in the first entry does not hide the others.
  return !pack.entries.empty() &&
         (is_whole(pack.entries[0]) ||
          2 * std::ranges::count_if(pack.entries, is_whole) >= std::ssize(pack.entries)) &&
         std::ranges::none_of(head.lines(), is_fence);
}

std::string rescored(const Pack& pack, std::vector<Rescoring> changes,
                     std::span<const std::string> new_entries) {
  std::ranges::sort(changes, {}, [](const Rescoring& change) { return change.entry->raw.data(); });
  const std::string& old = pack.text.bytes();
  std::string bytes;
  std::size_t copied = 0;
  for (const auto& [entry, thresholds] : changes) {
    const std::size_t begin = pack.text.offset_of(entry->raw);
    bytes.append(old, copied, begin - copied);
    bytes += pack.table ? rescored_row(*entry, thresholds) : rescored_line(*entry, thresholds);
    copied = begin + entry->raw.size();
  }
  if (pack.table && !new_entries.empty()) {
    bytes.append(old, copied, pack.table->end - copied);
    bytes += fmt::format("{}{}", pack.table->first_lead, fmt::join(new_entries, pack.table->lead));
    copied = pack.table->end;
  }
  return bytes.append(old, copied);
}

std::string entry_text(std::string_view display_name, std::string_view name,
                       const Thresholds& thresholds, char separator) {
  if (separator == ' ' && name.find(' ') != std::string_view::npos) separator = '\t';
  const std::string gap(1, separator);
  const char* quote =
      separator != ' ' && name.find_first_of(",;") != std::string_view::npos ? "\"" : "";
  return fmt::format("{0}{1}{2}{3}{2}{1}{4}", display_name, gap, quote, name,
                     fmt::join(thresholds, gap));
}

}  // namespace parproof::workflow
