#pragma once

#include <optional>
#include <vector>

#include "search/layered/frontier.hpp"
#include "store/key_filter.hpp"

namespace parproof::detail {

/// The neighbours of a frontier's newest layer, at three bytes each or less, and much faster to
/// make than a stored layer. Only a filter of them is kept. The few keys that pass it are confirmed
/// on whole keys, by finding their neighbour in the stored layer, so no answer rests on a hash.
class FilteredFrontier {
 public:
  /// The frontier must have been prepared to meet, and must not change while this lives.
  FilteredFrontier(const Frontier& frontier, CanonicalForm& canonical, Context& context);

  /// The index of one of `keys` that is such a neighbour. Any threads.
  [[nodiscard]] std::optional<std::size_t> find(unsigned worker, Keys keys);

  /// The key in the stored layer that is next to one which was found.
  [[nodiscard]] Key parent_of(const Key& key);

 private:
  struct alignas(64) Worker {
    std::vector<std::uint64_t> hashes;
    std::vector<Word> suspects;
    std::vector<std::size_t> indices;
    EdgeBatch batch;
  };

  /// Calls `use(index, hash)` for each key, once its word of the filter has been fetched.
  template <class Use>
  void for_each_hash(Worker& worker, Keys keys, const Use& use) const;

  const Frontier& frontier_;
  CanonicalForm& canonical_;
  std::size_t width_;
  KeyFilter filter_;
  std::vector<Worker> workers_;
};

}  // namespace parproof::detail
