#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "packs/pack.hpp"

// CSV and JSON as rows of fields under headings, with the place of each in the text.

namespace parproof::workflow {

struct Field {
  /// Without quotes and escapes.
  std::string text{};
  /// As it is written, inside any quotes. Null where the row lacks it.
  std::string_view written{};
};

struct Record {
  std::string_view raw;
  /// By the place of the heading. There may be fewer.
  std::vector<Field> fields{};

  [[nodiscard]] const Field& at(std::size_t column) const;
};

struct Records {
  std::vector<std::string> headings{};
  std::vector<Record> rows{};
  /// What stands above or beside the rows: a title, and settings such as `metric: pushes`.
  std::vector<std::string> preamble{};
  /// 0 for JSON.
  char separator = 0;
  /// Its `entry_text` is unset.
  TableShape shape{};
};

/// Nothing unless one of the first rows has headings for which `is_heading` holds.
std::optional<Records> csv_records(
    const Text& text, const std::function<bool(const std::vector<std::string>&)>& is_heading);

/// From a list of objects, an object keyed by level, or either as a member of an object. A key has
/// the heading `{}`, a bare number `par`, and inner values such as `stars.gold` and `stars[0]`.
/// Throws `InputError`.
Records json_records(const Text& text);

/// A row like this one, which has only these fields, with other texts.
std::string record_like(const Records& records, const Record& model,
                        const std::map<std::size_t, std::string>& fields, std::size_t name_column);

}  // namespace parproof::workflow
