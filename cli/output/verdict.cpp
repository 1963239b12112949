#include "output/verdict.hpp"

#include <fmt/format.h>

#include "formats/amount.hpp"
#include "parproof/detail/quantities.hpp"
#include "parproof/text.hpp"

namespace parproof::cli {

namespace {

/// For a level whose aim is a score, unless it is unsolvable.
std::string score_verdict_text(const Result<std::string>& result) {
  if (result.status == Status::unknown) return "unknown: no score was found";
  if (result.status == Status::estimate) {
    return fmt::format("estimate: {}; 95% intervals from {} sampled games a move",
                       candidate_text(result.top.front()), result.samples);
  }
  return fmt::format(
      "{}: {} in {}{}", name_of(result.status), counted(*result.score, "point"),
      counted(result.length(), "move"),
      result.status == Status::bounded ? ", the best found; more may be possible" : "");
}

}  // namespace

std::string solution_text(Objective objective, long long moves, std::optional<int> cost,
                          std::optional<int> second_cost) {
  if (!cost || (objective != Objective::least_cost && *cost == moves))
    return counted(moves, "move");
  return fmt::format("cost {}{} in {}", *cost,
                     second_cost ? fmt::format(" (then {})", *second_cost) : "",
                     counted(moves, "move"));
}

std::string stop_text(Limit limit) {
  return limit == Limit::none ? "" : fmt::format(" (stopped by {})", name_of(limit));
}

std::string points_text(const Estimate& points, int decimals) {
  return fmt::format("{0:.{3}f} ({1:.{3}f} to {2:.{3}f})", points.value, points.low, points.high,
                     decimals);
}

std::string chance_text(const Estimate& chance) {
  return fmt::format("{:.1f}% ({:.1f} to {:.1f})", 100 * chance.value, 100 * chance.low,
                     100 * chance.high);
}

std::string candidate_text(const Candidate<std::string>& candidate) {
  if (candidate.expected_score) {
    return fmt::format("{} points expected{}", points_text(*candidate.expected_score, 1),
                       candidate.chance ? ", target in " + chance_text(*candidate.chance) : "");
  }
  return (candidate.score ? counted(*candidate.score, "point")
                          : solution_text(Objective::fewest_moves, std::ssize(candidate.moves),
                                          candidate.cost, candidate.second_cost)) +
         (candidate.status == Status::bounded ? " or better" : "");
}

std::string verdict_text(const Result<std::string>& result) {
  const std::string stop = stop_text(result.stopped_by);
  const std::string solution =
      solution_text(result.objective, result.length(), result.cost, result.second_cost);
  if (!aims_at_goal(result.objective) && result.status != Status::unsolvable) {
    return score_verdict_text(result) + stop;
  }
  if (result.status != Status::unsolvable && !result.reason.empty()) {
    return fmt::format("{}: {}; nothing is proved, since {}{}", name_of(result.status),
                       result.has_solution() ? "solved in " + counted(result.length(), "move")
                                             : "no solution found",
                       result.reason, stop);
  }
  switch (result.status) {
    case Status::optimal:
      return fmt::format("optimal: {}{}{}", solution,
                         result.score ? ", for " + counted(*result.score, "point") : "", stop);
    case Status::bounded:
      return fmt::format("bounded: solved {} {}; the optimum is at least {}{}",
                         solution.starts_with("cost") ? "at" : "in", solution, result.lower_bound,
                         stop);
    case Status::unsolvable:
      return "unsolvable: " + result.reason;
    case Status::unknown:
    case Status::estimate:
      break;
  }
  return fmt::format("unknown: no solution found; one would need at least {}{}",
                     workflow::amount_text(result.objective, result.lower_bound), stop);
}

Style style_of(Status status) {
  if (status == Status::optimal || status == Status::estimate) return Style::good;
  return status == Status::unsolvable ? Style::bad : Style::warning;
}

std::string statistics_text(const Verdict& verdict, bool cached) {
  const Statistics& statistics = verdict.statistics;
  const auto count = [](std::uint64_t value) {
    return detail::format_count(static_cast<double>(value));
  };
  return fmt::format("{}: {} expanded, {} generated, {} stored, {}, {}{}", verdict.algorithm,
                     count(statistics.expanded), count(statistics.generated),
                     count(statistics.stored), detail::format_bytes(statistics.peak_bytes),
                     detail::format_seconds(statistics.seconds), cached ? " (cached)" : "");
}

std::string moves_text(const std::vector<std::string>& moves) {
  std::string text;
  for (const std::string& move : moves) {
    if (!text.empty()) text += move.find(' ') == std::string::npos ? " " : "; ";
    text += move;
  }
  return text;
}

std::string step_text(std::size_t number, const Step& step) {
  return fmt::format("  {}. {}{}{}{}", number, step.move, step.description.empty() ? "" : "  ",
                     step.description, step.points ? "  " + counted(*step.points, "point") : "");
}

}  // namespace parproof::cli
