#include "turns.hpp"

#include <map>
#include <utility>

namespace parproof::snakes {

std::vector<Stopover> stopovers_from(const Rules& rules, const Tokens& tokens) {
  std::vector<Stopover> stopovers = {{tokens}};
  std::map<Tokens, std::size_t> numbers = {{tokens, 0}};
  std::vector<std::vector<std::pair<std::size_t, double>>> sixes;
  const double six = rules.chance_of(tokens.player, faces);
  for (std::size_t from = 0; from < stopovers.size(); ++from) {
    auto& onward = sixes.emplace_back();
    for_each_advance(rules, Tokens(stopovers[from].tokens), faces,
                     [&](const Tokens& after, bool goes_on, int rest, double share) {
                       if (!goes_on) return;
                       const auto [known, is_new] = numbers.try_emplace(after, stopovers.size());
                       if (is_new) stopovers.push_back({after, {faces, rest}, from});
                       onward.emplace_back(known->second, six * share);
                     });
  }
  // Chance is passed on until it no longer changes any sum.
  constexpr double negligible = 1e-18;
  for (std::map<std::size_t, double> arriving = {{0, 1}}; !arriving.empty();) {
    for (const auto& [from, chance] : std::exchange(arriving, {})) {
      stopovers[from].visits += chance;
      if (chance <= negligible * stopovers[from].visits) continue;
      for (const auto& [to, share] : sixes[from]) arriving[to] += chance * share;
    }
  }
  return stopovers;
}

std::vector<Roll> Turn::rolls() const {
  std::vector<Roll> made = {first};
  for (std::size_t at = stopover; at != 0; at = (*stopovers)[at].before)
    made.push_back((*stopovers)[at].roll);
  std::ranges::reverse(made);
  if (second.face != 0) made.push_back(second);
  return made;
}

}  // namespace parproof::snakes
