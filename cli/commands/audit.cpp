#include "output/audit.hpp"

#include <fmt/format.h>

#include "audit/rule_tally.hpp"
#include "commands/commands.hpp"
#include "formats/result_json.hpp"
#include "level_run.hpp"
#include "output/verdict.hpp"

namespace parproof::cli {
namespace {

using workflow::Json;

struct AuditOptions {
  std::vector<std::string> paths;
  ReadOptions reading;
  SearchOptions search{.search = {.time_limit = usual_time_limit}};
  int harder = 0;
  std::string output;
};

void declare_audit(Syntax& syntax, AuditOptions& options) {
  declare_paths(syntax, options.paths, options.reading);
  declare_proof(syntax, options.search, options.reading);
  syntax.option(
      "--harder", "N", "List the N single edits that lengthen the optimum most",
      [&](const std::string& text) { options.harder = parse_number(text, 1, 1'000'000); });
  syntax.option("--output", "DIR", "Write the levels of --harder to this folder", options.output);
}

/// Writes over no file.
workflow::Path write_harder(const workflow::LoadedLevel& loaded, const LevelEdit& edit,
                            const workflow::Path& folder) {
  const auto& own = loaded.adapter->info().extensions;
  std::string extension = workflow::extension_of(loaded.file);
  if (std::ranges::count(own, extension) == 0 && !own.empty()) extension = own.front();
  if (extension.empty() || extension.starts_with(".htm")) extension = ".txt";
  const std::string stem =
      (loaded.file == "-" ? "level" : workflow::Path(loaded.file).stem().string()) +
      (loaded.siblings > 1 ? fmt::format("_{}", loaded.number) : "");
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  for (int number = 1;; ++number) {
    workflow::Path path = folder / fmt::format("{}_harder_{}{}", stem, number, extension);
    if (std::filesystem::exists(std::filesystem::symlink_status(path, error))) continue;
    workflow::replace_file(path, edit.level_text());
    return path;
  }
}

class AuditRun {
 public:
  AuditRun(const AuditOptions& options, workflow::SolverOptions solver, Console& console)
      : options_(options), solver_(std::move(solver)), console_(console) {}

  void add(const workflow::Outcome& outcome) {
    const workflow::LoadedLevel& loaded = outcome.loaded;
    end_level(loaded.file != file_);
    file_ = loaded.file;
    siblings_ = loaded.siblings;
    if (loaded.level.error) {
      report_invalid(loaded, options_.reading, console_);
      code_ = worse(code_, ExitCode::bad_input);
      return;
    }
    const workflow::Audit audit = audit_level(outcome, solver_, options_.harder != 0);
    tallies_[file_].add(audit);
    if (!audit.is_complete) code_ = worse(code_, ExitCode::limit);
    if (outcome.result.status == Status::unsolvable) code_ = worse(code_, ExitCode::negative);
    last_ = outcome_json(outcome);
    add_audit(last_, audit);
    if (!options_.reading.json) {
      print_heading(console_, loaded);
      console_.line("  " + verdict_text(outcome.result), style_of(outcome.result.status));
      print_audit(console_, audit, aims_at_goal(loaded.level.objective), options_.reading.verbose);
    }
    if (options_.harder != 0) add_harder(loaded, audit);
    if (loaded.number == loaded.siblings) end_level(true);
    console_.flush();
  }

  ExitCode finish() {
    end_level(true);
    return code_;
  }

 private:
  void say(std::string_view text, Style style = Style::plain) {
    if (!options_.reading.json) console_.line(text, style);
  }

  void add_harder(const workflow::LoadedLevel& loaded, const workflow::Audit& audit) {
    const auto hardest = audit.hardest(options_.harder);
    const auto open = std::ranges::count_if(audit.edits, &workflow::EditEffect::is_open);
    say(fmt::format("  Of {}{}, {}", counted(std::ssize(audit.edits), "edit"),
                    open == 0 ? "" : fmt::format(" ({} left open by a limit)", open),
                    hardest.empty() ? "none is proved to lengthen the optimum."
                                    : "these lengthen the optimum most:"));
    Json list = Json::array();
    for (const workflow::EditEffect* effect : hardest) {
      Json object = effect_json(*effect);
      std::string line =
          fmt::format("    {:<22} {}", effect_text(*effect), effect->edit.description);
      if (!options_.output.empty()) {
        const std::string path = write_harder(loaded, effect->edit, options_.output).string();
        object.set("file", path);
        line += "; wrote " + path;
      }
      say(line);
      list.add(std::move(object));
    }
    last_.set("harder", std::move(list));
    last_.set("edits_tried", audit.edits.size());
    last_.set("edits_open", open);
  }

  /// The object of a file's last level says which rules none of its levels uses.
  void end_level(bool ends_file) {
    if (last_.is_null()) return;
    if (const workflow::RuleTally& tally = tallies_[file_]; ends_file && tally.has_rules()) {
      const std::string levels =
          std::cmp_equal(tally.levels(), siblings_)
              ? "all levels"
              : fmt::format("the {} audited, of {}", counted(tally.levels(), "level"), siblings_);
      last_.set("unused_rules", tally.unused(false));
      last_.set("open_rules", tally.unused(true));
      last_.set("barring_rules", tally.barring());
      last_.set("levels_audited", tally.levels());
      say(file_, Style::bold);
      list_rules(tally.unused(false),
                 fmt::format("The best solutions of {} play the same:", levels));
      list_rules(tally.unused(true),
                 "No best solution is known to differ, but some levels were left open:");
      list_rules(tally.barring(), "These still matter, since some level has a better solution:");
      if (tally.unused(false).empty() && tally.unused(true).empty())
        say("  Every rule is used by some best solution.");
    }
    if (options_.reading.json) console_.json(last_);
    last_ = Json();
  }

  void list_rules(const std::vector<std::string>& edits, const std::string& heading) {
    if (!edits.empty()) say("  " + heading);
    for (const std::string& edit : edits) say("    " + edit);
  }

  const AuditOptions& options_;
  workflow::SolverOptions solver_;
  Console& console_;
  std::map<std::string, workflow::RuleTally> tallies_;
  std::string file_;
  std::size_t siblings_ = 0;
  Json last_;
  ExitCode code_ = ExitCode::success;
};

ExitCode run_audit(const AuditOptions& options, Environment& environment) {
  if (!options.output.empty() && options.harder == 0) throw UsageError("--output needs --harder N");
  LevelRun run(options.paths, options.reading, environment);
  const ExitCode code = run.packs_are_sound() ? ExitCode::success : ExitCode::bad_input;
  const workflow::SolverOptions solver =
      solver_options(options.search, options.reading, environment);
  AuditRun audit(options, solver, environment.console);
  run.solve(solver, {.finish = [&](workflow::Outcome& outcome) { audit.add(outcome); }});
  return worse(code, audit.finish());
}

}  // namespace

Command audit_command() {
  return with_options({"audit",
                       "Count the best solutions, and see what each piece and rule does",
                       {"audit examples/game/levels/tugboats.txt",
                        "audit examples/sokoban/yard.xsb#1 --harder 3 --output harder"}},
                      declare_audit, run_audit);
}

}  // namespace parproof::cli
