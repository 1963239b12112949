#include "core/identity.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "parproof/detail/context.hpp"
#include "parproof/detail/digest.hpp"
#include "parproof/detail/space.hpp"

namespace parproof::detail {
namespace {

std::string identity_from(std::string_view rules, std::string_view state) {
  return digest_of(fmt::format("{}\n{}\n{}\n{}", build_identity(), rules.size(), rules, state));
}

}  // namespace

std::string problem_identity(std::string_view rules, const Position& start,
                             std::span<const std::string> moves) {
  Context context({.threads = 1, .memory_limit = SIZE_MAX});
  const Space space(start, context);
  // Other keys are only numbers within one search, so there the moves stand for the state.
  return identity_from(rules, space.abilities().has(Ability::packed)
                                  ? fmt::format("{}", space.start())
                                  : fmt::format("{}", moves));
}

std::string problem_identity(const Pattern& pattern) {
  // The states near the goal guard against a name that leaves out some rule of the level.
  constexpr std::size_t expansions = 64;
  std::vector<std::uint32_t> states = {pattern.goal()};
  for (std::size_t next = 0; next < std::min(states.size(), expansions); ++next)
    pattern.expand(std::array{states[next]}, states);
  std::vector<int> costs;
  if (pattern.has_costs()) pattern.expand_with_costs(pattern.goal(), states, costs);
  return identity_from(
      fmt::format("{} {} {} {}", pattern.name(), pattern.entries(), pattern.hidden_bits(), costs),
      fmt::format("{}", states));
}

}  // namespace parproof::detail
