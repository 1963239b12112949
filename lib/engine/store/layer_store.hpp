#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "parproof/detail/context.hpp"
#include "parproof/detail/keys.hpp"

namespace parproof::detail {

/// The states at each distance from one end of a search. A layer is filled between `begin_layer`
/// and `finish_layer`, and never changes afterwards. After a `Stopped` from filling, finished
/// layers can still be scanned, but `find` may miss.
///
/// Where processes share a store, each makes the same calls in the same order, but for those of
/// `add` and `meet`. A scan then visits only the process's own part.
class LayerStore {
 public:
  /// Gets a small batch and the number of the thread. Returns false to end the scan.
  using Visit = std::function<bool(unsigned worker, Keys keys)>;

  /// What an earlier run left.
  struct Checkpoint {
    /// Of each finished layer; 0 for one that was forgotten.
    std::vector<std::uint64_t> sizes;
    /// Those that came with the newest.
    std::vector<Word> notes;
  };

  virtual ~LayerStore() = default;

  /// Takes up the layers of an earlier run, if there are any. Call it first.
  virtual Checkpoint resume() { return {}; }

  /// `expected` is a guess at the layer's size, which affects only speed and memory.
  virtual void begin_layer(std::uint64_t expected) = 0;

  /// Any threads, each with its own number. It does not say which keys are new, because a store
  /// may not know until the layer is finished.
  virtual void add(unsigned worker, Keys keys) = 0;

  /// Drops duplicates and keys of earlier layers, and returns how many are left. `notes` is what
  /// the caller would need to resume from here.
  virtual std::uint64_t finish_layer(std::span<const Word> notes) = 0;

  /// Visits a finished layer with the context's threads; in a fixed order when there is one.
  virtual void scan(std::size_t layer, const Visit& visit) const = 0;

  /// Says that a layer, at least two before the newest, will not be read again.
  virtual void forget(std::size_t /*layer*/) {}

  /// The index of the first of `keys` that lies in a finished layer. Any threads, but none while
  /// keys are being added. It is quick only in memory.
  [[nodiscard]] virtual std::optional<std::size_t> find(std::size_t layer, Keys keys) const = 0;

  /// Begins a look for very many keys in the newest layer.
  virtual void prepare_to_meet() {}

  /// Like `find` in the newest layer, but a store may put its answer off.
  virtual std::optional<std::size_t> meet(unsigned worker, Keys keys) = 0;

  /// Ends the look, and returns a key that `meet` got and has turned out to be there, or nothing.
  virtual Key finish_meeting() { return {}; }

  /// Of what the processes have found, the first that is not empty.
  [[nodiscard]] virtual std::vector<Word> agree(std::vector<Word> found) const { return found; }

  /// Replaces each count by its sum over the processes.
  virtual void sum(std::span<std::uint64_t> /*counts*/) const {}

  /// Distinct keys held, as far as that is known.
  [[nodiscard]] virtual std::uint64_t size() const = 0;

  /// Whether `add` holds duplicates back, so that it pays not to add what will not be needed.
  [[nodiscard]] virtual bool delays_duplicates() const = 0;

  /// Whether a new layer is checked against all earlier ones, and not just the last two.
  [[nodiscard]] virtual bool checks_all_layers() const = 0;
};

/// Hash tables that check each key against all layers at once. Right for any puzzle.
std::unique_ptr<LayerStore> make_table_store(std::size_t key_words, Context& context);

class ChunkPool;

/// Sorted layers, checked against the last two only. Faster and smaller, but right only where
/// every move can be undone. The pool's chunks must be for keys of this width.
std::unique_ptr<LayerStore> make_sorted_store(std::size_t key_words, ChunkPool& pool,
                                              Context& context);

/// The top `bits` of a hash, from none to 63.
inline std::size_t top_bits(std::uint64_t hash, int bits) { return hash >> 1 >> (63 - bits); }

/// The threads that pay for a scan of so many keys.
unsigned threads_for(std::uint64_t keys, const Context& context);

/// Visits one run of keys in small batches. Returns false when the visitor does.
bool visit_run(Keys run, std::size_t key_words, unsigned worker, const LayerStore::Visit& visit);

/// Visits runs of keys on as many threads as pay.
void scan_runs(const std::vector<Keys>& runs, std::size_t key_words, Context& context,
               const LayerStore::Visit& visit);

}  // namespace parproof::detail
