#include "packs/records.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formats/json.hpp"
#include "formats/json_parts.hpp"
#include "formats/markup.hpp"
#include "parproof/errors.hpp"

namespace parproof::workflow {
namespace {

std::string_view body_of(const Text& text) {
  return std::string_view(text.bytes()).substr(text.has_byte_order_mark() ? 3 : 0);
}

/// A quoted field may hold separators, line ends and doubled quotes.
Field take_field(std::string_view& rest, char separator) {
  const std::array<char, 3> ends = {separator, '\r', '\n'};
  const auto end_from = [&](std::size_t from) {
    return std::min(rest.size(), rest.find_first_of(ends.data(), from, ends.size()));
  };
  const std::string_view bare = rest.substr(0, end_from(0));
  const std::string_view trimmed = trim(bare);
  Field field{std::string(trimmed), trimmed.empty() ? bare.substr(bare.size()) : trimmed};
  std::size_t end = bare.size();
  if (trimmed.starts_with('"')) {
    const auto open = static_cast<std::size_t>(trimmed.data() - rest.data()) + 1;
    std::string text;
    std::size_t close = open;
    for (; close < rest.size() && (rest[close] != '"' || rest.substr(close, 2) == "\"\"");
         ++close) {
      text += rest[close];
      close += rest[close] == '"' ? 1 : 0;
    }
    if (close < rest.size()) {
      field = {std::string(trim(text)), rest.substr(open, close - open)};
      end = end_from(close);
    }
  }
  rest.remove_prefix(end);
  return field;
}

Record take_row(std::string_view& rest, char separator) {
  Record row{rest, {take_field(rest, separator)}};
  while (rest.starts_with(separator)) {
    rest.remove_prefix(1);
    row.fields.push_back(take_field(rest, separator));
  }
  row.raw.remove_suffix(rest.size());
  rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of("\r\n")));
  return row;
}

std::string decoded(std::string_view value) {
  if (value.starts_with('"')) return Json::parse(value).value_or(Json()).text();
  return value == "null" ? "" : std::string(value);
}

class JsonFlattener {
 public:
  explicit JsonFlattener(Records& records) : records_(records) {}

  void add(const JsonPart& part) {
    Record& row = records_.rows.emplace_back(
        Record{part.key.empty() ? part.value : spanning(part.key, part.value)});
    if (!part.key.empty()) set(row, "{}", part.key);
    set(row, part.value.find_first_of("{[") == 0 ? "" : "par", part.value);
  }

 private:
  void set(Record& row, const std::string& heading, std::string_view value, int depth = 0) {
    constexpr std::size_t most_headings = 256;
    constexpr std::size_t most_items = 3;
    if (value.find_first_of("{[") == 0) {
      const std::vector<JsonPart> parts = depth < 2 ? json_parts(value) : std::vector<JsonPart>();
      for (std::size_t index = 0; index < parts.size(); ++index) {
        const auto& [key, inner] = parts[index];
        if (key.empty() && parts.size() > most_items) return;
        set(row,
            key.empty() ? fmt::format("{}[{}]", heading, index)
                        : heading + (heading.empty() ? "" : ".") + decoded(key),
            inner, depth + 1);
      }
      return;
    }
    std::vector<std::string>& headings = records_.headings;
    const auto column =
        static_cast<std::size_t>(std::ranges::find(headings, heading) - headings.begin());
    if (column == most_headings) return;
    if (column == headings.size()) headings.push_back(heading);
    row.fields.resize(std::max(row.fields.size(), column + 1));
    row.fields[column] = {decoded(value),
                          value.starts_with('"') ? value.substr(1, value.size() - 2) : value};
  }

  Records& records_;
};

[[noreturn]] void refuse_json(const Text& text, std::string_view value) {
  // The innermost part that is wrong by itself shows the line.
  for (bool is_deeper = true; std::exchange(is_deeper, false);) {
    for (const JsonPart& part : json_parts(value)) {
      if (is_deeper || part.value.find_first_of("{[") != 0 || Json::parse(part.value)) continue;
      value = part.value;
      is_deeper = true;
    }
  }
  throw InputError(
      1 + static_cast<int>(std::count(text.bytes().data(), value.data(), '\n')),
      "what begins here is not JSON; look for a comment, or a missing or extra comma, quote or "
      "bracket");
}

/// A value with only those of its parts that hold one of the fields.
std::string skeleton_of(std::string_view value, const std::map<const char*, std::string>& fields) {
  if (value.find_first_of("{[") != 0) {
    const auto field = fields.find(value.data() + (value.starts_with('"') ? 1 : 0));
    return field == fields.end() ? "" : field->second;
  }
  std::vector<std::string> parts;
  for (const auto& [key, inner] : json_parts(value)) {
    if (const std::string kept = skeleton_of(inner, fields); !kept.empty())
      parts.push_back(key.empty() ? kept : fmt::format("{}: {}", key, kept));
  }
  return parts.empty() ? ""
                       : fmt::format("{}{}{}", value.front(), fmt::join(parts, ", "), value.back());
}

}  // namespace

const Field& Record::at(std::size_t column) const {
  static const Field none;
  return column < fields.size() ? fields[column] : none;
}

std::optional<Records> csv_records(
    const Text& text, const std::function<bool(const std::vector<std::string>&)>& is_heading) {
  constexpr std::size_t most_above = 40;
  for (const char separator : {',', ';', '\t'}) {
    Records records{.separator = separator};
    std::string_view rest = body_of(text);
    Record last;
    while (records.headings.empty() && !rest.empty() && records.preamble.size() < most_above) {
      last = take_row(rest, separator);
      for (const Field& field : last.fields) records.headings.push_back(field.text);
      if (is_heading(records.headings)) break;
      std::erase(records.headings, "");
      if (!records.headings.empty())
        records.preamble.push_back(fmt::format("{}", fmt::join(records.headings, ",")));
      records.headings.clear();
    }
    if (records.headings.empty()) continue;
    while (!rest.empty()) {
      Record row = take_row(rest, separator);
      if (!std::ranges::all_of(row.fields, &std::string::empty, &Field::text))
        records.rows.push_back(std::move(row));
    }
    const std::string_view end = (records.rows.empty() ? last : records.rows.back()).raw;
    const std::string lead(text.line_end());
    records.shape = {text.offset_of(end) + end.size(), lead, lead};
    return records;
  }
  return std::nullopt;
}

Records json_records(const Text& text) {
  std::vector<JsonPart> parts;
  for (std::string_view rest = body_of(text);
       rest.find_first_not_of(" \t\r\n") != std::string_view::npos;) {
    const std::string_view value = take_json_value(rest);
    if (!Json::parse(value)) refuse_json(text, value.empty() ? rest : value);
    parts.push_back({{}, value});
  }
  Records records;
  std::string_view container;
  if (parts.size() == 1) {
    container = parts[0].value;
    parts = json_parts(container);
    const auto inner = std::ranges::find_if(parts, [](const JsonPart& part) {
      const std::vector<JsonPart> items = json_parts(part.value);
      return !part.key.empty() && part.value.find_first_of("{[") == 0 &&
             (same_word(part.key, R"("levels")") || same_word(part.key, R"("pars")") ||
              (part.value.starts_with('[') && !items.empty() && items[0].value.starts_with('{')));
    });
    if (inner != parts.end()) {
      for (const auto& [key, value] : parts) {
        if (value.starts_with('"'))
          records.preamble.push_back(decoded(key) + ": " + decoded(value));
      }
      container = inner->value;
      parts = json_parts(container);
    }
  }
  JsonFlattener flattener(records);
  for (const JsonPart& part : parts) flattener.add(part);
  if (records.rows.empty()) {
    if (container.starts_with('{')) records.headings = {"{}"};
    const std::string lead = fmt::format("{}  ", text.line_end());
    records.shape = {container.empty() ? 0 : text.offset_of(container) + 1, lead, ',' + lead};
    return records;
  }
  const std::string_view last = records.rows.back().raw;
  const std::string_view before = std::string_view(text.bytes()).substr(0, text.offset_of(last));
  const std::string lead = (container.empty() ? "" : ",") +
                           std::string(before.substr(before.find_last_not_of(" \t\r\n") + 1));
  records.shape = {before.size() + last.size(), lead, lead};
  return records;
}

std::string record_like(const Records& records, const Record& model,
                        const std::map<std::size_t, std::string>& fields, std::size_t name_column) {
  if (records.separator != 0) {
    std::vector<std::string> cells(records.headings.size());
    for (const auto& [column, text] : fields) {
      cells[column] = csv_field(text);
      if (!cells[column].starts_with('"') && text.find(records.separator) != std::string::npos)
        cells[column] = '"' + cells[column] + '"';
    }
    return fmt::format("{}", fmt::join(cells, std::string(1, records.separator)));
  }
  std::map<const char*, std::string> by_place;
  for (const auto& [column, text] : fields)
    by_place[model.at(column).written.data()] = column == name_column ? Json(text).dump() : text;
  std::string_view rest = model.raw;
  const std::string first = skeleton_of(take_json_value(rest), by_place);
  return rest.empty() ? first
                      : fmt::format("{}: {}", first, skeleton_of(take_json_value(rest), by_place));
}

}  // namespace parproof::workflow
