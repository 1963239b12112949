#include "output/audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formats/amount.hpp"
#include "output/verdict.hpp"

namespace parproof::cli {
namespace {

std::string recorded_text(const workflow::RecordedSolution& recorded) {
  if (!recorded.fault.empty()) return "does not solve the level: " + recorded.fault;
  if (!recorded.is_optimal) return "is as short as any that is known";
  if (*recorded.is_optimal) return "is one of the best";
  if (!recorded.leaves_at) return "is not one of the best";
  return fmt::format(
      "leaves the best ones at move {}, {}; a best one {}", *recorded.leaves_at, recorded.move,
      recorded.instead.empty() ? "has ended by then" : "goes on " + moves_text(recorded.instead));
}

bool is_same(const workflow::EditEffect* effect) {
  return effect->least_gain == 0 && effect->most_gain == 0;
}

/// Shared by the edits of pieces that differ only in their place, and that change nothing or were
/// not tried; empty for others.
std::string likeness_of(const workflow::EditEffect* effect) {
  const std::string& words = effect->edit.description;
  const std::size_t place = words.find_first_of("0123456789");
  if (effect->edit.kind == LevelEdit::Kind::rule || place == std::string::npos ||
      (!is_same(effect) && effect_text(*effect) != "open"))
    return {};
  return effect_text(*effect) + words.substr(0, place);
}

void print_effects(Console& console, const std::vector<workflow::EditEffect>& all, bool verbose) {
  constexpr int most_alike = 8;
  std::vector<const workflow::EditEffect*> edits;
  for (const workflow::EditEffect& effect : all) {
    if (!effect.edit.adds) edits.push_back(&effect);
  }
  if (edits.empty()) {
    console.line("  no piece or rule of this level can be taken away", Style::faint);
    return;
  }
  std::map<std::string, int> alike;
  for (const workflow::EditEffect* effect : edits) ++alike[verbose ? "" : likeness_of(effect)];
  alike.erase("");
  std::ranges::stable_sort(edits, {}, is_same);
  console.line("  The optimum after each edit alone:");
  for (const workflow::EditEffect* effect : edits) {
    std::string remark = effect->is_used != false ? ""
                         : effect->opens_a_way    ? " (it only bars other ways)"
                                                  : " (no best solution uses it)";
    if (const auto group = alike.find(likeness_of(effect)); group != alike.end()) {
      if (group->second == 0) continue;
      if (group->second > most_alike)
        remark = fmt::format(", and {} more like it, which --verbose lists",
                             std::exchange(group->second, 0) - 1);
    }
    console.line(
        fmt::format("    {:<22} {}{}", effect_text(*effect), effect->edit.description, remark),
        effect->is_open() || !effect->error.empty() ? Style::warning : Style::plain);
  }
  if (!is_same(edits.back())) return;
  console.line(
      "  The same optimum does not make a piece useless: it may mislead, bar other solutions, or "
      "matter together with another.",
      Style::faint);
}

}  // namespace

std::string effect_text(const workflow::EditEffect& effect) {
  const Result<std::string>& result = effect.result;
  if (!effect.error.empty()) return fmt::format("no level ({})", effect.error);
  if (result.status == Status::unsolvable) return "unsolvable";
  if (!aims_at_goal(result.objective)) return verdict_text(result);
  if (result.status == Status::unknown)
    return result.lower_bound == 0 ? "open" : fmt::format("open: at least {}", result.lower_bound);
  if (result.status == Status::bounded)
    return fmt::format("open: from {} to {}", result.lower_bound, *result.cost);
  std::string amount = workflow::amount_text(result.objective, *result.cost);
  if (!effect.least_gain || effect.least_gain != effect.most_gain) return amount;
  return amount +
         (effect.least_gain == 0 ? " (the same)" : fmt::format(" ({:+})", *effect.least_gain));
}

void print_audit(Console& console, const workflow::Audit& audit, bool has_goal, bool verbose) {
  if (has_goal && !audit.optimal_solutions) {
    console.line(
        "  best solutions: not counted, since that needs a proved optimum and wider limits",
        Style::warning);
  } else if (has_goal) {
    console.line(fmt::format("  best solutions: {}; with moves that commute in one order: {}",
                             *audit.optimal_solutions,
                             audit.distinct_solutions.value_or("not counted within the limits")));
  }
  for (const workflow::RecordedSolution& recorded : audit.recorded) {
    console.line(fmt::format("  the solution on line {} ({}) {}", recorded.line,
                             counted(recorded.length, "move"), recorded_text(recorded)));
  }
  print_effects(console, audit.edits, verbose);
  if (audit.left_out != 0)
    console.line(fmt::format("  {} more edits are too many to try", audit.left_out),
                 Style::warning);
}

}  // namespace parproof::cli
