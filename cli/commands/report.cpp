#include "report/report.hpp"

#include "commands/commands.hpp"
#include "formats/result_json.hpp"
#include "level_run.hpp"
#include "output/verdict.hpp"
#include "verify/verification.hpp"

namespace parproof::cli {
namespace {

struct ReportOptions {
  std::vector<std::string> paths;
  ReadOptions reading;
  SearchOptions search{.search = {.time_limit = usual_time_limit}};
  workflow::Policy policy;
  std::string baseline;
  std::string output;
  std::string title;
  bool no_rank = false;
};

void declare_report(Syntax& syntax, ReportOptions& options) {
  declare_paths(syntax, options.paths, options.reading);
  declare_search(syntax, options.search, options.reading);
  declare_checks(syntax, options.search.search, options.policy, options.baseline);
  syntax.option("--output", "FILE", "The HTML file to write", options.output);
  syntax.option("--title", "TEXT", "Its heading (default: the first path's name)", options.title);
  syntax.flag("--no-rank", "Leave out the difficulty and the number of best solutions",
              options.no_rank);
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
  options.policy.check();
  Console& console = environment.console;
  LevelRun run(options.paths, options.reading, environment);
  const workflow::SolverOptions solver =
      solver_options(options.search, options.reading, environment);
  std::optional<workflow::Baseline> baseline;
  if (!options.baseline.empty()) baseline.emplace(options.baseline, run.inputs(), run.catalogue());
  workflow::Report report(options.output, run.shelf(), solver.search);
  ExitCode code = run.packs_are_sound() ? ExitCode::success : ExitCode::bad_input;
  workflow::Verification verification{.policy = options.policy,
                                      .baseline = baseline ? &*baseline : nullptr};
  verification.on_level = [&](const workflow::Outcome& outcome,
                              const workflow::Inspection& inspection) {
    report.add(outcome, inspection, verdict_text(outcome.result));
    if (outcome.loaded.level.error) {
      report_invalid(outcome.loaded, options.reading, console);
      code = worse(code, ExitCode::bad_input);
      return;
    }
    if (outcome.result.status == Status::unsolvable) code = worse(code, ExitCode::negative);
    if (outcome.result.status == Status::unknown) code = worse(code, ExitCode::limit);
    if (options.reading.json) console.json(outcome_json(outcome));
  };
  verification.on_pack = [&](const workflow::PackFile& file,
                             const workflow::Inspection& inspection) {
    report.add(file, inspection);
  };
  verification.run(
      run.inputs(), run.shelf(), solver.search, [&](const workflow::RunObserver& checks) {
        run.solve(solver, {.admit = checks.admit, .finish = [&](workflow::Outcome& outcome) {
                             checks.finish(outcome);
                             if (!options.no_rank) report.rate(outcome);
                           }});
      });
  if (baseline) report.add_baseline(options.baseline, baseline->gone());
  const std::string title =
      options.title.empty() ? default_title(options.paths.front()) : options.title;
  report.finish(title, options.paths, run.inputs(), environment.interrupt);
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
