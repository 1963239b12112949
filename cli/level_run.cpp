#include "level_run.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/result_json.hpp"
#include "output/progress.hpp"
#include "packs/par_table.hpp"
#include "verify/inspector.hpp"

namespace parproof::cli {

void report_invalid(const workflow::LoadedLevel& loaded, const ReadOptions& reading,
                    Console& console) {
  console.complain(loaded.file, *loaded.level.error);
  if (reading.json) console.json(level_json(loaded));
}

void warn_of_doubts(const workflow::LoadedLevel& loaded, Console& console) {
  for (const Remark& remark : loaded.level.remarks) {
    if (remark.code == "ambiguous" || remark.code == "unsure-cell" || remark.code == "idle-pattern")
      console.warn(place_text(loaded.file, remark.line), remark.message);
  }
}

std::optional<workflow::LoadedLevel> load_level(const std::string& path, const ReadOptions& reading,
                                                Environment& environment) {
  workflow::LoadedLevel loaded = load_one(path, catalogue_for(reading, environment));
  warn_of_doubts(loaded, environment.console);
  if (!loaded.level.error) return loaded;
  report_invalid(loaded, reading, environment.console);
  return std::nullopt;
}

void require_goal(const workflow::LoadedLevel& loaded, std::string_view command) {
  if (aims_at_goal(loaded.level.objective)) return;
  throw UsageError(
      fmt::format("{} needs a level with a goal and no chance, but the aim of {} is {}", command,
                  loaded.name, name_of(loaded.level.objective)));
}

void print_heading(Console& console, const workflow::LoadedLevel& loaded) {
  console.write(loaded.name, Style::bold);
  console.line(fmt::format("  {}: {}", loaded.adapter->info().name, loaded.level.rules));
  if (!loaded.forbidden.empty())
    console.line(fmt::format("  without the moves {}", fmt::join(loaded.forbidden, ", ")));
  if (!loaded.transcript || loaded.transcript->doubts.empty()) return;
  std::vector<std::string_view> cells;
  for (const Remark& doubt : loaded.transcript->doubts) cells.push_back(doubt.cell);
  console.line(
      fmt::format("  unsure: what follows holds only if the picture was read rightly at {}",
                  fmt::join(cells, " ")),
      Style::warning);
}

LevelRun::LevelRun(const std::vector<std::string>& paths, const ReadOptions& reading,
                   Environment& environment)
    : console_(environment.console),
      interrupt_(environment.interrupt),
      catalogue_(catalogue_for(reading, environment)),
      shelf_(workflow::Exclusions(reading.input.excluded), reading.input.headings),
      inputs_(gather(paths, catalogue_, shelf_)) {
  for (const std::string& path : inputs_.unread_pars) console_.warn(path, workflow::unknown_pars);
  if (!reading.verbose) return;
  for (const std::string& path : inputs_.skipped) console_.complain(path, "skipped");
}

void LevelRun::for_each(const std::function<void(const workflow::LoadedLevel&)>& visit) const {
  for (const workflow::Source& source : inputs_.sources) {
    if (interrupt_) return;
    load_each(source, catalogue_, [&](const workflow::LoadedLevel& loaded) {
      visit(loaded);
      return !interrupt_;
    });
  }
}

std::vector<workflow::Listing> LevelRun::listings_of(const workflow::LoadedLevel& loaded) {
  if (!loaded.listed) shelf_.open_beside(loaded.file);
  std::vector<workflow::Listing> listings = workflow::listings_of(loaded, shelf_);
  std::erase_if(listings, [&](const workflow::Listing& listing) {
    return loaded.listed && std::ranges::count(inputs_.packs, listing.file) == 0;
  });
  return listings;
}

void LevelRun::solve(workflow::SolverOptions options, workflow::RunObserver observer) {
  ProgressDisplay display(console_, inputs_.sources.size());
  observer.progress = [&](std::size_t done, const workflow::LoadedLevel& loaded,
                          const Progress* progress) { display.show(done, loaded.name, progress); };
  observer.finish = [&, finish = std::move(observer.finish)](workflow::Outcome& outcome) {
    warn_of_doubts(outcome.loaded, console_);
    finish(outcome);
  };
  workflow::LevelSolver solver(std::move(options));
  solver.run(inputs_.sources, catalogue_, observer);
  if (const std::string trouble = solver.cache().trouble(); !trouble.empty()) {
    console_.complain("parproof: warning: results were not cached", trouble);
  }
}

bool LevelRun::packs_are_sound() {
  const workflow::Inspector inspector(shelf_, {});
  bool sound = true;
  for (const workflow::PackFile* file : inputs_.packs) {
    for (const Finding& finding : inspector.inspect(*file).findings) {
      if (finding.severity != Severity::error) continue;
      console_.complain(place_text(finding.file, finding.line), finding.message);
      sound = false;
    }
  }
  return sound;
}

}  // namespace parproof::cli
