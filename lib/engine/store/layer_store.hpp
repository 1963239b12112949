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
class LayerStore {
 public:
  /// Gets a small batch and the number of the thread. Returns false to end the scan.
  using Visit = std::function<bool(unsigned worker, Keys keys)>;

  virtual ~LayerStore() = default;

  /// `expected` is a guess at the layer's size, which affects only speed and memory.
  virtual void begin_layer(std::uint64_t expected) = 0;

  /// Any threads, each with its own number. It does not say which keys are new, because a store
  /// may not know until the layer is finished.
  virtual void add(unsigned worker, Keys keys) = 0;

  /// Drops duplicates and keys of earlier layers, and returns how many are left.
  virtual std::uint64_t finish_layer() = 0;

  /// Visits a finished layer with the context's threads; in a fixed order when there is one.
  virtual void scan(std::size_t layer, const Visit& visit) const = 0;

  /// Says that a layer, at least two before the newest, will not be read again.
  virtual void forget(std::size_t /*layer*/) {}

  /// Says that `find` is about to be called very often on the newest layer.
  virtual void prepare_to_meet() {}

  /// The index of the first of `keys` that lies in a finished layer. Any threads, but none while
  /// keys are being added.
  [[nodiscard]] virtual std::optional<std::size_t> find(std::size_t layer, Keys keys) const = 0;

  /// Distinct keys held, as far as that is known.
  [[nodiscard]] virtual std::uint64_t size() const = 0;

  /// Whether `add` holds duplicates back, so that it pays not to add what will not be needed.
  [[nodiscard]] virtual bool delays_duplicates() const = 0;
};

/// Hash tables that check each key against all layers at once. Right for any puzzle.
std::unique_ptr<LayerStore> make_table_store(std::size_t key_words, Context& context);

class ChunkPool;

/// Sorted layers, checked against the last two only. Faster and smaller, but right only where
/// every move can be undone. The pool's chunks must be for keys of this width.
std::unique_ptr<LayerStore> make_sorted_store(std::size_t key_words, ChunkPool& pool,
                                              Context& context);

class Space;

/// The best of those that is right for a level.
std::unique_ptr<LayerStore> make_layer_store(const Space& space, ChunkPool& pool, Context& context);

/// Visits runs of keys in small batches, with all threads if there are enough keys to pay for it.
void scan_runs(const std::vector<Keys>& runs, std::size_t key_words, Context& context,
               const LayerStore::Visit& visit);

}  // namespace parproof::detail
