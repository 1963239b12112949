#include "search/automatic.hpp"

#include "search/algorithms.hpp"

namespace parproof::detail {

void search_automatically(Proof& proof) {
  // Each of these stores every state that it meets, so it ends on any finite level.
  const Abilities abilities = proof.space().abilities();
  const Algorithm exact = parse_algorithm(abilities.has(Ability::reversible) ? "bidirectional"
                                          : abilities.has(Ability::bounded)  ? "astar"
                                                                             : "bfs");
  run_stage(proof, exact.name, exact.run);
}

}  // namespace parproof::detail
