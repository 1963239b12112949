#include "store/layer_store.hpp"

#include <algorithm>

#include "parproof/detail/parallel.hpp"
#include "parproof/detail/space.hpp"

namespace parproof::detail {

std::unique_ptr<LayerStore> make_layer_store(const Space& space, ChunkPool& pool,
                                             Context& context) {
  return space.abilities().has(Ability::undoable)
             ? make_sorted_store(space.key_words(), pool, context)
             : make_table_store(space.key_words(), context);
}

void scan_runs(const std::vector<Keys>& runs, std::size_t key_words, Context& context,
               const LayerStore::Visit& visit) {
  constexpr std::size_t least_for_threads = 1024;
  const std::size_t batch_words = std::max<std::size_t>(16, 256 / key_words) * key_words;
  std::size_t words = 0;
  for (const Keys run : runs) words += run.size();
  const unsigned threads = words / key_words < least_for_threads ? 1 : context.threads();
  parallel_for(threads, runs.size(), [&](unsigned worker, std::size_t index) {
    for (Keys rest = runs[index]; !rest.empty();) {
      const std::size_t taken = std::min(batch_words, rest.size());
      if (!visit(worker, rest.first(taken))) return false;
      rest = rest.subspan(taken);
    }
    return true;
  });
}

}  // namespace parproof::detail
