#pragma once

#include "store/layer_store.hpp"

namespace parproof::detail {

/// A thread's place in the chunk that it is filling for one partition.
struct ChunkCursor {
  Word* next = nullptr;
  Word* end = nullptr;
};

/// Appends each key to the partition that the top `bits` of its hash name. `make_room(partition)`
/// must give a full cursor room again.
template <std::size_t Words>
void scatter(Keys keys, Width<Words> width, int bits, ChunkCursor* cursors, const auto& make_room) {
  for (std::size_t word = 0; word < keys.size(); word += width.words()) {
    const std::size_t partition = top_bits(width.hash(&keys[word]), bits);
    ChunkCursor& cursor = cursors[partition];
    if (cursor.next == cursor.end) [[unlikely]] {
      make_room(partition);
    }
    width.copy(&keys[word], cursor.next);
    cursor.next += width.words();
    __builtin_prefetch(cursor.next + 8, 1);
  }
}

}  // namespace parproof::detail
