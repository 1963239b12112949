#include <absl/container/flat_hash_map.h>
#include <benchmark/benchmark.h>

#include "core/key_table.hpp"
#include "parproof/random.hpp"

// Both tables number a stream of keys, in which each key comes about twice.

namespace parproof::benchmarks {
namespace {

std::vector<Word> key_stream(std::size_t count) {
  Random random(1);
  std::vector<Word> keys(count);
  for (Word& key : keys) key = Random(random.below(count / 2)).next();
  return keys;
}

void key_table(benchmark::State& state) {
  const std::vector<Word> keys = key_stream(state.range(0));
  while (state.KeepRunning()) {
    detail::Context context({});
    detail::KeyTable table(detail::Width<1>{}, context);
    for (detail::Keys rest = keys; !rest.empty(); rest = rest.subspan(1024))
      table.insert(rest.first(1024));
    state.counters["bytes_a_key"] =
        static_cast<double>(context.memory().peak()) / static_cast<double>(table.size());
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(key_table)->Arg(1 << 16)->Arg(1 << 24);

void abseil_table(benchmark::State& state) {
  const std::vector<Word> keys = key_stream(state.range(0));
  while (state.KeepRunning()) {
    absl::flat_hash_map<Word, std::uint32_t> table;
    for (std::size_t index = 0; index < keys.size(); ++index) {
      if (index + 16 < keys.size()) table.prefetch(keys[index + 16]);
      table.try_emplace(keys[index], table.size());
    }
    // A slot is 16 bytes and one of control, and half as many are held while the table doubles.
    state.counters["bytes_a_key"] =
        17 * 1.5 * static_cast<double>(table.capacity()) / static_cast<double>(table.size());
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(abseil_table)->Arg(1 << 16)->Arg(1 << 24);

}  // namespace
}  // namespace parproof::benchmarks
