#include "packs/stars.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "commands/commands.hpp"
#include "formats/result_json.hpp"
#include "level_run.hpp"
#include "output/patch.hpp"
#include "output/verdict.hpp"
#include "packs/point_stars.hpp"
#include "packs/revision.hpp"

namespace parproof::cli {
namespace {

using workflow::Json;
using workflow::Listing;
using workflow::Thresholds;

struct StarsOptions {
  std::vector<std::string> paths;
  ReadOptions reading;
  SearchOptions search{.search = {.time_limit = usual_time_limit}};
  workflow::StarRule rule;
  std::string pack;
  bool diff = false;
  bool write = false;
  bool write_notes = false;
  bool write_pars = false;
};

void declare_stars(Syntax& syntax, StarsOptions& options) {
  using workflow::Margin;
  declare_paths(syntax, options.paths, options.reading);
  declare_search(syntax, options.search, options.reading);
  syntax.flag("--all", "Recompute the three-star and two-star scores too", options.rule.recompute);
  syntax.option("--three-star", "RULE",
                "A ratio to the perfect score, or an offset such as +2 (default: 1.3)",
                [&](const std::string& text) { options.rule.three_star = Margin::parse(text); });
  syntax.option("--two-star", "RULE", "The same for two stars (default: 1.9)",
                [&](const std::string& text) { options.rule.two_star = Margin::parse(text); });
  syntax.option("--pack", "FILE", "The pack to create or extend with levels that no pack lists",
                options.pack);
  syntax.flag("--diff", "Print a patch in place of the table", options.diff);
  syntax.flag("--write", "Save the proposed scores", options.write);
  syntax.flag("--write-notes", "Save an optimal solution in each level whose notes have none",
              options.write_notes);
  syntax.flag("--write-pars", "Mend the par or move limit in each level's own file",
              options.write_pars);
}

/// One row of the table: a level in one pack, or in none.
struct Proposal {
  std::optional<Listing> listing;
  std::optional<Thresholds> proposed;
  /// For a level in no pack.
  std::string new_line{};

  [[nodiscard]] std::vector<int> present() const {
    return listing ? listing->entry->scores : std::vector<int>{};
  }

  /// As many as the pack keeps.
  [[nodiscard]] std::vector<int> wanted() const {
    if (!proposed) return {};
    return {proposed->begin(),
            proposed->begin() + (listing ? listing->entry->width() : proposed->size())};
  }
};

/// Where a table leaves one score blank, those after it are still the designer's.
std::vector<int> scores_to_keep(const workflow::PackEntry& entry) {
  std::vector<int> scores = entry.scores;
  for (std::size_t index = scores.size(); index < entry.cells.size(); ++index)
    scores.push_back(entry.cells[index].score.value_or(index == 0 ? INT_MAX : 0));
  return scores;
}

/// A limit beside a pack's perfect score may be generous, and only a proof raises one.
std::optional<int> proposed_par(const workflow::Outcome& outcome, bool has_perfect_score) {
  const Result<std::string>& result = outcome.result;
  const std::optional<MoveLimit>& limit = outcome.loaded.level.move_limit;
  if (!limit || !result.cost || !aims_at_goal(result.objective)) return std::nullopt;
  if (*result.cost < limit->moves) return has_perfect_score ? limit->moves : *result.cost;
  return result.cost == result.lower_bound ? *result.cost : limit->moves;
}

/// Empty where thresholds rest on a proof, on a sample, or on nothing.
std::string doubt_about(const Result<std::string>& result) {
  if (result.status != Status::bounded || (result.cost && result.cost == result.lower_bound))
    return {};
  if (!result.cost)
    return "these thresholds rest on a score that is not proved the best, so they may be too easy; "
           "give more time";
  const bool is_far = *result.cost - result.lower_bound > 1 + (*result.cost / 10);
  return fmt::format(
      "these thresholds rest on a solution that is {} best: it takes {}, and the optimum may be as "
      "low as {}, so they may be {}too easy; give more time",
      is_far ? "far from proved the" : "not proved the", *result.cost, result.lower_bound,
      is_far ? "much " : "");
}

class StarsRun {
 public:
  StarsRun(const StarsOptions& options, LevelRun& run, Console& console)
      : options_(options), run_(run), console_(console), revision_(run.shelf(), options.pack) {}

  void add(const workflow::Outcome& outcome) {
    const workflow::LoadedLevel& loaded = outcome.loaded;
    if (loaded.level.error) {
      report_invalid(loaded, options_.reading, console_);
      code_ = worse(code_, ExitCode::bad_input);
      return;
    }
    points_.reset();
    if (!aims_at_goal(loaded.level.objective)) points_.emplace(outcome, options_.rule);
    const std::vector<Listing> listings = run_.listings_of(loaded);
    par_ = proposed_par(outcome, !listings.empty());
    if (const std::string doubt = doubt_about(outcome.result); !doubt.empty())
      console_.warn(loaded.name, doubt);
    for (const Listing& listing : listings) add_listed(outcome, listing);
    if (listings.empty()) {
      Proposal proposal{std::nullopt, thresholds_for(outcome, {})};
      if (proposal.proposed) proposal.new_line = revision_.list(loaded, *proposal.proposed);
      if (proposal.proposed && !(par_ && options_.write_pars)) ++unlisted_;
      report(outcome, proposal);
    }
    if (options_.write_notes && !revision_.annotate(outcome))
      refuse(loaded.name, "no solution was saved, since this file has no place for one");
    if (par_ && par_ != loaded.level.move_limit->moves) {
      wrong_pars_ += options_.write_pars ? 0 : 1;
      if (options_.write_pars && !revision_.set_par(loaded, *par_))
        refuse(loaded.name, fmt::format("its par could not be changed to {} in its file", *par_));
    }
    console_.flush();
  }

  ExitCode finish() {
    const std::vector<workflow::Edit> packs = revision_.pack_edits();
    std::vector<workflow::Edit> all = revision_.level_edits();
    all.insert(all.begin(), packs.begin(), packs.end());
    if (options_.diff) print_patch(console_, all);
    for (std::size_t index = 0; index < all.size(); ++index) {
      if (options_.write || (index >= packs.size() && !options_.diff)) save(all[index]);
    }
    if (options_.write && options_.pack.empty() && unlisted_ != 0) {
      refuse("parproof", fmt::format("not saved: {} that no pack lists; name a pack with --pack{}",
                                     counted(unlisted_, "level"),
                                     wrong_pars_ != 0 ? ", or add --write-pars" : ""));
    }
    if (prints_table() && wrong_pars_ != 0) {
      console_.line(fmt::format("The own par of {} would change; --write-pars saves it.",
                                counted(wrong_pars_, "level")));
    }
    if (prints_table() && all.empty() && unlisted_ + wrong_pars_ == 0 && code_ == ExitCode::success)
      console_.line("No score needs to change.");
    if (prints_table() && !packs.empty() && !options_.write) {
      console_.line(fmt::format("{} would change; --write saves the scores.",
                                counted(std::ssize(packs), "pack")));
    }
    return code_;
  }

 private:
  [[nodiscard]] bool prints_table() const { return !options_.reading.json && !options_.diff; }

  void refuse(std::string_view subject, std::string_view message) {
    console_.complain(subject, message);
    code_ = worse(code_, ExitCode::bad_input);
  }

  [[nodiscard]] std::optional<Thresholds> thresholds_for(const workflow::Outcome& outcome,
                                                         const std::vector<int>& present) const {
    return points_ ? points_->propose(present) : propose(outcome.result, present, options_.rule);
  }

  [[nodiscard]] bool is_reached(int perfect, const Result<std::string>& result) const {
    return points_ ? perfect <= result.score.value_or(perfect) : perfect >= result.cost;
  }

  void add_listed(const workflow::Outcome& outcome, const Listing& listing) {
    if (!listing.entry->fault.empty()) {
      refuse(place_text(listing.file->path.string(), listing.entry->line), listing.entry->fault);
      return;
    }
    const Proposal proposal{
        listing,
        thresholds_for(outcome, points_ ? listing.entry->scores : scores_to_keep(*listing.entry))};
    if (proposal.proposed) revision_.rescore(listing, *proposal.proposed);
    report(outcome, proposal);
  }

  void report(const workflow::Outcome& outcome, const Proposal& proposal) {
    const Result<std::string>& result = outcome.result;
    if (result.status == Status::unsolvable) {
      code_ = worse(code_, ExitCode::negative);
    } else if (!proposal.proposed || !is_reached(proposal.proposed->front(), result)) {
      code_ = worse(code_, ExitCode::limit);
    }
    if (options_.reading.json) {
      print_json(outcome, proposal);
    } else if (prints_table()) {
      print_row(outcome, proposal);
    } else if (result.status != Status::optimal) {
      console_.complain(outcome.loaded.name, verdict_text(result));
    }
  }

  void print_json(const workflow::Outcome& outcome, const Proposal& proposal) {
    Json object = outcome_json(outcome);
    const std::string pack =
        proposal.listing ? proposal.listing->file->path.string() : options_.pack;
    object.set("pack", pack.empty() ? Json() : Json(pack));
    const bool is_whole =
        proposal.listing && proposal.present().size() == proposal.listing->entry->width();
    object.set("present", is_whole ? Json(proposal.present()) : Json());
    object.set("proposed", proposal.proposed ? Json(proposal.wanted()) : Json());
    if (const auto& limit = outcome.loaded.level.move_limit) {
      object.set("par", limit->moves);
      object.set("proposed_par", par_);
    }
    if (const std::string doubt = doubt_about(outcome.result); !doubt.empty()) {
      std::vector<std::string> warnings = object["warnings"].texts();
      warnings.push_back(doubt);
      object.set("warnings", warnings);
    }
    console_.json(object);
  }

  void print_row(const workflow::Outcome& outcome, const Proposal& proposal) {
    const auto row = [](std::string_view name, std::string_view present,
                        std::string_view proposed) {
      return fmt::format("  {:<32} {:<14} {:<14}", name, present, proposed);
    };
    const std::string heading =
        proposal.listing ? proposal.listing->file->path.string() : "Lines for levels in no pack";
    if (std::exchange(heading_, heading) != heading) {
      console_.line(heading, Style::bold);
      if (proposal.listing) console_.line(row("level", "present", "proposed"), Style::faint);
    }
    if (proposal.listing) {
      const bool changes = proposal.proposed && proposal.wanted() != proposal.present();
      console_.write(
          row(proposal.listing->entry->name, fmt::format("{}", fmt::join(proposal.present(), " ")),
              proposal.proposed ? fmt::format("{}", fmt::join(proposal.wanted(), " ")) : "-"),
          changes ? Style::warning : Style::plain);
      if (changes) console_.write(" changed");
    } else {
      console_.write("  " + (proposal.proposed ? proposal.new_line : outcome.loaded.name));
    }
    if (const auto& limit = outcome.loaded.level.move_limit) {
      const bool is_wrong = par_ && par_ != limit->moves;
      console_.write(fmt::format("  own par {}{}", limit->moves,
                                 is_wrong ? fmt::format(", should be {}", *par_) : ""),
                     is_wrong ? Style::warning : Style::plain);
    }
    const Status status = outcome.result.status;
    const std::string remark = status == Status::estimate
                                   ? "estimate: percentiles of simulated play"
                                   : verdict_text(outcome.result);
    console_.line(status == Status::optimal ? "" : "  " + remark, style_of(status));
  }

  void save(const workflow::Edit& edit) {
    try {
      edit.write();
    } catch (const workflow::OutputError& error) {
      refuse("parproof", error.what());
      return;
    }
    if (prints_table()) console_.line("Wrote " + edit.path.string());
  }

  const StarsOptions& options_;
  LevelRun& run_;
  Console& console_;
  workflow::Revision revision_;
  std::optional<workflow::PointStars> points_;  // For the level in hand.
  std::optional<int> par_;
  ExitCode code_ = ExitCode::success;
  std::string heading_;
  int unlisted_ = 0;
  int wrong_pars_ = 0;
};

ExitCode run_stars(const StarsOptions& options, Environment& environment) {
  if (options.diff && options.reading.json) throw UsageError("choose --json or --diff, not both");
  LevelRun run(options.paths, options.reading, environment);
  std::optional<StarsRun> stars;
  try {
    stars.emplace(options, run, environment.console);
  } catch (const InputError& error) {
    environment.console.complain(options.pack, error);
    return ExitCode::bad_input;
  }
  const ExitCode code = run.packs_are_sound() ? ExitCode::success : ExitCode::bad_input;
  run.solve(solver_options(options.search, options.reading, environment),
            {.finish = [&](workflow::Outcome& outcome) { stars->add(outcome); }});
  return environment.interrupt ? code : worse(code, stars->finish());
}

}  // namespace

Command stars_command() {
  return with_options({"stars",
                       "Propose the star thresholds of a pack; --write saves them",
                       {"stars examples/game/packs/first_steps.txt",
                        "stars examples/game --all --three-star +2 --two-star 2 --diff"}},
                      declare_stars, run_stars);
}

}  // namespace parproof::cli
