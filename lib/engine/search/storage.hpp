#pragma once

#include <optional>
#include <string_view>

#include "cluster/post.hpp"
#include "disk/folder.hpp"
#include "store/chunk_pool.hpp"
#include "store/layer_store.hpp"
#include "symmetry/quotient.hpp"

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
  Storage(Quotient& quotient, const Plan& plan, Context& context);

  [[nodiscard]] std::unique_ptr<LayerStore> open(Direction side);

  /// Whether the layers are all in this process's memory.
  [[nodiscard]] bool is_local() const { return !folder_ && !post_; }

  /// Bytes that layers in memory could still get.
  [[nodiscard]] std::size_t available() { return pool_.available(); }

  /// Removes the files, once the search has its answer.
  void discard();

 private:
  [[nodiscard]] std::unique_ptr<LayerStore> open_own(Direction side);
  void settle_layers(Direction side, bool checks_all_layers);

  const Space& space_;
  Plan plan_;
  Context& context_;
  ChunkPool pool_;
  std::optional<Post> post_;
  std::optional<Folder> folder_;
};

}  // namespace parproof::detail
