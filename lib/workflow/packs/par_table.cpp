#include "packs/par_table.hpp"

#include <algorithm>
#include <array>

#include "packs/pack.hpp"
#include "parproof/toolkit/keyword_file.hpp"

namespace parproof::workflow {
namespace {

constexpr std::string_view table_marks = ",;:=\"'{}[]()<>|";

bool is_table_number(std::string_view word) { return toolkit::parse_whole(word).has_value(); }

bool names_pars(std::string_view text) {
  constexpr auto labels = std::to_array<std::string_view>({"par", "pars", "perfect", "thresholds"});
  return std::ranges::any_of(
      split_words(text, std::string(table_marks) + "-_"),
      [&](std::string_view word) { return find_word(labels, word).has_value(); });
}

/// Engines keep files such as `.meta` and `.import` beside every asset, and those are no data.
bool has_data_extension(const Path& path) {
  constexpr auto extensions = std::to_array<std::string_view>(
      {"", ".json", ".jsonl", ".yaml", ".yml", ".toml", ".ini", ".xml", ".dat", ".par", ".pars"});
  return has_pack_extension(path) || find_word(extensions, extension_of(path));
}

/// How many lines have a number, and another word or number with it.
std::ptrdiff_t scored_lines(const Text& head) {
  return std::ranges::count_if(head.lines(), [](const Line& line) {
    const std::vector<std::string_view> words = split_words(line.text, table_marks);
    return words.size() > 1 && std::ranges::any_of(words, is_table_number);
  });
}

}  // namespace

const std::string_view unknown_pars =
    "this looks like a file of pars, in a shape that is not known, so they were not checked; a "
    "pack "
    "lies in the folder packs, beside levels, and is CSV or JSON with the headings level and par "
    "(or see --column), or text with a title and then a line for each level: DISPLAY-NAME LEVEL "
    "PERFECT THREE-STARS TWO-STARS";

bool is_labelled_pars(const Path& path, const Text& head) {
  if (!has_data_extension(path) || scored_lines(head) == 0) return false;
  const auto top = head.lines().first(std::min<std::size_t>(head.lines().size(), 5));
  return names_pars(path.filename().stem().native()) ||
         (extension_of(path) != ".txt" && path.has_extension() &&
          std::ranges::any_of(top, names_pars, &Line::text));
}

bool looks_like_pars(const Path& path, const Text& head) {
  if (is_labelled_pars(path, head)) return true;
  const auto is_named = [](const Line& line) {
    return !std::ranges::all_of(split_words(line.text, table_marks), is_table_number);
  };
  const auto named = std::ranges::count_if(head.lines(), is_named);
  const auto scored = scored_lines(head);
  return has_data_extension(path) && scored > 0 && 2 * scored >= named && named >= scored;
}

bool has_pack_extension(const Path& path) {
  constexpr auto extensions =
      std::to_array<std::string_view>({".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods"});
  return find_word(extensions, extension_of(path)).has_value();
}

bool is_meant_as_pack(const Path& path, const Text& head) {
  return has_pack_extension(path) || looks_like_pack(head) ||
         (!path.filename().native().starts_with('.') && looks_like_pars(path, head));
}

void refuse_pars(const Text& head) {
  throw InputError(head.lines().empty() ? 0 : head.lines()[0].number, std::string(unknown_pars));
}

}  // namespace parproof::workflow
