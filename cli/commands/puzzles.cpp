#include <fmt/format.h>
#include <fmt/ranges.h>

#include "commands/commands.hpp"

namespace parproof::cli {
namespace {

using workflow::Json;

struct PuzzlesOptions {
  bool json = false;
};

void declare_puzzles(Syntax& syntax, PuzzlesOptions& options) {
  syntax.flag("--json", "Print one JSON object a line", options.json);
  syntax.idle({"--allow-rules"});
}

Json choices_json(const std::vector<Choice>& choices) {
  Json names = Json::array();
  for (const Choice& choice : choices) names.add(choice.name);
  return names;
}

void print_adapter(Console& console, const AdapterInfo& info) {
  console.write(info.name, Style::bold);
  console.line(fmt::format("  {}", info.summary));
  console.line(fmt::format("  {:<11}{}", "a move", info.example_move));
  console.line(fmt::format("  {:<11}{}", "abilities", fmt::join(info.abilities.names(), ", ")));
  if (!info.extensions.empty()) {
    console.line(fmt::format("  {:<11}{}", "files", fmt::join(info.extensions, ", ")));
  }
  for (const Choice& choice : info.heuristics) {
    console.line(fmt::format("  {:<11}{}: {}", "heuristic", choice.name, choice.help));
  }
  for (const Choice& choice : info.options) {
    console.line(fmt::format("  {:<11}{}: {}", "--set", choice.name, choice.help));
  }
}

ExitCode run_puzzles(const PuzzlesOptions& options, Environment& environment) {
  for (const auto& adapter : environment.adapters) {
    const AdapterInfo& info = adapter->info();
    if (!options.json) {
      print_adapter(environment.console, info);
      continue;
    }
    environment.console.json(Json::object({{"puzzle", info.name},
                                           {"summary", info.summary},
                                           {"abilities", info.abilities.names()},
                                           {"extensions", info.extensions},
                                           {"heuristics", choices_json(info.heuristics)},
                                           {"options", choices_json(info.options)}}));
  }
  if (options.json) return ExitCode::success;
  for (const NamedAlgorithm& algorithm : environment.extensions.algorithms) {
    environment.console.line(fmt::format("algorithm {}: {}", algorithm.name, algorithm.help));
  }
  for (const NamedHeuristic& heuristic : environment.extensions.heuristics) {
    environment.console.line(fmt::format("heuristic {}: {}", heuristic.name, heuristic.help));
  }
  return ExitCode::success;
}

}  // namespace

Command puzzles_command() {
  return with_options({"puzzles", "List the puzzles and what each can do", {"puzzles"}},
                      declare_puzzles, run_puzzles);
}

}  // namespace parproof::cli
