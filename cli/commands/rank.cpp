#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "commands/commands.hpp"
#include "formats/result_json.hpp"
#include "level_run.hpp"
#include "output/patch.hpp"
#include "output/verdict.hpp"
#include "rank/difficulty.hpp"
#include "rank/ordering.hpp"

namespace parproof::cli {
namespace {

using workflow::Json;
using workflow::Series;

struct RankOptions {
  std::vector<std::string> paths;
  ReadOptions reading;
  SearchOptions search{.search = {.time_limit = usual_time_limit}};
  bool diff = false;
};

void declare_rank(Syntax& syntax, RankOptions& options) {
  declare_paths(syntax, options.paths, options.reading);
  declare_proof(syntax, options.search, options.reading);
  syntax.flag("--diff", "Print a patch that puts each pack in order, in place of the table",
              options.diff);
}

class RankRun {
 public:
  RankRun(const RankOptions& options, LevelRun& run, Console& console)
      : options_(options), run_(run), console_(console) {}

  void add(const workflow::Outcome& outcome, const Options& limits) {
    const workflow::LoadedLevel& loaded = outcome.loaded;
    Json object = outcome_json(outcome);
    if (loaded.level.error) {
      console_.complain(loaded.file, *loaded.level.error);
      code_ = worse(code_, ExitCode::bad_input);
    } else {
      const workflow::Difficulty difficulty = difficulty_of(outcome, limits);
      object.set("difficulty", difficulty.value);
      object.set("metrics", difficulty.metrics);
      object.set("partial", difficulty.is_partial);
      if (difficulty.is_partial) code_ = worse(code_, ExitCode::limit);
      if (!difficulty.value) code_ = worse(code_, ExitCode::negative);
      if (difficulty.value) ordering_.add(loaded, run_.listings_of(loaded), *difficulty.value);
      if (!options_.reading.json) print_row(outcome, difficulty);
    }
    // Whether a level is out of order is known only at the end.
    if (options_.reading.json) objects_.push_back(std::move(object));
  }

  ExitCode finish() {
    const std::vector<Series> all = ordering_.finish();
    if (options_.reading.json) {
      print_objects(all);
    } else if (options_.diff) {
      print_orders(all);
    } else {
      for (const Series& series : all) print_strays(series);
    }
    return code_;
  }

 private:
  void print_row(const workflow::Outcome& outcome, const workflow::Difficulty& difficulty) {
    const bool is_plain = difficulty.value && !difficulty.is_partial;
    const std::string remark =
        outcome.result.status == Status::optimal || outcome.result.status == Status::estimate
            ? "a limit left some metrics open"
            : verdict_text(outcome.result);
    if (options_.diff) {
      if (!is_plain) console_.complain(outcome.loaded.name, remark);
      return;
    }
    constexpr std::string_view columns = "{:>10} {:>8} {:>8} {:>7} {:>11} {:>12}  {}";
    if (!std::exchange(has_heading_, true)) {
      console_.line(fmt::format(columns, "difficulty", "optimum", "choices", "effort", "misleading",
                                "first fatal", "level"),
                    Style::faint);
    }
    const auto cell = [](const Json& value, int decimals) {
      return value.is_null() ? "-" : fmt::format("{:.{}f}", value.number(), decimals);
    };
    const Json& metrics = difficulty.metrics;
    console_.write(fmt::format(columns, cell(difficulty.value, 2), cell(metrics["optimum"], 0),
                               cell(metrics["choices"], 1), cell(metrics["effort"], 0),
                               cell(metrics["misleading"], 2), cell(metrics["first_fatal"], 0),
                               outcome.loaded.name));
    console_.line(is_plain ? "" : "  " + remark, Style::warning);
    console_.flush();
  }

  void print_strays(const Series& series) {
    if (series.members.size() < 2) return;
    const std::vector<Series::Member> order = series.sorted();
    const auto strays = std::ranges::count(order, true, &Series::Member::is_out_of_order);
    console_.write(series.name, Style::bold);
    console_.line(strays == 0 ? ": in order"
                              : fmt::format(": {} of {} out of order", strays,
                                            counted(std::ssize(order), "level")));
    for (std::size_t place = 0; place < order.size(); ++place) {
      const Series::Member& member = series.members[place];
      if (!member.is_out_of_order) continue;
      const auto due = static_cast<std::size_t>(
          std::ranges::find(order, member.level, &Series::Member::level) - order.begin());
      console_.line(fmt::format("  {} comes as number {}, {}", member.level, place + 1,
                                due == place
                                    ? "after a harder level and before an easier one"
                                    : fmt::format("and is number {} by difficulty", due + 1)));
    }
  }

  void print_objects(const std::vector<Series>& all) {
    std::set<std::string> strays;
    for (const Series& series : all) {
      for (const Series::Member& member : series.members) {
        if (member.is_out_of_order) strays.insert(member.level);
      }
    }
    for (Json& object : objects_) {
      object.set("out_of_order", strays.contains(object["level"].text()));
      console_.json(object);
    }
  }

  void print_orders(const std::vector<Series>& all) {
    std::vector<workflow::Edit> edits;
    for (const Series& series : all) {
      if (std::ranges::none_of(series.members, &Series::Member::is_out_of_order)) continue;
      if (series.pack != nullptr) {
        edits.push_back(series.reordered());
        continue;
      }
      std::vector<std::size_t> numbers;
      for (const Series::Member& member : series.sorted()) numbers.push_back(member.place);
      console_.complain(series.name,
                        fmt::format("no pack lists these levels; their order would be {}",
                                    fmt::join(numbers, " ")));
    }
    print_patch(console_, edits);
  }

  const RankOptions& options_;
  LevelRun& run_;
  Console& console_;
  workflow::Ordering ordering_;
  std::vector<Json> objects_;
  bool has_heading_ = false;
  ExitCode code_ = ExitCode::success;
};

ExitCode run_rank(const RankOptions& options, Environment& environment) {
  if (options.diff && options.reading.json) throw UsageError("choose --json or --diff, not both");
  LevelRun run(options.paths, options.reading, environment);
  const ExitCode code = run.packs_are_sound() ? ExitCode::success : ExitCode::bad_input;
  const workflow::SolverOptions solver =
      solver_options(options.search, options.reading, environment);
  RankRun rank(options, run, environment.console);
  run.solve(solver,
            {.finish = [&](workflow::Outcome& outcome) { rank.add(outcome, solver.search); }});
  return options.diff && environment.interrupt ? code : worse(code, rank.finish());
}

}  // namespace

Command rank_command() {
  return with_options({"rank",
                       "Give each level a difficulty, and name those that are out of order",
                       {"rank examples/game", "rank examples/game/packs/first_steps.txt --diff"}},
                      declare_rank, run_rank);
}

}  // namespace parproof::cli
