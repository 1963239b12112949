#pragma once

#include "store/disk/folder.hpp"
#include "store/layer_store.hpp"

namespace parproof::detail {

/// One side's layers, as files in a folder. It goes on from those that the folder holds. Unless it
/// `checks_all_layers`, it is right only where every move can be undone.
std::unique_ptr<LayerStore> make_disk_store(Folder& folder, Direction side, std::size_t key_words,
                                            bool checks_all_layers, Context& context);

}  // namespace parproof::detail
