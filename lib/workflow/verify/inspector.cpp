#include "verify/inspector.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/validation.hpp"
#include "verify/par.hpp"
#include "verify/points.hpp"
#include "verify/traps.hpp"

namespace parproof::workflow {
namespace {

void check_notes(const Outcome& outcome, std::vector<Finding>& findings) {
  for (const Note& note : outcome.loaded.level.notes) {
    if (!note.claims_to_solve) continue;
    const std::string fault = detail::replay_moves(*outcome.start, note.moves).fault;
    if (fault.empty()) continue;
    findings.push_back({"bad-note", outcome.loaded.file, note.line,
                        fmt::format("this solution is wrong: {}; correct or remove it", fault)});
  }
}

}  // namespace

std::optional<detail::TotalCost> best_note(const Level& level, const Position& start) {
  std::optional<detail::TotalCost> best;
  for (const Note& note : level.notes) {
    const detail::Replay replay = detail::replay_moves(start, note.moves);
    if (replay.fault.empty()) best = std::min(replay.cost, best.value_or(replay.cost));
  }
  return best;
}

void Inspector::meet(const LoadedLevel& loaded) {
  if (const auto* packs = shelf_.open_beside(loaded.file)) {
    for (const PackFile* file : *packs) {
      if (file->error && std::ranges::count(unreadable_, file) == 0) unreadable_.push_back(file);
    }
  }
  // Only a file that is read whole shows which levels it lacks, and a bad level may be any of them.
  if (loaded.name == loaded.file + (loaded.siblings > 1 ? fmt::format("#{}", loaded.number) : "")) {
    if (loaded.number == 1 || loaded.level.error) {
      for (const Listing& listing : shelf_.listings_of(loaded.file)) {
        if (!split_selector(listing.entry->name).second.empty())
          picks_[listing.entry] |= loaded.level.error.has_value();
      }
    }
    for (const Listing& listing : shelf_.listings_of(loaded.file, loaded.number, loaded.level.id))
      picks_[listing.entry] = true;
  }
  for (const Remark& remark : loaded.level.remarks)
    first_remarked_.try_emplace({loaded.file, remark.line, remark.message}, loaded.name);
  if (!loaded.level.error) first_names_.try_emplace(identity_digest(loaded), loaded.name);
}

Inspection Inspector::inspect(const Outcome& outcome, const Baseline* baseline) const {
  const LoadedLevel& loaded = outcome.loaded;
  const Level& level = loaded.level;
  const std::vector<Listing> listings = listings_of(loaded, shelf_);
  Inspection inspection;
  const auto add = [&](std::string code, int line, std::string message) {
    inspection.findings.push_back({std::move(code), loaded.file, line, std::move(message)});
  };
  const auto objective = level.error ? std::nullopt : std::optional(level.objective);
  for (const Listing& listing : listings) check_entry(listing, objective, inspection);
  if (level.error) {
    add("invalid", level.error->line(), level.error->what());
    return graded(std::move(inspection));
  }

  if (outcome.result.status == Status::unsolvable) {
    add("unsolvable", level.line, "this level cannot be solved: " + outcome.result.reason);
  } else if (aims_at_goal(level.objective)) {
    check_pars(outcome, listings, inspection);
    if (level.race && outcome.result.has_solution())
      check_traps(loaded, outcome.limits_left(limits_), inspection);
  } else {
    check_points(outcome, listings, inspection);
  }
  for (const auto& [file, entry] : listings) {
    if (entry->is_plain || !entry->fault.empty() ||
        !loaded.adapter->info().game_splits_packs_at_blanks)
      continue;
    inspection.findings.push_back({"game-misreads", file->path.string(), entry->line,
                                   "the game will drop this line; write five words with one space "
                                   "between them, and scores in plain digits"});
  }
  for (const Remark& remark : level.remarks) {
    if (first_remarked_.at({loaded.file, remark.line, remark.message}) == loaded.name)
      add(remark.code, remark.line, remark.message);
  }
  check_notes(outcome, inspection.findings);
  if (baseline != nullptr) {
    inspection.change = baseline->compare(outcome);
    std::ranges::copy(inspection.change->findings, std::back_inserter(inspection.findings));
  }
  if (const std::string& first = first_names_.at(identity_digest(loaded)); first != loaded.name) {
    add("duplicate-level", level.line,
        fmt::format("this level has the same rules, start and goal as {}; change or remove one",
                    first));
  }
  const auto* packs = shelf_.open_beside(loaded.file);
  if (packs != nullptr && shelf_.listings_of(loaded.file, loaded.number, level.id).empty() &&
      std::ranges::none_of(*packs, [](const PackFile* file) { return file->error.has_value(); })) {
    add("unlisted-level", level.line,
        "no pack lists this level; add it with 'parproof stars LEVEL --pack PACK --write'");
  }
  return graded(std::move(inspection));
}

Inspection Inspector::inspect(const PackFile& file) const {
  Inspection inspection;
  const auto add = [&](std::string code, int line, std::string message) {
    inspection.findings.push_back({std::move(code), file.path.string(), line, std::move(message)});
  };
  if (file.error) {
    add("invalid", file.error->line(), file.error->what());
    return graded(std::move(inspection));
  }
  const Pack& pack = *file.pack;
  if (pack.title.empty() && !pack.entries.empty()) {
    add("game-misreads", pack.entries.front().line,
        "the game will take this line for the pack's title; put a title above it");
  }
  for (std::size_t index = 0; index < pack.entries.size(); ++index) {
    const PackEntry& entry = pack.entries[index];
    const std::vector<Path>& matches = file.matches[index];
    if (matches.size() > 1) {
      add("invalid", entry.line,
          fmt::format("{} could be {} or {}; rename one", in_quotes(entry.name),
                      matches[0].string(), matches[1].string()));
    } else if (matches.empty() && !entry.fault.empty()) {
      add("invalid", entry.line, entry.fault);
    } else if (matches.empty() || (picks_.contains(&entry) && !picks_.at(&entry))) {
      add("missing-level", entry.line,
          fmt::format("there is no level {} in {}; correct the name or remove the line",
                      in_quotes(entry.name), file.levels.string()));
    }
  }
  return graded(std::move(inspection));
}

Inspection Inspector::graded(Inspection inspection) const {
  for (Finding& finding : inspection.findings) finding.severity = policy_.severity_of(finding.code);
  return inspection;
}

}  // namespace parproof::workflow
