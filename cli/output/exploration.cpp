#include "output/exploration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "output/verdict.hpp"
#include "parproof/text.hpp"

namespace parproof::cli {
namespace {

using workflow::Json;

void print_figure(Console& console, std::string_view name, std::string_view value) {
  console.line(fmt::format("  {:<21}{}", name, value));
}

void print_states(Console& console, const Json& states) {
  for (const Json& state : states.items())
    console.line(fmt::format("{:23}{}", "", state.text()), Style::faint);
}

void print_depths(Console& console, const std::vector<Json>& counts) {
  double most = 1;
  for (const Json& count : counts) most = std::max(most, count.number());
  console.line("  depth       states", Style::faint);
  for (std::size_t depth = 0; depth < counts.size(); ++depth) {
    const auto bar = static_cast<std::size_t>(40 * counts[depth].number() / most);
    console.line(fmt::format("  {:>5} {:>12}{}{}", depth, counts[depth].integer(),
                             bar == 0 ? "" : "  ", std::string(bar, '#')));
  }
}

void print_structure(Console& console, const Json& figures) {
  if (const auto fatal = figures["earliest_fatal"].texts(); !fatal.empty()) {
    print_figure(console, "earliest fatal move",
                 fmt::format("move {} of {}", fatal.size(), moves_text(fatal)));
  }
  print_figure(console, "bottlenecks", std::to_string(figures["bottlenecks"].items().size()));
  print_states(console, figures["bottlenecks"]);
  for (const char* end : {"start", "goal"}) {
    const Json& farthest = figures[fmt::format("farthest_from_{}", end)];
    if (farthest.is_null()) continue;
    print_figure(console, fmt::format("farthest from {}", end),
                 fmt::format("{} at {}", counted(farthest["count"].integer(), "position"),
                             figures["cost"].integer() == figures["length"].integer()
                                 ? counted(farthest["moves"].integer(), "move")
                                 : "distance " + farthest["moves"].dump()));
    print_states(console, farthest["examples"]);
  }
  if (const Json& components = figures["components"]; !components.is_null()) {
    print_figure(console, "strong components",
                 fmt::format("{}, the largest of {}", components["count"].integer(),
                             counted(components["largest"].integer(), "state")));
  }
  if (const Json& random = figures["random_play"]; random["moves"].integer() != 0) {
    print_figure(console, "random play wins",
                 fmt::format("{:.3g}% within {}", 100 * random["win"].number(),
                             counted(random["moves"].integer(), "move")));
  }
}

}  // namespace

void ExplorationPrinter::print_stop(const Json& figures) {
  if (figures["complete"].is_true() || std::exchange(has_told_stop_, true)) return;
  console_.line(fmt::format("  incomplete: stopped by {}, so each count may be higher",
                            figures["stopped_by"].text()),
                Style::warning);
}

void ExplorationPrinter::begin(const Json& figures) {
  has_begun_ = true;
  if (json_) return;
  print_stop(figures);
  if (const Json& near = figures["near"]; !near.is_null()) {
    console_.line(near.integer() == 0
                      ? "  Only the positions on the best solutions:"
                      : fmt::format("  Only the positions on solutions within {} of the best:",
                                    near.integer()));
  }
  print_figure(console_, "states", figures["states"].dump());
  print_figure(console_, "transitions", figures["transitions"].dump());
  print_figure(console_, "solved states", figures["solved_states"].dump());
  if (const Json& count = figures["optimal_solutions"]; !count.is_null()) {
    if (!figures["dead_ends"].is_null())
      print_figure(console_, "dead ends", figures["dead_ends"].dump());
    const Json& length = figures["length"];
    print_figure(console_, "optimal solutions",
                 (count.text().empty() ? count.dump() : count.text()) +
                     (length.is_null() ? "" : ", of " + counted(length.integer(), "move")));
    if (!length.is_null() && figures["cost"].integer() != length.integer())
      print_figure(console_, "their cost", figures["cost"].dump());
  }
}

void ExplorationPrinter::add(const std::vector<std::string>& moves) {
  if (json_) {
    console_.json_part((std::exchange(has_listed_, true) ? "," : R"({"solutions":[)") +
                       Json(moves).dump());
  } else {
    print_figure(console_, "", moves_text(moves));
  }
}

void ExplorationPrinter::finish(const Json& figures) {
  if (json_) {
    Json rest = Json::object();
    for (const std::string& name : figures.names()) {
      if (name != "solutions" || !has_listed_) rest.set(name, figures[name]);
    }
    console_.json_part(has_listed_ ? "]," + rest.dump().substr(1) + '\n' : rest.dump() + '\n');
    return;
  }
  print_stop(figures);
  if (!figures["bottlenecks"].is_null()) print_structure(console_, figures);
  if (!figures["per_depth"].items().empty()) print_depths(console_, figures["per_depth"].items());
  if (figures["near"].is_null()) return;
  console_.line(
      "  Left out, since they need the whole graph: dead ends, the earliest fatal move, "
      "bottlenecks, the farthest positions, components and random play.",
      Style::faint);
}

}  // namespace parproof::cli
