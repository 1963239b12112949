#include "report/report.hpp"

#include "commands/commands.hpp"
#include "formats/result_json.hpp"
#include "level_run.hpp"
#include "output/verdict.hpp"

namespace parproof::cli {
namespace {

struct ReportOptions {
  std::vector<std::string> paths;
  ReadOptions reading;
  SearchOptions search{.search = {.time_limit = usual_time_limit}};
  std::string output;
  std::string title;
};

void declare_report(Syntax& syntax, ReportOptions& options) {
  declare_paths(syntax, options.paths, options.reading);
  declare_search(syntax, options.search, options.reading);
  syntax.option("--output", "FILE", "The HTML file to write", options.output);
  syntax.option("--title", "TEXT", "Its heading (default: the first path's name)", options.title);
}

std::string default_title(const std::string& first_path) {
  const workflow::Path path = workflow::identity_of(first_path);
  const workflow::Path named = path.has_filename() ? path : path.parent_path();
  return (named.filename() == "levels" || named.filename() == "packs" ? named.parent_path() : named)
      .stem()
      .string();
}

ExitCode run_report(const ReportOptions& options, Environment& environment) {
  if (options.output.empty()) throw UsageError("report needs --output FILE.html");
  Console& console = environment.console;
  LevelRun run(options.paths, options.reading, environment);
  const Options limits = solver_options(options.search, options.reading, environment).search;
  workflow::Inspector inspector(run.shelf(), {}, limits);
  workflow::Report report(options.output, run.shelf(), limits);
  ExitCode code = run.packs_are_sound() ? ExitCode::success : ExitCode::bad_input;
  const auto admit = [&](const workflow::LoadedLevel& loaded) {
    inspector.meet(loaded);
    return true;
  };
  const auto finish = [&](workflow::Outcome& outcome) {
    report.add(outcome, inspector.inspect(outcome), verdict_text(outcome.result));
    if (outcome.loaded.level.error) {
      report_invalid(outcome.loaded, options.reading, console);
      code = worse(code, ExitCode::bad_input);
      return;
    }
    if (outcome.result.status == Status::unsolvable) code = worse(code, ExitCode::negative);
    if (outcome.result.status == Status::unknown) code = worse(code, ExitCode::limit);
    if (options.reading.json) console.json(outcome_json(outcome));
  };
  run.solve(solver_options(options.search, options.reading, environment),
            {.admit = admit, .finish = finish});
  const std::string title =
      options.title.empty() ? default_title(options.paths.front()) : options.title;
  report.finish(title, inspector, run.inputs().packs);
  if (!options.reading.json) console.line("Wrote " + options.output);
  return code;
}

}  // namespace

Command report_command() {
  return with_options({"report",
                       "Write one web page about levels, with their solutions animated",
                       {"report examples/game --output report.html"}},
                      declare_report, run_report);
}

}  // namespace parproof::cli
