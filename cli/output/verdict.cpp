#include "output/verdict.hpp"

#include <fmt/core.h>

#include "parproof/detail/quantities.hpp"
#include "parproof/text.hpp"

namespace parproof::cli {

std::string verdict_text(const Result<std::string>& result) {
  const std::string stop = result.stopped_by == Limit::none
                               ? ""
                               : fmt::format(" (stopped by {})", name_of(result.stopped_by));
  switch (result.status) {
    case Status::optimal:
      return fmt::format("optimal: {}", counted(result.length(), "move"));
    case Status::bounded:
      return fmt::format("bounded: solved in {}; the optimum is at least {}{}",
                         counted(result.length(), "move"), result.lower_bound, stop);
    case Status::unsolvable:
      return "unsolvable: " + result.reason;
    case Status::unknown:
      break;
  }
  return fmt::format("unknown: no solution found; one would need at least {}{}",
                     counted(result.lower_bound, "move"), stop);
}

Style style_of(Status status) {
  if (status == Status::optimal) return Style::good;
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

std::string step_text(std::size_t number, const Step& step) {
  return fmt::format("  {}. {}{}{}", number, step.move, step.description.empty() ? "" : "  ",
                     step.description);
}

}  // namespace parproof::cli
