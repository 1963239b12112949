#include "search/idastar.hpp"

#include <optional>

#include "parproof/detail/descent.hpp"

namespace parproof::detail {

void search_idastar(Proof& proof, std::size_t table_bytes) {
  const Space& space = proof.space();
  Context& context = proof.context();
  const Key start = space.start();
  std::optional<TranspositionTable> table;
  if (table_bytes != 0) table.emplace(space.key_words(), table_bytes, context.memory());
  const std::unique_ptr<Descent> descent = space.descent(table ? &*table : nullptr);

  while (!proof.settled()) {
    context.note_depth(proof.lower_bound());
    if (table) {
      table->begin_pass();
      table->visit(start.data(), 0);
    }
    Descent::Outcome outcome = descent->run(start, proof.lower_bound());
    if (table) context.note_stored(table->size());
    if (!outcome.solution.empty()) {
      proof.offer(std::move(outcome.solution));
    } else if (outcome.least_cut == Descent::nothing_cut) {
      proof.refute("every line of play ends unsolved or repeats a position");
    } else {
      proof.raise_lower_bound(outcome.least_cut);
    }
  }
}

}  // namespace parproof::detail
