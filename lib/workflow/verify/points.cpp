#include "verify/points.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace parproof::workflow {
namespace {

void check_perfect_points(const Outcome& outcome, const Listing& listing, Inspection& inspection) {
  const int perfect = listing.entry->scores[0];
  const std::int64_t best = *outcome.result.score;
  const bool proved = outcome.result.status == Status::optimal;
  const auto add = [&](std::string code, std::string_view contrast) {
    inspection.findings.push_back(
        {std::move(code), listing.file->path.string(), listing.entry->line,
         fmt::format("the perfect score of {} is {}, {}", outcome.loaded.name,
                     counted(perfect, "point"), contrast)});
  };
  if (perfect < best) {
    add("par-beatable", fmt::format("but {0} can be scored; raise it to {0}", best));
  } else if (perfect > best && proved) {
    add("par-unreachable", fmt::format("but the highest score is {0}; lower it to {0}", best));
  } else if (perfect > best) {
    inspection.undecided = fmt::format(
        "whether its perfect score of {} can be reached is not known: the best found is {}",
        perfect, best);
  } else if (!proved) {
    add("par-unconfirmed", "which can be reached, but a higher score has not been ruled out");
  }
}

void check_by_playing(const Outcome& outcome, const std::vector<Listing>& listings,
                      Inspection& inspection) {
  int perfect = 0;
  for (const Listing& listing : listings) {
    if (!listing.entry->scores.empty()) perfect = std::max(perfect, listing.entry->scores[0]);
  }
  bool is_won = std::ranges::any_of(outcome.result.top, [](const auto& opening) {
    return !opening.chance || opening.chance->value > 0;
  });
  if (is_won && perfect == 0) return;
  const Playtest playtest = outcome.playtest();
  std::int64_t best = 0;
  for (const PolicyOdds& odds : playtest.policies) {
    best = std::max(best, odds.scores.back());
    is_won = is_won || odds.solved_within.back() > 0;
  }
  if (!is_won) {
    inspection.undecided =
        "whether it can be won is not known: no simulated game reached the target";
  } else if (best < perfect) {
    inspection.undecided = fmt::format(
        "whether its perfect score of {} can be reached is not known: the best simulated game "
        "scored {}",
        perfect, best);
  }
}

}  // namespace

void check_points(const Outcome& outcome, const std::vector<Listing>& listings,
                  Inspection& inspection) {
  if (outcome.result.status == Status::unknown) {
    inspection.undecided = "what can be scored is not known: a limit came first";
  } else if (outcome.result.status == Status::estimate) {
    check_by_playing(outcome, listings, inspection);
  } else {
    for (const Listing& listing : listings) {
      if (!listing.entry->scores.empty()) check_perfect_points(outcome, listing, inspection);
    }
  }
}

}  // namespace parproof::workflow
