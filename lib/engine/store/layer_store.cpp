#include "store/layer_store.hpp"

#include <algorithm>

#include "parproof/detail/parallel.hpp"

namespace parproof::detail {

unsigned threads_for(std::uint64_t keys, const Context& context) {
  return keys < 1024 ? 1 : context.threads();
}

bool visit_run(Keys run, std::size_t key_words, unsigned worker, const LayerStore::Visit& visit) {
  const std::size_t batch_words = std::max<std::size_t>(16, 256 / key_words) * key_words;
  while (!run.empty()) {
    const std::size_t taken = std::min(batch_words, run.size());
    if (!visit(worker, run.first(taken))) return false;
    run = run.subspan(taken);
  }
  return true;
}

void scan_runs(const std::vector<Keys>& runs, std::size_t key_words, Context& context,
               const LayerStore::Visit& visit) {
  std::size_t words = 0;
  for (const Keys run : runs) words += run.size();
  parallel_for(threads_for(words / key_words, context), runs.size(),
               [&](unsigned worker, std::size_t index) {
                 return visit_run(runs[index], key_words, worker, visit);
               });
}

}  // namespace parproof::detail
