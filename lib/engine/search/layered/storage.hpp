#pragma once

#include <optional>
#include <string_view>

#include "store/cluster/all_to_all.hpp"
#include "store/disk/folder.hpp"
#include "store/layer_store.hpp"
#include "store/memory/chunk_pool.hpp"
#include "techniques/symmetry/canonical_form.hpp"

namespace parproof::detail {

/// Where one layered search keeps its layers: in memory or on disk, and alone or among ranks, as
/// its context asks. It must outlive its stores.
class Storage {
 public:
  struct Plan {
    /// Differs between searches of one level whose layers differ.
    std::string_view purpose;
    /// False for a short trial, which stays in this process's memory.
    bool may_spread = true;
    /// Whether the search calls `forget`.
    bool forgets = false;
    /// Whether some states that are stored are never expanded.
    bool has_ends = false;
  };

  /// Throws `UsageError` for a puzzle whose keys mean nothing outside the process, and `DiskError`.
  Storage(CanonicalForm& canonical, const Plan& plan, Context& context);

  [[nodiscard]] std::unique_ptr<LayerStore> open(Direction frontier);

  /// Whether the layers are all in this process's memory.
  [[nodiscard]] bool is_local() const { return !folder_ && !exchange_; }

  /// Bytes that layers in memory could still get.
  [[nodiscard]] std::size_t available() { return pool_.available(); }

  /// Removes the files, once the search has its answer.
  void discard();

 private:
  [[nodiscard]] std::unique_ptr<LayerStore> open_own(Direction frontier);
  void settle_layers(Direction frontier, bool checks_all_layers);

  const Space& space_;
  Plan plan_;
  Context& context_;
  ChunkPool pool_;
  std::optional<AllToAll> exchange_;
  std::optional<Folder> folder_;
};

}  // namespace parproof::detail
