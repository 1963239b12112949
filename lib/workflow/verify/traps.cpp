#include "verify/traps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "analysis/chance/chain.hpp"

namespace parproof::workflow {
namespace {

std::optional<std::string> trap_of(const Race& race, detail::Context& context) {
  const bool apart = race.players() > 1 && !race.players_meet();
  // Players who never meet play on for ever only if each of them is trapped.
  for (int player = 1; apart && player < race.players(); ++player) {
    if (!detail::way_into_trap(*race.alone(player), context)) return std::nullopt;
  }
  const auto moves =
      apart ? detail::way_into_trap(*race.alone(0), context) : detail::way_into_trap(race, context);
  if (!moves) return std::nullopt;
  if (moves->empty()) return "player 1 can never finish, and the others can be trapped";
  return fmt::format("{} after the rolls {}",
                     apart ? "every player can be trapped, the first" : "it is stuck",
                     fmt::join(*moves, " "));
}

}  // namespace

void check_traps(const LoadedLevel& loaded, const Options& limits, Inspection& inspection) {
  try {
    detail::Context context(limits);
    if (const auto trap = trap_of(*loaded.level.race, context)) {
      inspection.findings.push_back(
          {"can-trap", loaded.file, loaded.level.line, "this game may never end: " + *trap});
    }
  } catch (const detail::Stopped& stop) {
    if (!inspection.undecided.empty()) return;
    inspection.undecided =
        fmt::format("whether it can trap the players is not known ({})", name_of(stop.limit));
  }
}

}  // namespace parproof::workflow
