#include <algorithm>
#include <atomic>
#include <deque>
#include <mutex>

#include "core/key_table.hpp"
#include "parproof/detail/instructions.hpp"
#include "parproof/detail/parallel.hpp"
#include "store/key_filter.hpp"
#include "store/layer_store.hpp"
#include "store/memory/sorted_layer.hpp"
#include "store/scatter.hpp"

namespace parproof::detail {
namespace {

/// Avoids random access to main memory. `add` only appends each key to the partition of its hash.
/// Duplicates are dropped later, one partition at a time, in a table that fits the cache.
///
/// Where moves can be undone, a neighbour of layer d lies in layer d - 1, d or d + 1. So a new
/// layer is checked against the last two, and older ones are kept only to recover the path.
template <class KeyWidth>
class SortedStore final : public LayerStore {
 public:
  SortedStore(KeyWidth width, ChunkPool& pool, Context& context)
      : width_(width),
        pool_(pool),
        context_(context),
        filter_(context.memory()),
        bookkeeping_(context.memory()) {
    for (unsigned worker = 0; worker < context.threads(); ++worker) {
      workers_.emplace_back(width, context);
    }
  }

  void begin_layer(std::uint64_t expected) override {
    filter_.release();
    const std::size_t chunk_keys = std::size_t{1} << pool_.key_bits();
    const std::size_t room = pool_.available() / (width_.words() * sizeof(Word));

    // Duplicates may pile up to about what is held anyway before a partition is sifted.
    const std::size_t pile = std::min((2 * expected) + (size_ / 2) + (1 << 16), room / 8 * 7);
    // A partition should fit the cache, but each thread holds a part-filled chunk for each.
    const std::size_t for_cache = std::min(pile, 4 * expected) * (width_.words() + 2) / (1 << 16);
    const std::size_t for_memory = pile / (8 * chunk_keys * context_.threads());
    partition_bits_ = std::min(static_cast<int>(std::bit_width(std::min(for_cache, for_memory))),
                               KeyTable<KeyWidth>::partition_bits);

    piles_ = std::vector<Pile>(std::size_t{1} << partition_bits_);
    for (Pile& each : piles_) each.drop_duplicates_at = (pile / piles_.size() / chunk_keys) + 2;
  }

  void add(unsigned worker_number, Keys keys) override {
    Worker& worker = workers_[worker_number];
    worker.cursors.resize(piles_.size());
    run_fastest([this, &worker, keys, width = width_, bits = partition_bits_] {
      scatter(keys, width, bits, worker.cursors.data(),
              [&](std::size_t partition) { renew(worker, partition); });
    });
  }

  std::uint64_t finish_layer(std::span<const Word> /*notes*/) override {
    SortedLayer<KeyWidth> layer(width_, partition_bits_, pool_);
    std::atomic<std::uint64_t> count = 0;
    std::atomic<std::size_t> heap_bytes = 0;
    parallel_for(context_.threads(), piles_.size(), [&](unsigned worker, std::size_t partition) {
      const Keys fresh = drop_duplicates(workers_[worker], partition, take_open_chunks(partition));
      heap_bytes += layer.set_partition(partition, fresh);
      count += fresh.size() / width_.words();
      return true;
    });
    bookkeeping_.add(heap_bytes);
    layers_.push_back(std::move(layer));
    piles_.clear();
    for (Worker& worker : workers_) worker.cursors.clear();
    newest_size_ = count;
    size_ += count;
    return count;
  }

  void scan(std::size_t layer, const Visit& visit) const override {
    std::vector<Keys> runs;
    layers_[layer].collect(0, 0, runs);
    scan_runs(runs, width_.words(), context_, visit);
  }

  void forget(std::size_t layer) override { layers_[layer].release(); }

  void prepare_to_meet() override {
    if (filter_.ready()) return;
    const SortedLayer<KeyWidth>& layer = layers_.back();
    filter_.reset(newest_size_, layer.partition_count());
    parallel_for(context_.threads(), layer.partition_count(), [&](unsigned, std::size_t number) {
      context_.check();
      for (const Keys run : layer.runs_of(number)) {
        run_fastest([&] {
          for (std::size_t word = 0; word < run.size(); word += width_.words()) {
            filter_.add(width_.hash(&run[word]));
          }
        });
      }
      return true;
    });
  }

  [[nodiscard]] std::optional<std::size_t> find(std::size_t layer, Keys keys) const override {
    if (layer + 1 == layers_.size() && filter_.ready()) {
      return run_fastest([&] {
        return filter_.find_passing(width_, keys, [&](const Word* key, std::uint64_t hash) {
          return layers_.back().contains(key, hash);
        });
      });
    }
    for (std::size_t word = 0; word < keys.size(); word += width_.words()) {
      if (layers_[layer].contains(&keys[word], width_.hash(&keys[word]))) {
        return word / width_.words();
      }
    }
    return std::nullopt;
  }

  std::optional<std::size_t> meet(unsigned /*worker*/, Keys keys) override {
    return find(layers_.size() - 1, keys);
  }

  [[nodiscard]] std::uint64_t size() const override {
    std::uint64_t total = size_;
    for (const Pile& pile : piles_) total += pile.distinct;
    return total;
  }

  [[nodiscard]] bool delays_duplicates() const override { return true; }
  [[nodiscard]] bool checks_all_layers() const override { return false; }

 private:
  struct alignas(64) Worker {
    Worker(KeyWidth width, Context& context) : table(width, context) {}

    std::vector<ChunkCursor> cursors;
    KeyTable<KeyWidth> table;
  };

  /// What has been added to one partition of the unfinished layer.
  struct Pile {
    std::mutex mutex;
    std::vector<std::span<Word>> chunks;
    std::size_t drop_duplicates_at = 0;  // In chunks.
    std::size_t distinct = 0;            // Keys that the last sifting left.
  };

  /// Moves the thread's full chunk to the pile, and gives it an empty one.
  [[gnu::noinline]] void renew(Worker& worker, std::size_t partition) {
    ChunkCursor& cursor = worker.cursors[partition];
    if (Word* end = std::exchange(cursor, {}).end) {
      Pile& pile = piles_[partition];
      const std::scoped_lock lock(pile.mutex);
      pile.chunks.emplace_back(end - pool_.chunk_words(), end);
      if (pile.chunks.size() >= pile.drop_duplicates_at) {
        refill(pile, drop_duplicates(worker, partition, std::exchange(pile.chunks, {})));
      }
    }
    Word* chunk = pool_.take();
    cursor = {chunk, chunk + pool_.chunk_words()};
  }

  void refill(Pile& pile, Keys keys) {
    pile.distinct = keys.size() / width_.words();
    while (!keys.empty()) {
      const Keys part = keys.first(std::min(keys.size(), pool_.chunk_words()));
      std::ranges::copy(part, pile.chunks.emplace_back(pool_.take(), part.size()).begin());
      keys = keys.subspan(part.size());
    }
    pile.drop_duplicates_at = std::max(pile.drop_duplicates_at, (pile.chunks.size() * 3 / 2) + 2);
  }

  /// All chunks of a partition, once no thread is adding.
  std::vector<std::span<Word>> take_open_chunks(std::size_t partition) {
    std::vector<std::span<Word>> chunks = std::move(piles_[partition].chunks);
    for (const Worker& worker : workers_) {
      if (worker.cursors.empty() || worker.cursors[partition].end == nullptr) continue;
      const ChunkCursor& cursor = worker.cursors[partition];
      chunks.emplace_back(cursor.end - pool_.chunk_words(), cursor.next);
    }
    return chunks;
  }

  /// Frees the chunks and returns their distinct new keys, which lie in the worker's table.
  Keys drop_duplicates(Worker& worker, std::size_t partition,
                       const std::vector<std::span<Word>>& chunks) {
    std::vector<Keys> old;
    for (std::size_t back = 1; back <= std::min<std::size_t>(2, layers_.size()); ++back) {
      layers_[layers_.size() - back].collect(partition, partition_bits_, old);
    }
    std::size_t words = 0;
    for (const Keys run : old) words += run.size();
    for (const Keys chunk : chunks) words += chunk.size();

    KeyTable<KeyWidth>& table = worker.table;
    table.reset(words / width_.words());
    const auto insert_all = [&](const auto& runs) {
      for (std::size_t index = 0; index < runs.size(); ++index) {
        if (index % 256 == 0) context_.check();
        run_fastest([&] { table.insert(runs[index]); });
      }
    };
    insert_all(old);
    const std::size_t first_new = table.size();
    insert_all(chunks);

    std::vector<Word*> spent;
    spent.reserve(chunks.size());
    for (const std::span<Word> chunk : chunks) spent.push_back(chunk.data());
    pool_.give_back(spent);
    return table.keys(first_new, table.size());
  }

  KeyWidth width_;
  ChunkPool& pool_;
  Context& context_;

  std::deque<SortedLayer<KeyWidth>> layers_;
  std::uint64_t size_ = 0;
  std::uint64_t newest_size_ = 0;
  KeyFilter filter_;  // Of the newest layer, when it is ready.
  Reservation bookkeeping_;

  int partition_bits_ = 0;
  std::vector<Pile> piles_;
  std::deque<Worker> workers_;
};

}  // namespace

std::unique_ptr<LayerStore> make_sorted_store(std::size_t key_words, ChunkPool& pool,
                                              Context& context) {
  return with_width(key_words, [&](auto width) -> std::unique_ptr<LayerStore> {
    return std::make_unique<SortedStore<decltype(width)>>(width, pool, context);
  });
}

}  // namespace parproof::detail
