#include "packs/table_pack.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formats/json.hpp"
#include "packs/records.hpp"
#include "parproof/errors.hpp"
#include "parproof/toolkit/keyword_file.hpp"

namespace parproof::workflow {
namespace {

class TableReader {
 public:
  TableReader(const Text& text, Records records, const LevelFinder& find_level)
      : pack_{text, {}, {}}, records_(std::move(records)), find_level_(find_level) {}

  /// Throws `InputError` unless a level and a par have their columns.
  void choose_columns(const Headings& headings) {
    std::vector<std::size_t> levels = headings.find(Role::level, records_.headings);
    const std::vector<std::size_t> pars = headings.find(Role::perfect, records_.headings);
    if (levels.empty() || pars.empty()) {
      const char* role = levels.empty() ? "level" : "perfect";
      throw InputError(
          1, fmt::format(
                 "this looks like a file of pars, but none of its headings ({:.200}) is known to "
                 "mean '{}'; name one with --column {}=HEADING",
                 fmt::format("{}", fmt::join(records_.headings, ", ")), role, role));
    }
    // Of `id`, `name` and `file`, the level is the one that names the most files.
    const auto found_by = [&](std::size_t column) {
      return std::ranges::count_if(records_.rows, [&](const Record& row) {
        return !find_level_(row.at(column).text).empty();
      });
    };
    level_ = levels.size() == 1 ? levels[0] : std::ranges::max(levels, {}, found_by);
    scores_ = {pars[0]};
    const std::string& par = records_.headings[pars[0]];
    for (const Role role : {Role::three_star, Role::two_star}) {
      std::vector<std::size_t> found = headings.find(role, records_.headings);
      const auto next = std::ranges::find(
          records_.headings,
          fmt::format("{}[{}]", par.substr(0, par.rfind('[')), static_cast<int>(role)));
      if (par.ends_with("[0]") && next != records_.headings.end())
        found.push_back(next - records_.headings.begin());
      if (found.empty()) continue;
      if (scores_.size() != static_cast<std::size_t>(role))
        throw InputError(1,
                         "there is a two-star score but no three-star one; name that with --column "
                         "three-star=HEADING");
      scores_.push_back(found[0]);
    }
    for (const std::size_t column : headings.find(Role::name, records_.headings)) {
      if (!name_ && column != level_) name_ = column;
    }
  }

  /// A line pack that a spreadsheet has saved, whatever its last two headings are called.
  [[nodiscard]] bool is_line_pack() const {
    const std::vector<std::size_t> usual = {2, 3, 4};
    if (records_.separator == 0 || records_.headings.size() != 5 || level_ != 1 ||
        !std::equal(scores_.begin(), scores_.end(), usual.begin()))
      return false;
    const auto is_in_order = [&](const Record& row) {
      const auto number = [&](std::size_t column) {
        return toolkit::parse_whole(row.at(column).text, '.');
      };
      return number(2) && number(3) && number(4) &&
             ((number(2) < number(3) && number(3) < number(4)) ||
              (number(2) > number(3) && number(3) > number(4)));
    };
    const auto is_plain = [](const Record& row) {
      return row.raw.find_first_of("\r\n") == std::string_view::npos &&
             row.raw.find("\"\"") == std::string_view::npos &&
             (!row.at(2).text.empty() || row.at(3).text.empty());
    };
    if (scores_.size() == 3)
      return std::ranges::all_of(records_.rows, is_plain) && has_line_headings();
    return 2 * std::ranges::count_if(records_.rows, is_in_order) > std::ssize(records_.rows) &&
           has_line_headings();
  }

  Pack read(const Path& path) {
    pack_.title = pack_.keep(path.stem().string());
    read_preamble();
    const std::string& bytes = pack_.text.bytes();
    const char line_end = pack_.text.line_end().back();
    const char* counted_to = bytes.data();
    int line = 1;
    for (const Record& row : records_.rows) {
      line += static_cast<int>(
          std::count(std::exchange(counted_to, row.raw.data()), row.raw.data(), line_end));
      if (!is_remark(row)) pack_.entries.push_back(entry_of(row, line));
    }
    pack_.table = records_.shape;
    pack_.table->entry_text = entry_writer();
    return std::move(pack_);
  }

 private:
  /// The lines of a pack take a row for headings by these, and the one above it for the title.
  [[nodiscard]] bool has_line_headings() const {
    const Pack lines = read_pack(pack_.text);
    return lines.entries.size() <= records_.rows.size() &&
           std::ranges::all_of(records_.rows, [&](const Record& row) {
             const std::string& name = row.at(level_).text;
             const std::string found = find_level_(name);
             return found.empty() || found == name;
           });
  }

  void read_preamble() {
    bool has_title = false;
    for (const std::string& text : records_.preamble) {
      const std::size_t mark = text.find_first_of(":=");
      const std::string_view key = trim(std::string_view(text).substr(0, mark));
      const std::string_view value = trim(std::string_view(text).substr(mark + 1));
      const bool is_title = records_.separator != 0
                                ? !same_word(key, "sep") && !toolkit::is_comment(text)
                                : same_word(key, "title") || same_word(key, "name");
      if (mark != std::string::npos && (same_word(key, "metric") || same_word(key, "cost"))) {
        pack_.options[same_word(key, "cost") ? "cost" : "metric"] =
            fmt::format("{}", fmt::join(split_words(value, ",;"), ","));
      } else if (is_title && !std::exchange(has_title, true)) {
        pack_.title = pack_.keep(records_.separator != 0 ? text : std::string(value));
      }
    }
  }

  /// A comment, a row that only divides the table, or a member such as `version` among levels.
  [[nodiscard]] bool is_remark(const Record& row) const {
    constexpr auto others = std::to_array<std::string_view>(
        {"version", "title", "name", "$schema", "comment", "_comment"});
    const std::string& level = row.at(level_).text;
    if (!find_level_(level).empty())
      return records_.separator != 0 && toolkit::is_comment(row.at(0).text) &&
             row.at(0).text.find_first_not_of("#0123456789") != std::string::npos;
    if (records_.separator == 0)
      return records_.headings[level_] == "{}" && find_word(others, level).has_value();
    return toolkit::is_comment(row.at(0).text) ||
           (level.empty() && row.at(scores_[0]).text.empty());
  }

  /// Where a row lacks a score's cell, this says how to add it.
  [[nodiscard]] std::optional<PackEntry::Cell> cell_of(const Record& row,
                                                       std::size_t column) const {
    if (row.at(column).written.data() != nullptr)
      return PackEntry::Cell{row.at(column).written, "", column};
    if (records_.separator != 0) {
      std::size_t before = row.fields.size() - 1;
      for (const std::size_t other : scores_)
        before = other < column ? std::max(before, other) : before;
      return PackEntry::Cell{row.raw.substr(row.raw.size()),
                             std::string(column - before, records_.separator), column};
    }
    const std::string& heading = records_.headings[column];
    if (column != scores_[0] || !row.raw.ends_with('}') ||
        heading.find_first_of(".[") != std::string::npos)
      return std::nullopt;
    const std::size_t end = row.raw.find_last_not_of(" \t\r\n", row.raw.size() - 2) + 1;
    return PackEntry::Cell{
        row.raw.substr(end, 0),
        fmt::format("{}{}: ", row.raw[end - 1] == '{' ? "" : ", ", Json(heading).dump()), column};
  }

  PackEntry entry_of(const Record& row, int line) {
    const std::string& level = row.at(level_).text;
    const std::string found = find_level_(level);
    PackEntry entry{.line = line,
                    .raw = row.raw,
                    .name = pack_.keep(found.empty() ? level : found),
                    .separator = ','};
    entry.display_name =
        name_ && !row.at(*name_).text.empty() ? pack_.keep(row.at(*name_).text) : entry.name;
    for (const std::size_t column : scores_) {
      std::optional<PackEntry::Cell> cell = cell_of(row, column);
      if (!cell) break;
      const std::string& text = row.at(column).text;
      const bool has_points = records_.separator == ',' || records_.separator == 0;
      cell->score = toolkit::parse_whole(text, has_points ? '.' : 0);
      if (!text.empty() && cell->score.value_or(-1) < 0)
        entry.fault = fmt::format("the score {} under {} is not plainly a whole number from 0",
                                  in_quotes(text), in_quotes(records_.headings[column]));
      if (cell->score && entry.scores.size() == entry.cells.size())
        entry.scores.push_back(*cell->score);
      entry.cells.push_back(std::move(*cell));
    }
    if (entry.cells.empty())
      entry.fault = "this entry has no " + in_quotes(records_.headings[scores_[0]]);
    if (level.empty())
      entry.fault = "this entry names no level under " + in_quotes(records_.headings[level_]);
    if (!entry.fault.empty()) entry.scores.clear();
    return entry;
  }

  [[nodiscard]] decltype(TableShape::entry_text) entry_writer() const {
    const auto is_whole = [&](const Record& row) {
      return !is_remark(row) && std::ranges::all_of(scores_, [&](std::size_t column) {
        return row.at(column).written.data() != nullptr;
      });
    };
    const auto model = std::ranges::find_if(records_.rows, is_whole);
    return [form = Records{.headings = records_.headings, .separator = records_.separator},
            model = model == records_.rows.end() ? Record() : *model, level = level_,
            scores = scores_](std::string_view name, const Thresholds& thresholds) {
      std::map<std::size_t, std::string> fields = {{level, std::string(name)}};
      for (std::size_t index = 0; index < scores.size(); ++index)
        fields[scores[index]] = std::to_string(thresholds[index]);
      return record_like(form, model, fields, level);
    };
  }

  Pack pack_;
  Records records_;
  const LevelFinder& find_level_;
  std::size_t level_ = 0;
  std::optional<std::size_t> name_;
  std::vector<std::size_t> scores_;
};

Pack empty_json_pack(const Text& text, const Path& path, const Records& records) {
  Pack pack{.text = text, .title = {}, .entries = {}, .table = records.shape};
  pack.title = pack.keep(path.stem().string());
  pack.table->entry_text = [is_keyed = !records.headings.empty()](std::string_view name,
                                                                  const Thresholds& scores) {
    return fmt::format(R"({}{}{}"perfect": {}, "three_star": {}, "two_star": {}}})",
                       is_keyed ? "" : R"({"level": )", Json(name).dump(), is_keyed ? ": {" : ", ",
                       scores[0], scores[1], scores[2]);
  };
  return pack;
}

}  // namespace

std::optional<Pack> read_table_pack(const Text& text, const Path& path, Headings& headings,
                                    const LevelFinder& find_level) {
  const auto is_heading = [&](const std::vector<std::string>& row) {
    return !headings.find(Role::level, row).empty() && !headings.find(Role::perfect, row).empty();
  };
  const bool is_json = extension_of(path).starts_with(".json");
  std::optional<Records> records = is_json ? json_records(text) : csv_records(text, is_heading);
  if (!records) return std::nullopt;
  if (is_json && records->rows.empty()) return empty_json_pack(text, path, *records);
  const std::vector<std::string> found = records->headings;
  const auto has = [&](std::string_view heading) {
    return std::ranges::count(found, heading) != 0;
  };
  if ((has("state") && has("move")) || (has("puzzle") && has("status")))
    throw InputError(1, "this is a file of parproof's hints or results, and no pack");
  TableReader reader(text, std::move(*records), find_level);
  reader.choose_columns(headings);
  headings.meet(found);
  if (!headings.has_mapped_one(found) && reader.is_line_pack()) return std::nullopt;
  return reader.read(path);
}

}  // namespace parproof::workflow
