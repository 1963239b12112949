#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "store/layer_store.hpp"
#include "techniques/symmetry/canonical_form.hpp"

namespace parproof::detail {

/// One thread's batch, on cache lines of its own.
struct alignas(64) WorkerBatch : EdgeBatch {};

/// The layers of a breadth-first search from the start, or from the goals.
class Frontier {
 public:
  /// `ends` are the keys of layer 0. It goes on from any layers that the store has already.
  Frontier(Direction direction, Keys ends, std::unique_ptr<LayerStore> store,
           CanonicalForm& canonical, Context& context);

  [[nodiscard]] Direction direction() const { return direction_; }
  [[nodiscard]] LayerStore& store() const { return *store_; }
  [[nodiscard]] std::size_t depth() const { return sizes_.size() - 1; }
  [[nodiscard]] std::uint64_t newest_size() const { return sizes_.back(); }

  /// How many times larger the newest layer is than the one before.
  [[nodiscard]] double growth() const;

  /// A guess at the size of the next layer.
  [[nodiscard]] double expected_size() const {
    return static_cast<double>(newest_size()) * growth();
  }

  void begin_layer() { store_->begin_layer(static_cast<std::uint64_t>(expected_size())); }
  void finish_layer() { sizes_.push_back(store_->finish_layer({})); }

  /// From a key of the newest layer back to the first. No parents are stored; they are found again.
  [[nodiscard]] std::vector<Key> path_to_end(const Key& newest) const;

  /// A key of this layer that has a move to one in the next.
  [[nodiscard]] Key parent_of(std::size_t layer, const Key& child) const;

 private:
  [[nodiscard]] std::optional<Key> look_up_parent(std::size_t layer, const Key& child) const;
  /// Among the keys that differ from the child in `nearest` to `farthest` bits.
  [[nodiscard]] Key scan_for_parent(std::size_t layer, const Key& child, int nearest,
                                    int farthest) const;

  Direction direction_;
  std::unique_ptr<LayerStore> store_;
  CanonicalForm& canonical_;
  Context& context_;
  std::vector<std::uint64_t> sizes_;
};

}  // namespace parproof::detail
