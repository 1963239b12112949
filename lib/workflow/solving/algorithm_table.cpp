#include "solving/algorithm_table.hpp"

#include <algorithm>

#include "parproof/detail/search.hpp"

namespace parproof::workflow {

std::vector<std::string_view> algorithm_names() { return detail::algorithm_names(nullptr); }

bool heeds_heuristic(std::string_view stage, const LoadedLevel& loaded,
                     const Extensions& extensions) {
  if (stage == "bae") {
    const AdapterInfo& info = loaded.adapter->info();
    return info.abilities.has(Ability::two_ended) && !loaded.settings.heuristic.empty() &&
           std::ranges::count(info.one_ended_heuristics, loaded.settings.heuristic) == 0;
  }
  return std::ranges::count(detail::algorithm_names(&extensions), stage) == 0 ||
         detail::uses_heuristic({.algorithm = std::string(stage), .extensions = &extensions});
}

}  // namespace parproof::workflow
