#include "parproof/toolkit/keyword_file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace parproof::toolkit {
namespace {

constexpr std::string_view code_fence = "```";

}  // namespace

bool is_comment(std::string_view line) {
  return line.starts_with('#') || line.starts_with("//") || line.starts_with(code_fence);
}

Line cut_at(const Line& line, std::size_t place) {
  if (place >= line.text.size()) return line;
  std::string_view text = trim(line.text.substr(0, place));
  // What was cut off may have been a spreadsheet's cell.
  if (text.ends_with('"') && std::ranges::count(text, '"') % 2 != 0) text.remove_suffix(1);
  while (text.ends_with(',') || text.ends_with(';')) text = trim(text.substr(0, text.size() - 1));
  return {line.number, text, text};
}

std::vector<Line> lines_without_comments(const Text& text) {
  std::vector<Line> lines;
  lines.reserve(text.lines().size());
  for (const Line& whole : text.lines()) {
    const Line line = cut_at(whole, std::min(whole.text.find('#'), whole.text.find("//")));
    if (!is_comment(line.text) && line.text.find_first_not_of("\",;") != std::string_view::npos)
      lines.push_back(line);
  }
  return lines;
}

Recognition recognition_at(const Text& text, int header_line) {
  const auto header = std::ranges::lower_bound(text.lines(), header_line, {}, &Line::number);
  const std::span above(text.lines().begin(), header);
  const auto comments = std::ranges::count_if(above, is_comment, &Line::text);
  const bool is_quoted = !above.empty() && above.back().text.starts_with(code_fence);
  return std::ssize(above) - comments > 3 || is_quoted ? Recognition::when_named : Recognition::yes;
}

Sections split_at_header(std::vector<Line> lines,
                         const std::function<bool(const Line&)>& is_header) {
  Sections sections;
  const auto end =
      lines.begin() + std::min<std::ptrdiff_t>(std::ssize(lines), most_title_lines + 1);
  if (const auto header = std::find_if(lines.begin(), end, is_header); header != end) {
    sections = {{lines.begin(), header}, *header};
    lines.erase(lines.begin(), header + 1);
  }
  sections.body = std::move(lines);
  return sections;
}

Sections split_at_header(const Text& text, std::string_view word) {
  const auto is_header = [&](const Line& line) {
    const std::vector<std::string_view> words = setting_words(line.text);
    return words.size() == 1 && same_word(words[0], word);
  };
  Sections sections = split_at_header(lines_without_comments(text), is_header);
  // The puzzle's name may be the title too.
  if (!sections.body.empty() && is_header(sections.body[0]))
    sections.body.erase(sections.body.begin());
  return sections;
}

Recognition recognise_header(const Text& head, std::string_view word) {
  const std::optional<Line> header = split_at_header(head, word).header;
  return header ? recognition_at(head, header->number) : Recognition::no;
}

std::vector<std::string_view> setting_words(std::string_view text) {
  return split_words(text, ":=,;\"");
}

void Setting::reject(const std::string& message) const {
  if (line == 0) throw UsageError(message);
  throw InputError(line, message);
}

void Setting::expect(bool met, std::string_view wanted) const {
  if (!met) reject(fmt::format("{} must be {}, not {}", key, wanted, in_quotes(text)));
}

int Setting::whole(int least, int most) const {
  const std::optional<int> number = parse_whole(trim(text));
  if (!number || *number < least || *number > most) {
    expect(false, fmt::format("a whole number from {}{}", least,
                              most == INT_MAX ? "" : fmt::format(" to {}", most)));
  }
  return *number;
}

std::size_t Setting::among(std::span<const std::string_view> names) const {
  if (const std::optional<std::size_t> index = find_word(names, trim(text))) return *index;
  std::string wanted(names.front());
  for (const std::string_view& name : names.subspan(1))
    wanted += fmt::format("{}{}", &name == &names.back() ? " or " : ", ", name);
  expect(false, wanted);
  return 0;
}

std::optional<Setting> SettingLines::parse(const Line& line) const {
  const std::vector<std::string_view> words = setting_words(line.text);
  const auto key = words.empty() ? std::nullopt : find_word(keys_, words[0]);
  if (!key) return std::nullopt;
  return Setting{keys_[*key], words.size() > 1 ? spanning(words[1], words.back()) : "",
                 line.number};
}

const Setting& SettingLines::add(const Line& line) {
  const std::optional<Setting> setting = parse(line);
  if (!setting) {
    const std::vector<std::string_view> words = setting_words(line.text);
    const std::string_view word = words.empty() ? line.text : words[0];
    throw InputError(line.number, same_word(word, header_) ? "a file holds only one level"
                                                           : unknown_word("setting", word, keys_));
  }
  const auto [first, is_new] = settings_.emplace(setting->key, *setting);
  if (is_new) return first->second;
  setting->reject(fmt::format("{} was already set on line {}", setting->key, first->second.line));
}

std::vector<Line> SettingLines::level_lines(
    Sections sections, const std::function<void(const Setting&)>& check) const {
  std::erase_if(sections.title, [&](const Line& line) {
    const std::optional<Setting> setting = parse(line);
    try {
      if (setting) check(*setting);
    } catch (const InputError&) {
      return true;
    }
    return !setting;
  });
  sections.body.insert(sections.body.begin(), sections.title.begin(), sections.title.end());
  return std::move(sections.body);
}

int SettingLines::line_of(std::string_view key) const {
  return settings_.contains(key) ? settings_.at(key).line : 0;
}

}  // namespace parproof::toolkit
