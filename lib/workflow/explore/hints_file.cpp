#include "explore/hints_file.hpp"

#include <fmt/format.h>

#include "formats/graph_export.hpp"
#include "formats/json.hpp"
#include "formats/markup.hpp"

namespace parproof::workflow {

HintsFile::HintsFile(const Path& path, bool names_levels, bool has_costs)
    : file_(path),
      is_json_(extension_of(path) == ".json"),
      names_levels_(names_levels),
      left_name_(has_costs ? "cost_left" : "moves_left") {
  file_.write(
      is_json_ ? "[" : fmt::format("{}state,move,{}\n", names_levels ? "level," : "", left_name_));
}

std::string HintsFile::row(const std::string& state, const std::string& move, int left) const {
  if (!is_json_) {
    return fmt::format("{}{},{},{}\n", names_levels_ ? csv_field(level_) + ',' : "",
                       csv_field(state), csv_field(move), left);
  }
  Json object = Json::object();
  if (names_levels_) object.set("level", level_);
  object.set("state", state);
  object.set("move", move);
  object.set(left_name_, left);
  return '\n' + object.dump();
}

void HintsFile::add(const detail::Analysis& analysis, detail::MemoryBudget& memory,
                    const std::function<void()>& check) {
  const GraphText text(analysis);
  // Among many levels, one is held back until it is whole.
  detail::Reservation held(memory);
  std::string rows;
  bool has_rows = has_rows_;
  for (GraphText::Number state = 0; state < analysis.map().size(); ++state) {
    const auto next = analysis.map().next(state);
    const auto best =
        std::ranges::find_if(next, [&](auto to) { return analysis.is_best(state, to); });
    if (best == next.end()) continue;
    check();
    if (std::exchange(has_rows, true) && is_json_) rows += ',';
    rows += row(text.position(state)->state_text(), text.moves_from(state)[best - next.begin()],
                *analysis.distance(state));
    if (!names_levels_) file_.write(std::exchange(rows, {}));
    held.resize(2 * rows.capacity());
  }
  file_.write(rows);
  has_rows_ = has_rows;
  has_level_ = true;
}

void HintsFile::finish() {
  if (!has_level_) return;
  if (is_json_) file_.write("\n]\n");
  file_.commit(Durability::may_be_lost);
}

}  // namespace parproof::workflow
