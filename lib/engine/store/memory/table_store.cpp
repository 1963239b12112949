#include <algorithm>
#include <bit>
#include <deque>
#include <mutex>

#include "core/key_table.hpp"
#include "store/layer_store.hpp"

namespace parproof::detail {
namespace {

/// Keys are split among shards by hash. A thread gathers keys for each shard, and takes its lock
/// once for many. A shard numbers its keys as they arrive, so a layer is a range of each shard.
template <class KeyWidth>
class TableStore final : public LayerStore {
 public:
  TableStore(KeyWidth width, Context& context)
      : width_(width),
        context_(context),
        shard_count_(context.threads() == 1 ? 1 : std::min(64U, 4 * context.threads())),
        gathered_(context.threads()),
        bookkeeping_(context.memory()) {
    for (std::size_t shard = 0; shard < shard_count_; ++shard) shards_.emplace_back(width, context);
  }

  void begin_layer(std::uint64_t /*expected*/) override {}

  void add(unsigned worker, Keys keys) override {
    if (shard_count_ == 1) {
      shards_.front().table.insert(keys);
      return;
    }
    Gathered& gathered = gather(worker, keys);
    for (std::size_t shard = 0; shard < shard_count_; ++shard) {
      if (gathered[shard].size() >= words_per_lock) flush(shard, gathered[shard]);
    }
  }

  std::uint64_t finish_layer(std::span<const Word> /*notes*/) override {
    for (Gathered& gathered : gathered_) {
      for (std::size_t shard = 0; shard < gathered.size(); ++shard) flush(shard, gathered[shard]);
    }
    bookkeeping_.add(shard_count_ * sizeof(std::uint32_t) * 3);
    std::uint64_t added = 0;
    for (Shard& shard : shards_) {
      added += shard.table.size() - shard.layer_starts.back();
      shard.layer_starts.push_back(static_cast<std::uint32_t>(shard.table.size()));
    }
    return added;
  }

  void scan(std::size_t layer, const Visit& visit) const override {
    // Adding may move a shard's keys, so the scan copies a slice of the layer at a time.
    constexpr std::size_t slice_words = std::size_t{1} << 17;
    constexpr std::size_t keys_per_run = 256;
    std::vector<Word> slice;
    std::atomic<bool> going = true;
    const auto visit_slice = [&] {
      std::vector<Keys> runs;
      for (Keys rest = slice; !rest.empty(); rest = rest.subspan(runs.back().size())) {
        runs.push_back(rest.first(std::min(rest.size(), keys_per_run * width_.words())));
      }
      scan_runs(runs, width_.words(), context_, [&](unsigned worker, Keys keys) {
        if (!visit(worker, keys)) going = false;
        return going.load();
      });
      slice.clear();
    };
    for (const Shard& shard : shards_) {
      const std::size_t end = shard.layer_starts[layer + 1];
      for (std::size_t first = shard.layer_starts[layer]; first < end; first += keys_per_run) {
        const Keys keys = shard.table.keys(first, std::min(end, first + keys_per_run));
        slice.insert(slice.end(), keys.begin(), keys.end());
        if (slice.size() >= slice_words) visit_slice();
        if (!going) return;
      }
    }
    visit_slice();
  }

  [[nodiscard]] std::optional<std::size_t> find(std::size_t layer, Keys keys) const override {
    std::optional<std::size_t> first;
    const auto look_in = [&](const Shard& shard, Keys wanted, const auto& index_in_keys) {
      shard.table.find(wanted, [&](std::size_t index, std::uint32_t number) {
        if (number < shard.layer_starts[layer] || number >= shard.layer_starts[layer + 1]) return;
        first = std::min(first.value_or(SIZE_MAX), index_in_keys(index));
      });
    };
    if (shard_count_ == 1) {
      look_in(shards_.front(), keys, std::identity{});
      return first;
    }
    for (std::size_t word = 0; word < keys.size(); word += width_.words()) {
      const std::uint64_t hash = width_.hash(&keys[word]);
      shards_[shard_of(hash)].table.prefetch(hash);
    }
    for (std::size_t word = 0; word < keys.size() && !first; word += width_.words()) {
      look_in(shards_[shard_of(width_.hash(&keys[word]))], keys.subspan(word, width_.words()),
              [&](std::size_t /*index*/) { return word / width_.words(); });
    }
    return first;
  }

  std::optional<std::size_t> meet(unsigned /*worker*/, Keys keys) override {
    return find(shards_.front().layer_starts.size() - 2, keys);
  }

  [[nodiscard]] std::uint64_t size() const override {
    std::uint64_t total = 0;
    for (const Shard& shard : shards_) total += shard.table.size();
    return total;
  }

  [[nodiscard]] bool delays_duplicates() const override { return false; }
  [[nodiscard]] bool checks_all_layers() const override { return true; }

 private:
  static constexpr std::size_t words_per_lock = 256;

  struct alignas(64) Shard {
    Shard(KeyWidth width, Context& context) : table(width, context) {}

    std::mutex mutex;
    KeyTable<KeyWidth> table;
    std::vector<std::uint32_t> layer_starts = {0};
  };

  /// One thread's keys that wait for each shard.
  using Gathered = std::vector<std::vector<Word>>;

  [[nodiscard]] std::size_t shard_of(std::uint64_t hash) const {
    constexpr int unused_bits = 64 - KeyTable<KeyWidth>::partition_bits;
    return scale(hash >> unused_bits << unused_bits, shard_count_);
  }

  Gathered& gather(unsigned worker, Keys keys) {
    Gathered& gathered = gathered_[worker];
    gathered.resize(shard_count_);
    for (std::size_t word = 0; word < keys.size(); word += width_.words()) {
      std::vector<Word>& waiting = gathered[shard_of(width_.hash(&keys[word]))];
      for (std::size_t part = 0; part < width_.words(); ++part)
        waiting.push_back(keys[word + part]);
    }
    return gathered;
  }

  void flush(std::size_t shard, std::vector<Word>& waiting) {
    if (waiting.empty()) return;
    const std::scoped_lock lock(shards_[shard].mutex);
    shards_[shard].table.insert(waiting);
    waiting.clear();
  }

  KeyWidth width_;
  Context& context_;
  std::size_t shard_count_;
  std::deque<Shard> shards_;
  std::vector<Gathered> gathered_;
  Reservation bookkeeping_;
};

}  // namespace

std::unique_ptr<LayerStore> make_table_store(std::size_t key_words, Context& context) {
  return with_width(key_words, [&](auto width) -> std::unique_ptr<LayerStore> {
    return std::make_unique<TableStore<decltype(width)>>(width, context);
  });
}

}  // namespace parproof::detail
