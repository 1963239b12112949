#pragma once

#include "store/cluster/all_to_all.hpp"
#include "store/layer_store.hpp"

namespace parproof::detail {

/// A store that ranks share. Each keeps the keys that it owns in a store of its own, of any kind.
std::unique_ptr<LayerStore> make_cluster_store(std::unique_ptr<LayerStore> own,
                                               std::size_t key_words, AllToAll& exchange);

}  // namespace parproof::detail
