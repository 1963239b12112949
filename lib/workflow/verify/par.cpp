#include "verify/par.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formats/amount.hpp"

namespace parproof::workflow {
namespace {

/// A number of moves that a file promises to be enough.
struct Par {
  int moves;
  std::string file;
  int line;
  std::string_view kind;
  /// False for a limit beside a pack's perfect score, which may be generous.
  bool claims_optimum;
  /// Whether the pack's scores are `1 2 3`.
  bool is_placeholder = false;
};

void check_par(const Outcome& outcome, const Par& par, Inspection& inspection) {
  const Result<std::string>& result = outcome.result;
  const bool proved = result.cost == result.lower_bound;
  const auto add = [&](std::string code, std::string_view contrast) {
    inspection.findings.push_back(
        {std::move(code), par.file, par.line,
         fmt::format(
             "the {} of {} is {}, {}{}", par.kind, outcome.loaded.name, par.moves, contrast,
             par.is_placeholder
                 ? "; '1 2 3' looks like a placeholder, which 'parproof stars --write' replaces"
                 : "")});
  };
  if (par.moves < result.lower_bound) {
    add("par-unreachable",
        proved ? fmt::format("but the optimum is {0}; raise it to {0}", *result.cost)
               : fmt::format("but at least {} {} needed; raise it", result.lower_bound,
                             result.objective == Objective::least_cost ? "is" : "moves are"));
  } else if (!result.has_solution()) {
    return;
  } else if (par.moves < *result.cost) {
    inspection.undecided = fmt::format(
        "whether its {} of {} can be reached is not known: the optimum is from {} to {}", par.kind,
        par.moves, result.lower_bound, *result.cost);
  } else if (par.claims_optimum && par.moves > *result.cost) {
    add("par-beatable",
        fmt::format("but {0} {1}; lower it to {1}",
                    proved ? "the optimum is" : "it can be solved in", *result.cost));
  } else if (par.claims_optimum && !proved) {
    add("par-unconfirmed", fmt::format("which can be reached, but the optimum may be as low as {}; "
                                       "a longer search may prove it",
                                       result.lower_bound));
  }
}

}  // namespace

void check_entry(const Listing& listing, std::optional<Objective> objective,
                 Inspection& inspection) {
  const PackEntry& entry = *listing.entry;
  const auto add = [&](std::string code, std::string message) {
    inspection.findings.push_back(
        {std::move(code), listing.file->path.string(), entry.line, std::move(message)});
  };
  if (!entry.fault.empty()) {
    add("invalid", entry.fault);
    return;
  }
  if (entry.scores.size() < entry.cells.size()) {
    add("missing-thresholds",
        fmt::format("a score of {} is blank; 'parproof stars --write' fills it in",
                    in_quotes(entry.name)));
  } else if (entry.scores.size() < entry.width()) {
    add("missing-thresholds",
        fmt::format("{} has {} of its three scores, so the game will drop it; 'parproof stars "
                    "--write' fills them in",
                    in_quotes(entry.name), entry.scores.size()));
  }
  const std::vector<int>& scores = entry.scores;
  const bool rises = std::ranges::adjacent_find(scores, std::greater_equal{}) == scores.end();
  // Points cannot fall below 0.
  const auto fails_to_fall = [](int one, int next) { return next >= std::max(one, 1); };
  const bool falls = std::ranges::adjacent_find(scores, fails_to_fall) == scores.end();
  const bool in_points = objective && !aims_at_goal(*objective);
  if (in_points ? !falls : !rises && (objective || !falls)) {
    add("thresholds-out-of-order",
        fmt::format("the scores of {}, {}, must {} strictly; 'parproof stars --write' mends them",
                    in_quotes(entry.name), fmt::join(scores, " "), in_points ? "fall" : "rise"));
  }
}

void check_pars(const Outcome& outcome, const std::vector<Listing>& listings,
                Inspection& inspection) {
  bool has_perfect_score = false;
  for (const auto& [file, entry] : listings) {
    if (entry->scores.empty()) continue;
    has_perfect_score = true;
    check_par(outcome,
              {entry->scores[0], file->path.string(), entry->line, "perfect score", true,
               entry->thresholds() == Thresholds{1, 2, 3}},
              inspection);
  }
  if (const auto& limit = outcome.loaded.level.move_limit) {
    check_par(outcome,
              {limit->moves, outcome.loaded.file, limit->line, "move limit", !has_perfect_score},
              inspection);
  }
  if (outcome.result.status == Status::unknown && !outcome.result.reason.empty()) {
    inspection.undecided = "whether it can be solved is not known: " + outcome.result.reason;
  } else if (outcome.result.status == Status::unknown) {
    inspection.undecided =
        fmt::format("whether it can be solved is not known: it needs {} or more",
                    amount_text(outcome.result.objective, outcome.result.lower_bound));
  }
}

}  // namespace parproof::workflow
