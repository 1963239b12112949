#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>

#include "commands/commands.hpp"
#include "formats/markup.hpp"
#include "formats/result_json.hpp"
#include "level_run.hpp"
#include "output/verdict.hpp"
#include "verify/ci_formats.hpp"
#include "verify/verification.hpp"

namespace parproof::cli {
namespace {

using workflow::Inspection;

struct VerifyOptions {
  std::vector<std::string> paths;
  ReadOptions reading;
  SearchOptions search{.search = {.time_limit = usual_time_limit}};
  workflow::Policy policy;
  std::string baseline;
  std::string junit;
  bool github = false;
  int shard = 1;
  int shards = 1;
};

void declare_verify(Syntax& syntax, VerifyOptions& options) {
  declare_paths(syntax, options.paths, options.reading);
  declare_search(syntax, options.search, options.reading);
  declare_checks(syntax, options.search.search, options.policy, options.baseline);
  syntax.option("--junit", "FILE", "Also write a JUnit XML report", options.junit);
  syntax.option("--format", "NAME", "text (default), or github for annotations and a job summary",
                [&](const std::string& name) {
                  constexpr std::array<std::string_view, 2> names = {"text", "github"};
                  options.github = name == "github";
                  if (std::ranges::count(names, name) == 0)
                    throw UsageError(unknown_word("format", name, names));
                });
  syntax.option("--shard", "K/N", "Check only the Kth of N shares of the levels",
                [&](const std::string& text) {
                  const std::size_t slash = text.find('/');
                  if (slash == std::string::npos) throw UsageError("expected K/N, such as 2/8");
                  options.shards = parse_number(text.substr(slash + 1), 1, 1'000'000);
                  options.shard = parse_number(text.substr(0, slash), 1, options.shards);
                });
}

/// Prints each inspection as it comes, and keeps the tally.
class VerifyReport {
 public:
  VerifyReport(const VerifyOptions& options, Console& console)
      : options_(options), console_(console) {}

  void add(const workflow::Outcome& outcome, const Inspection& inspection) {
    const workflow::LoadedLevel& loaded = outcome.loaded;
    const bool invalid = loaded.level.error.has_value();
    ++levels_;
    ++statuses_[invalid ? "invalid" : name_of(outcome.result.status)];
    cached_ += outcome.cached ? 1 : 0;
    confirmed_ += outcome.result.cross_checked.value_or(false) ? 1 : 0;
    workflow::Json object = outcome_json(outcome);
    if (!invalid && options_.reading.verbose && !options_.reading.json) {
      console_.line(
          workflow::log_text(fmt::format("{}: {}", loaded.name, verdict_text(outcome.result))),
          Style::faint);
    }
    if (!inspection.undecided.empty()) object.set("undecided", inspection.undecided);
    if (!invalid && options_.reading.json) {
      object.set("fingerprint", identity_digest(loaded));
      object.set("start", outcome.start->state_text());
    }
    if (inspection.change) {
      object.set("baseline", inspection.change->json());
      note_change(loaded.name, *inspection.change);
    }
    record(std::move(object), inspection);
    if (!inspection.undecided.empty()) report_undecided(outcome, inspection.undecided);
    if (!options_.junit.empty()) {
      junit_.add(loaded.name, loaded.adapter != nullptr ? loaded.adapter->info().name : "level",
                 outcome.result.statistics.seconds, inspection, options_.policy);
    }
    console_.flush();
  }

  void add(const workflow::PackFile& file, const Inspection& inspection) {
    record(workflow::Json::object({{"pack", file.path.string()}}), inspection);
    junit_.add(file.path.string(), "pack", 0, inspection, options_.policy);
  }

  void add_gone(const std::string& name) {
    list_change("gone", name);
    record(workflow::Json::object({{"gone", name}}), {});
  }

  ExitCode finish(const workflow::Inputs& inputs, bool interrupted) {
    if (interrupted) junit_.add("the whole run", "run", 0, {.undecided = "it was interrupted"}, {});
    if (!options_.reading.json) print_summary(inputs);
    if (!options_.junit.empty()) workflow::replace_file(options_.junit, junit_.text());
    return code_;
  }

 private:
  void note_change(const std::string& name, const workflow::Change& change) {
    using Optimum = workflow::Change::Optimum;
    if (change.was.empty()) {
      list_change("new", name);
      return;
    }
    if (change.moved) list_change("moved", fmt::format("{}, which was {}", name, change.was));
    if (change.optimum == Optimum::changed) ++changes_["with another optimum"];
    if (change.broken_at) ++changes_["with a broken solution"];
    if (change.optimum == Optimum::open && change.before)
      list_change("not compared", name + ", whose optimum is not proved both then and now");
  }

  void list_change(std::string_view kind, const std::string& text) {
    ++changes_[kind];
    if (!options_.reading.json)
      console_.line(workflow::log_text(fmt::format("{}: {}", kind, text)));
  }

  void record(workflow::Json object, const Inspection& inspection) {
    for (const Finding& finding : inspection.findings) {
      ++(finding.severity == Severity::error ? errors_ : warnings_);
      if (finding.severity == Severity::error) {
        code_ = worse(code_, finding.code == "invalid" ? ExitCode::bad_input : ExitCode::negative);
      }
      print(finding);
    }
    if (!options_.reading.json) return;
    object.set("findings", workflow::findings_json(inspection.findings));
    console_.json(object);
  }

  void report_undecided(const workflow::Outcome& outcome, const std::string& question) {
    ++undecided_;
    const bool allowed = options_.policy.allows_undecided();
    if (!allowed) code_ = worse(code_, ExitCode::limit);
    print({"unknown", outcome.loaded.file, outcome.loaded.level.line,
           outcome.result.reason.empty()
               ? question + "; widen the limits or put a solution in the level's notes"
               : question,
           allowed ? Severity::warning : Severity::error});
  }

  void print(const Finding& finding) {
    if (options_.reading.json) return;
    if (options_.github) {
      console_.raw_line(workflow::github_annotation(finding));
      annotated_.push_back(finding);
      return;
    }
    console_.write(workflow::log_text(place_text(finding.file, std::max(finding.line, 1))) + ": ",
                   Style::bold);
    console_.write(finding.code == "unknown" ? "undecided" : name_of(finding.severity),
                   finding.severity == Severity::error ? Style::bad : Style::warning);
    console_.line(fmt::format(": {} [{}]", workflow::log_text(finding.message), finding.code));
  }

  void print_summary(const workflow::Inputs& inputs) {
    std::vector<std::string> parts;
    for (const auto& [kind, count] : changes_) parts.push_back(fmt::format("{} {}", count, kind));
    if (parts.empty()) parts.emplace_back("every optimum and every solution holds");
    if (!options_.baseline.empty())
      console_.line(fmt::format("Against the baseline: {}", fmt::join(parts, ", ")));
    parts.clear();
    for (const auto& [status, count] : statuses_)
      parts.push_back(fmt::format("{} {}", count, status));
    if (cached_ != 0) parts.push_back(fmt::format("{} from the cache", cached_));
    if (options_.search.search.cross_check)
      parts.push_back(fmt::format("{} cross-checked", confirmed_));
    std::string text = counted(levels_, "level");
    if (!parts.empty()) text += fmt::format(" ({})", fmt::join(parts, ", "));
    if (!inputs.packs.empty()) text += ", " + counted(std::ssize(inputs.packs), "pack");
    if (!inputs.skipped.empty())
      text += ", " + counted(std::ssize(inputs.skipped), "other file") + " skipped";
    text += fmt::format(": {}, {}", counted(errors_, "error"), counted(warnings_, "warning"));
    if (undecided_ != 0) text += fmt::format(", {} undecided", undecided_);
    console_.line(text, code_ == ExitCode::success ? Style::good : Style::bad);
    if (options_.github) add_to_job_summary(text);
  }

  void add_to_job_summary(std::string_view verdict) {
    const char* path = std::getenv("GITHUB_STEP_SUMMARY");
    if (path == nullptr || *path == 0) return;
    std::ofstream file(path, std::ios::app);
    file << workflow::github_summary(verdict, std::move(annotated_)) << std::flush;
    if (!file) console_.warn(path, "the job's summary cannot be written");
  }

  const VerifyOptions& options_;
  Console& console_;
  workflow::JunitReport junit_;
  std::vector<Finding> annotated_;
  ExitCode code_ = ExitCode::success;
  std::map<std::string_view, int> statuses_;
  std::map<std::string_view, int> changes_;
  int levels_ = 0;
  int cached_ = 0;
  int confirmed_ = 0;
  int errors_ = 0;
  int warnings_ = 0;
  int undecided_ = 0;
};

ExitCode run_verify(const VerifyOptions& options, Environment& environment) {
  options.policy.check();
  if (options.github && options.reading.json)
    throw UsageError("choose --json or --format github, not both");
  LevelRun run(options.paths, options.reading, environment);
  VerifyReport report(options, environment.console);
  const workflow::SolverOptions solver =
      solver_options(options.search, options.reading, environment);
  const auto add = [&](const auto& subject, const Inspection& inspection) {
    report.add(subject, inspection);
  };
  workflow::Verification verification{options.policy, options.shard, options.shards, add, add};
  std::optional<workflow::Baseline> baseline;
  if (!options.baseline.empty())
    verification.baseline = &baseline.emplace(options.baseline, run.inputs(), run.catalogue());
  verification.run(run.inputs(), run.shelf(), solver.search,
                   [&](workflow::RunObserver observer) { run.solve(solver, std::move(observer)); });
  if (baseline && options.shard == 1) {
    for (const std::string& name : baseline->gone()) report.add_gone(name);
  }
  return report.finish(run.inputs(), environment.interrupt);
}

}  // namespace

Command verify_command() {
  return with_options(
      {"verify",
       "Check levels and packs, and list what is wrong",
       {"verify examples/game", "verify examples/game --strict --format github --shard 1/2"}},
      declare_verify, run_verify);
}

}  // namespace parproof::cli
