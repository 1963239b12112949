#include <fmt/format.h>

#include "commands/commands.hpp"
#include "game/conformance.hpp"
#include "level_run.hpp"
#include "parproof/detail/quantities.hpp"

namespace parproof::cli {

namespace {

struct ConformOptions {
  std::vector<std::string> paths;
  ReadOptions reading;
  std::uint64_t states = 5000;
};

void declare_conform(Syntax& syntax, ConformOptions& options) {
  declare_paths(syntax, options.paths, options.reading);
  syntax.option("--states", "N", "How many to check in each level (default: 5000)",
                [&](const std::string& text) { options.states = detail::parse_count(text); });
}

void print_conformance(Console& console, const std::string& name,
                       const rules::Conformance& result) {
  if (!result.fault.empty()) {
    console.line(fmt::format("{}  wrong: {}", name, result.fault));
    return;
  }
  console.line(fmt::format("{}  sound in {}{}{}", name, result.is_whole ? "all " : "the first ",
                           counted(static_cast<long long>(result.states), "state"),
                           result.met_solution ? "" : ", none of which leads to a solved one"));
}

ExitCode run_conform(const ConformOptions& options, Environment& environment) {
  if (!environment.outside)
    throw UsageError("conform checks a game's own rules; give --rules COMMAND or --allow-rules");
  const auto& adapter = static_cast<const rules::OutsideAdapter&>(*environment.adapters[0]);
  const workflow::Catalogue catalogue = catalogue_for(options.reading, environment);
  const LevelRun run(options.paths, options.reading, environment);
  ExitCode code = ExitCode::success;
  for (const workflow::Source& source : run.inputs().sources) {
    for (const workflow::LoadedLevel& loaded : load(source, catalogue)) {
      if (environment.interrupt) return ExitCode::interrupted;
      if (loaded.level.error) {
        report_invalid(loaded, options.reading, environment.console);
        code = ExitCode::bad_input;
        continue;
      }
      const rules::Conformance result =
          check_rules(adapter, *loaded.text, loaded.settings, loaded.number - 1, options.states);
      if (!result.fault.empty()) code = worse(code, ExitCode::negative);
      if (!options.reading.json) {
        print_conformance(environment.console, loaded.name, result);
        continue;
      }
      environment.console.json(workflow::Json::object(
          {{"level", loaded.name},
           {"states", result.states},
           {"complete", result.is_whole},
           {"fault", result.fault.empty() ? workflow::Json() : result.fault}}));
    }
  }
  return code;
}

}  // namespace

Command conform_command() {
  return with_options({"conform",
                       "Check that a game's own program keeps to what searches assume",
                       {"conform examples/sokoban --rules 'python3 examples/rules/sokoban.py'"}},
                      declare_conform, run_conform);
}

}  // namespace parproof::cli
